// Small readers of what users type, and writers of text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kerato {

std::string_view trimmed(std::string_view text);

std::string lowerCase(std::string_view text);

/// The trimmed pieces between separators.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A name as the catalog spells it: "Beta-N" and "beta n" are both beta_n.
std::string canonicalName(std::string_view text);

std::string base64(std::string_view bytes);

/// The number that the whole text spells. It may be NaN or infinite, for a range check to refuse by name.
std::optional<double> parseNumber(std::string_view text);

}  // namespace kerato
