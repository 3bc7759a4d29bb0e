// The sRGB transfer curve of IEC 61966-2-1. Its straight part carries on below zero.
#pragma once

#include <cmath>

namespace kerato {

inline double encodeSrgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

inline double decodeSrgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

}  // namespace kerato
