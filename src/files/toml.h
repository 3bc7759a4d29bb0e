#pragma once

#include <string>
#include <string_view>

#include "files/json.h"

namespace kerato {

/// toml++ prints JSON, so that one reader serves both formats. Throws an InputError that starts with `name`.
std::string tomlAsJson(const std::string& name, std::string_view text);

/// On one line, unless it is a list of tables.
std::string inlineToml(const Json& value);

/// A list where the command line has commas or a colon.
Json parameterOf(const Value& value);

/// Lines that can be saved as a material file.
std::string tomlOf(const Settings& settings);

}  // namespace kerato
