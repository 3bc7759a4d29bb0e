#include "tests/support/shell.h"

#include <sys/wait.h>

#include <cstdlib>

namespace kerato::test {

Result shell(const std::string& command) {
    const std::string line = fmt::format("PATH='{}':$PATH; ({}) >.out 2>.err </dev/null", KERATO_BINARY_DIR, command);
    const int status = std::system(line.c_str());
    Result result{WEXITSTATUS(status), readFile(".out"), readFile(".err")};
    std::filesystem::remove(".out");
    std::filesystem::remove(".err");
    return result;
}

std::string outputOf(const std::string& command) {
    const Result result = shell(command);
    EXPECT_EQ(result.status, 0) << command << ": " << result.err;
    return result.out;
}

}  // namespace kerato::test
