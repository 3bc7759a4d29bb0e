// A user's picture, as the value of an input.
#pragma once

#include "model/setting.h"

namespace kerato {

inline constexpr int maxImageSide = 8192;

/// The file is an EXR, gray or in color. It is read once, in half precision, when a model first needs it.
Image imageAt(const std::string& input, const std::string& path);

}  // namespace kerato
