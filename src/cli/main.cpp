#include <csignal>
#include <iostream>

#include "cli/command_line.h"
#include "cli/messages.h"
#include "cpu/host_memory.h"
#include "io/output_files.h"
#include "model/parser.h"

namespace {

extern "C" void stopCleanly(int signal) {
    kerato::removeTemporaryFiles();  // NOLINT(bugprone-signal-handler,cert-sig30-c): it only unlinks
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
}

}  // namespace

int main(int argc, char** argv) {
    constexpr int jobFailed = 1, badInput = 2;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
        if (std::signal(signal, stopCleanly) == SIG_IGN) (void)std::signal(signal, SIG_IGN);  // as under nohup
    (void)std::signal(SIGXFSZ, SIG_IGN);  // A write past the limit on a file's size then fails as any other does.
    kerato::keepFreedMemory();
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);  // `eval` reads on one thread while it prints on another.
    try {
        const int status = kerato::cli::run(argc, argv);
        // A stream that failed earlier would not try again, and its reason would be lost.
        if (std::cout.rdbuf()->pubsync() != 0 || !std::cout) throw kerato::cannotWrite("standard output");
        return status;
    } catch (const kerato::FormulaError& error) {
        kerato::cli::tellLine(error.what());
        std::cerr << error.pointer();
        return badInput;
    } catch (const kerato::InputError& error) {
        kerato::cli::tellLine(error.what());
        return badInput;
    } catch (const std::bad_alloc&) {
        kerato::cli::tellLine("out of memory");
        return jobFailed;
    } catch (const std::exception& error) {
        kerato::cli::tellLine(error.what());
        return jobFailed;
    }
}
