#pragma once

#include <string>
#include <string_view>

namespace kerato {

/// toml++ prints JSON, so that one reader serves both formats. Throws an InputError that starts with `name`.
std::string tomlAsJson(const std::string& name, std::string_view text);

}  // namespace kerato
