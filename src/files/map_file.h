// A user's picture, as the value of an input.
#pragma once

#include "model/input.h"

namespace kerato {

/// The file is gray or in color. It is read once, in half precision, when a model first needs it.
Image imageAt(const std::string& input, const std::string& path);

/// From the text of a flag, which for a map is its file.
Setting settingOf(const Input& input, const std::string& text);

}  // namespace kerato
