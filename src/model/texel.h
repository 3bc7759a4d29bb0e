// How a file stores one channel of a texel.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace kerato {

/// The last two are whole numbers that stand for 0 to 1.
enum class TexelType : unsigned char { half, single, eightBits, sixteenBits };

inline constexpr std::array<std::string_view, 4> texelTypeNames{"half", "float", "8-bit", "16-bit"};

constexpr std::string_view nameOf(TexelType type) {
    return texelTypeNames.at(static_cast<std::size_t>(type));
}

constexpr bool isNormalized(TexelType type) {
    return type == TexelType::eightBits || type == TexelType::sixteenBits;
}

constexpr std::size_t bytesOf(TexelType type) {
    return std::array<std::size_t, 4>{2, 4, 1, 2}.at(static_cast<std::size_t>(type));
}

}  // namespace kerato
