#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace kerato {

/// A Mustache template with these values, unescaped. The last object of a list also has `last`.
std::string filledIn(const std::string& text, const nlohmann::ordered_json& values);

}  // namespace kerato
