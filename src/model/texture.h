// Texels in memory, and their linear filtering.
#pragma once

#include <string>
#include <vector>

#include "model/job.h"
#include "model/layout.h"

namespace kerato {

enum class TexelType : unsigned char { half, single };

constexpr std::size_t bytesOf(TexelType type) {
    return type == TexelType::half ? 2 : 4;
}

struct Texture {
    std::string name;  ///< in a shader
    Layout layout;
    std::size_t channels;
    bool isRgb = false;  ///< Then the channels are the colors of one value.
    TexelType type = TexelType::half;
    std::vector<float> texels{};  ///< as in the image, with each texel's channels together
    std::string file{};           ///< where it came from; one that a model baked for itself has none

    std::size_t bytes() const { return layout.shape.count() * channels * bytesOf(type); }
};

/// A GPU rounds the position between two texels to eight bits.
enum class Weights : unsigned char { exact, eightBits };

/// A field for each channel, or one for a color. Along each axis, 0 is the first texel and 1 the last, and it clamps.
Fields lookUp(Job& job, const Texture& texture, const std::vector<Column>& fractions, Weights weights = Weights::exact);

}  // namespace kerato
