// The texels of an image file, whatever its format.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "model/texel.h"

namespace kerato {

inline constexpr std::array<const char*, 4> channelNames{"R", "G", "B", "A"};

/// An image is held whole, as floats, once it is read.
inline constexpr std::size_t maxLoadedValues = std::size_t{1} << 30;

/// What a file says that its numbers are. Only a PNG may not say.
enum class Transfer : unsigned char { linear, srgb, unstated };

struct RasterHeader {
    std::size_t width, height;
    std::size_t depth = 0;  ///< of a volume, whose slices follow one another; 0 for a flat image
    std::size_t channels;
    TexelType type;
    std::string description{};  ///< kerato's own, in the formats that have a place for it
    Transfer transfer = Transfer::linear;

    std::size_t rows() const { return height * (depth > 0 ? depth : 1); }
    std::size_t values() const { return width * rows() * channels; }
};

/// Throws an InputError unless these sizes, as a file gives them, are within the limits. Their products are then safe.
void checkLimits(const RasterHeader& header, const std::string& name);

/// A file's header has been read and checked by the time that it has one of these.
class RasterReader {
  public:
    RasterReader() = default;
    RasterReader(const RasterReader&) = delete;
    RasterReader& operator=(const RasterReader&) = delete;
    virtual ~RasterReader() = default;

    const RasterHeader& header() const { return header_; }

    /// From the file's first row on, with each texel's channels together. No transfer curve is undone.
    virtual std::vector<float> texels() = 0;

  protected:
    RasterHeader header_{};  // NOLINT(readability-identifier-naming): each format fills it in
};

class RasterWriter {
  public:
    RasterWriter() = default;
    RasterWriter(const RasterWriter&) = delete;
    RasterWriter& operator=(const RasterWriter&) = delete;
    virtual ~RasterWriter() = default;

    /// The next rows. Each channel's texels lie together, `planeBytes` after those of the channel before.
    virtual void write(const std::byte* planes, std::size_t planeBytes, std::size_t rows) = 0;
};

/// To the type's bytes, in the machine's order. A normalized type takes the nearest value from 0 to 1.
void pack(std::span<const float> values, TexelType type, std::byte* to);

void unpack(const std::byte* from, TexelType type, std::span<float> values);

/// Puts the channels of `texels` texels together. Past the header's channels, blue is 0 and alpha is 1.
void interleave(const RasterHeader& header, const std::byte* planes, std::size_t planeBytes, std::size_t texels,
                std::size_t storedChannels, std::byte* to);

/// The first channels of each texel, and then zeros.
std::vector<float> withChannels(std::vector<float> texels, std::size_t channels, std::size_t kept);

/// "64 by 32 by 16".
std::string sizeOf(const RasterHeader& header);

}  // namespace kerato
