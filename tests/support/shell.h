// The real binary, as a shell runs it.
#pragma once

#include "tests/support/support.h"

namespace kerato::test {

struct Result {
    int status;
    std::string out, err;
};

/// Runs a shell command in which `kerato` is the binary that was built.
Result shell(const std::string& command);

/// The standard output of a command that must succeed.
std::string outputOf(const std::string& command);

}  // namespace kerato::test
