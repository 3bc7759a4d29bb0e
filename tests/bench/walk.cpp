// Times every model through eval, bake, fit and compare, by library and by command, on each device.
// Usage: kerato_walk KERATO [PATTERN] > times.csv, where the pattern picks jobs such as "hair.lut bake 10".
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <random>
#include <regex>

#include "catalog/catalog.h"
#include "cpu/cpu_device.h"
#include "cpu/host_memory.h"
#include "cuda/gpu_device.h"
#include "report/tables.h"
#include "tests/bench/timed_device.h"
#include "tests/bench/walk_jobs.h"

namespace kerato::bench {
namespace {

namespace fs = std::filesystem;

/// Under this, a time is mostly the start of a process, or noise.
constexpr double noticeable = 0.05;

struct Finding {
    double ratio;
    std::string job, detail;
};

using Findings = std::vector<Finding>;

void printWorst(const std::string& title, Findings findings) {
    constexpr std::size_t shown = 12;
    std::sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) { return a.ratio > b.ratio; });
    TextTable table{{title, "ratio", fmt::format("the worst of {}", findings.size())}};
    for (std::size_t i = 0; i < std::min(shown, findings.size()); ++i)
        table.push_back({"  " + findings[i].job, fmt::format("{:.2f}", findings[i].ratio), findings[i].detail});
    if (!findings.empty()) std::cerr << '\n' << aligned(table);
}

class Walk {
  public:
    explicit Walk(fs::path kerato) : kerato_(std::move(kerato)) {
        devices_["cpu"] = makeCpuDevice();
        try {
            devices_["gpu"] = makeGpuDevice(defaultThreadCount());
        } catch (const NoGpu& reason) {
            std::cerr << "SKIPPED the GPU: " << reason.what() << '\n';
        }
        std::cout << "model,verb,size,device,kernels,library,command,estimate\n";
    }

    void time(const WalkJob& job, const std::string& name) {
        std::map<std::string, double> commands;
        for (const auto& [where, device] : devices_) {
            const std::string label = fmt::format("{}, {}", name, where);
            TimedDevice timed(*device);
            const double library = secondsOf([&] { job.run(timed); });
            // A job that the CPU ends before a GPU has started cannot be the GPU's to win.
            if (where == "cpu" || commands["cpu"] > 4 * noticeable) commands[where] = command(job, where);
            std::cout << fmt::format("{},{},{},{},{:.3g},{:.3g},{},{:.3g}\n", job.model, job.verb, job.size, where,
                                     timed.kernelSeconds(), library,
                                     commands.contains(where) ? fmt::format("{:.3g}", commands[where]) : "",
                                     job.coreSeconds)
                      << std::flush;
            if (library > noticeable)
                overKernels_.push_back(
                    {(library + noticeable) / (timed.kernelSeconds() + noticeable), label,
                     fmt::format("{:.3g} s, with {:.3g} s in kernels", library, timed.kernelSeconds())});
            double& usual = usual_[job.model + job.verb + where];
            if (job.size == 1) usual = library;
            if (job.size > 1 && usual > 0 && library > noticeable)
                growth_.push_back(
                    {library / usual / job.size, label, fmt::format("{:.3g} s from {:.3g} s", library, usual)});
        }
        if (!commands.contains("gpu")) return;
        const double automatic = command(job, "auto");
        overBest_.push_back(
            {automatic / std::min(commands["cpu"], commands["gpu"]), name,
             fmt::format("{:.3g} s; cpu {:.3g} s, gpu {:.3g} s", automatic, commands["cpu"], commands["gpu"])});
    }

    void finish() const {
        printWorst("library over its kernels", overKernels_);
        printWorst("time for a value, at ten times the size", growth_);
        printWorst("--device auto over the better device", overBest_);
    }

  private:
    double command(const WalkJob& job, const std::string& device) const {
        const std::string line = fmt::format("'{}' {} {}{} --device {} >/dev/null", kerato_.string(), job.verb,
                                             job.model, job.arguments, device);
        return secondsOf([&] {
            if (std::system(line.c_str()) != 0) throw std::runtime_error("this failed: " + line);
        });
    }

    fs::path kerato_;
    std::map<std::string, std::unique_ptr<Device>> devices_;
    std::map<std::string, double> usual_;
    Findings overKernels_, growth_, overBest_;
};

}  // namespace
}  // namespace kerato::bench

int main(int argc, char** argv) try {
    using namespace kerato;
    namespace fs = std::filesystem;
    if (argc < 2) throw std::runtime_error("usage: kerato_walk KERATO [PATTERN]");
    keepFreedMemory();
    const std::regex wanted(argc > 2 ? argv[2] : "");
    bench::Walk walk(fs::absolute(argv[1]));
    const fs::path scratch = fs::temp_directory_path() / fmt::format("kerato-walk-{:08x}", std::random_device()());
    fs::create_directory(scratch);
    fs::current_path(scratch);
    for (const Model& model : allModels())
        for (const bench::WalkJob& job : bench::jobsOf(model))
            if (const std::string name = fmt::format("{} {} {}", job.model, job.verb, job.size);
                std::regex_search(name, wanted))
                walk.time(job, name);
    fs::remove_all(scratch);
    walk.finish();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
