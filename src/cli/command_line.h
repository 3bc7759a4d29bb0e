#pragma once

namespace kerato::cli {

/// Parses the arguments and runs the command that they name. It returns the exit status, or throws.
int run(int argc, const char* const* argv);

}  // namespace kerato::cli
