#include "image/raster.h"

#include <half.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "model/error.h"
#include "model/layout.h"

namespace kerato {
namespace {

template <class Stored, class Convert>
void packAs(std::span<const float> values, std::byte* to, Convert convert) {
    for (const float value : values) {
        const Stored stored = convert(value);
        std::memcpy(to, &stored, sizeof stored);
        to += sizeof stored;
    }
}

template <class Stored, class Convert>
void unpackAs(const std::byte* from, std::span<float> values, Convert convert) {
    for (float& value : values) {
        Stored stored{};
        std::memcpy(&stored, from, sizeof stored);
        from += sizeof stored;
        value = convert(stored);
    }
}

template <class Whole>
Whole toWhole(float value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround() is a call for each value
    return static_cast<Whole>(std::clamp<double>(value, 0, 1) * std::numeric_limits<Whole>::max() + 0.5);
}

template <class Whole>
float fromWhole(Whole stored) {
    return static_cast<float>(stored) / std::numeric_limits<Whole>::max();
}

/// A `step` of zero repeats one value.
template <std::size_t Bytes>
void spread(const std::byte* from, std::size_t step, std::size_t texels, std::size_t channels, std::byte* to) {
    for (std::size_t i = 0; i < texels; ++i) std::memcpy(to + i * channels * Bytes, from + i * step * Bytes, Bytes);
}

}  // namespace

std::string sizeOf(const RasterHeader& header) {
    return fmt::format("{} by {}{}", header.width, header.height,
                       header.depth > 0 ? fmt::format(" by {}", header.depth) : "");
}

void checkLimits(const RasterHeader& header, const std::string& name) {
    const std::string size = sizeOf(header);
    if (header.width == 0 || header.height == 0) throw InputError("{} has no texels: it is {}", name, size);
    if (header.width > maxImageWidth || std::max(header.height, header.depth) > maxImageHeight ||
        header.rows() > maxImageHeight || header.values() > maxLoadedValues)
        throw InputError("{} says that it is {} texels, but the limits are {} columns, {} rows and {} values", name,
                         size, maxImageWidth, maxImageHeight, maxLoadedValues);
}

void pack(std::span<const float> values, TexelType type, std::byte* to) {
    if (type == TexelType::single) std::memcpy(to, values.data(), values.size_bytes());
    if (type == TexelType::half) packAs<std::uint16_t>(values, to, [](float x) { return imath_float_to_half(x); });
    if (type == TexelType::eightBits) packAs<std::uint8_t>(values, to, toWhole<std::uint8_t>);
    if (type == TexelType::sixteenBits) packAs<std::uint16_t>(values, to, toWhole<std::uint16_t>);
}

void unpack(const std::byte* from, TexelType type, std::span<float> values) {
    if (type == TexelType::single) std::memcpy(values.data(), from, values.size_bytes());
    if (type == TexelType::half)
        unpackAs<std::uint16_t>(from, values, [](std::uint16_t bits) { return imath_half_to_float(bits); });
    if (type == TexelType::eightBits) unpackAs<std::uint8_t>(from, values, fromWhole<std::uint8_t>);
    if (type == TexelType::sixteenBits) unpackAs<std::uint16_t>(from, values, fromWhole<std::uint16_t>);
}

void interleave(const RasterHeader& header, const std::byte* planes, std::size_t planeBytes, std::size_t texels,
                std::size_t storedChannels, std::byte* to) {
    const std::size_t bytes = bytesOf(header.type);
    const auto spreadChannel = std::array{spread<1>, spread<2>, spread<4>}.at(bytes / 2);
    for (std::size_t c = 0; c < storedChannels; ++c) {
        std::array<std::byte, sizeof(float)> filler{};
        pack(std::array{c == 3 ? 1.0f : 0.0f}, header.type, filler.data());
        const bool isFilled = c >= header.channels;
        spreadChannel(isFilled ? filler.data() : planes + c * planeBytes, isFilled ? 0 : 1, texels, storedChannels,
                      to + c * bytes);
    }
}

std::vector<float> withChannels(std::vector<float> texels, std::size_t channels, std::size_t kept) {
    if (kept == channels) return texels;
    std::vector<float> changed(texels.size() / channels * kept);
    for (std::size_t i = 0; i < changed.size() / kept; ++i)
        std::copy_n(&texels[i * channels], std::min(channels, kept), &changed[i * kept]);
    return changed;
}

}  // namespace kerato
