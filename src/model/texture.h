// Texels in memory, and their linear filtering.
#pragma once

#include <string>
#include <vector>

#include "model/job.h"
#include "model/layout.h"
#include "model/setting.h"
#include "model/texel.h"

namespace kerato {

struct Texture {
    std::string name;  ///< in a shader
    Layout layout;
    std::size_t channels;
    /// A table's coordinates run from the center of its first texel to that of its last, and an image's from edge to
    /// edge.
    bool isImage = false;
    TexelType type = TexelType::half;
    std::vector<float> texels{};  ///< as in the image, with each texel's channels together
    std::vector<Range> ranges{};  ///< what each channel's 0 and 1 stand for, if not for themselves
    std::string file{};           ///< where it came from; one that a model baked for itself has none

    bool isVolumeFile = false;

    std::size_t bytes() const { return layout.shape.count() * channels * bytesOf(type); }
};

/// A filtered texel as the value that it stands for.
template <class T>
T decoded(const T& stored, const Texture& texture, std::size_t channel) {
    if (texture.ranges.empty()) return stored;
    const auto [low, high] = texture.ranges[channel];
    return low + (high - low) * stored;
}

/// A GPU rounds the position between two texels to eight bits.
enum class Weights : unsigned char { exact, eightBits };

struct Read {
    bool isColor = false;  ///< Then the channels make one value.
    Weights weights = Weights::exact;
};

/// How many values a read gives. A gray image has the same in each of three.
inline std::size_t valueCount(const Texture& texture, const Read& read) {
    if (read.isColor) return 1;
    return texture.isImage ? 3 : texture.channels;
}

/// The coordinates run from 0 to 1, and are clamped.
Fields lookUp(Job& job, const Texture& texture, const std::vector<Column>& fractions, const Read& read = {});

}  // namespace kerato
