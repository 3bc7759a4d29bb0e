#include "texture/strip.h"

#include <half.h>

#include <algorithm>
#include <limits>

namespace kerato {
namespace {

/// Rows `y` onward of a run of slices, as at most three boxes: the rest of one w, whole ones, and the start of one.
std::vector<Box> boxesOf(const Layout& layout, std::size_t y, std::size_t rows, std::size_t slice, std::size_t end) {
    const std::size_t depth = layout.shape.size[2];
    std::vector<Box> boxes;
    while (slice < end) {
        const std::size_t z = slice % depth, left = end - slice;
        const std::size_t zs = std::min(depth - z, left), ws = zs == depth ? left / depth : 1;
        const auto narrow = [](std::size_t index) { return static_cast<std::uint32_t>(index); };
        boxes.push_back(
            {{0, narrow(y), narrow(z), narrow(slice / depth)}, layout.shape.with(1, rows).with(2, zs).with(3, ws)});
        slice += zs * ws;
    }
    return boxes;
}

}  // namespace

std::vector<Strip> cutIntoStrips(const Layout& layout, std::size_t texels) {
    const std::size_t rows = std::max<std::size_t>(1, texels / layout.width()), height = layout.sliceHeight();
    std::size_t bands = std::max<std::size_t>(1, rows / height);
    // Strips that end where a w does are one box each.
    if (const std::size_t depth = layout.shape.size[2]; layout.columns == 1 && bands > depth) bands -= bands % depth;

    std::vector<Strip> strips;
    for (std::size_t band = 0; band < layout.bands(); band += bands) {
        const std::size_t count = std::min(bands, layout.bands() - band);
        const std::size_t endSlice = std::min((band + count) * layout.columns, layout.slices());
        for (std::size_t y = 0; y < height; y += rows) {
            const std::size_t ys = std::min(rows, height - y);
            strips.push_back({band * height + y, count * ys, boxesOf(layout, y, ys, band * layout.columns, endSlice)});
        }
    }
    return strips;
}

void StripBuffer::begin(const Strip& strip) {
    firstTexel_ = strip.firstRow * layout_.width();
    planeBytes_ = strip.rows * layout_.width() * bytesOf(type_);
    bytes_.resize(planes_ * planeBytes_);
    if (layout_.slices() % layout_.columns != 0) std::fill(bytes_.begin(), bytes_.end(), std::byte{0});
}

std::optional<std::size_t> StripBuffer::put(std::size_t plane, const Box& box, const float* values, int threads) {
    const float largest = type_ == TexelType::half ? static_cast<float>(HALF_MAX) : std::numeric_limits<float>::max();
    const auto fits = [largest](float value) { return std::abs(value) <= largest; };
    const std::size_t width = box.shape.size[0], height = box.shape.size[1], count = box.shape.count();
    const std::size_t firstSlice = box.corner[2] + std::size_t{box.corner[3]} * layout_.shape.size[2];

    int misfits = 0;
#pragma omp parallel for num_threads(threads) reduction(| : misfits) if (count > 1 << 15)
    for (std::size_t row = 0; row < count / width; ++row) {
        const float* from = values + row * width;
        const std::size_t texel =
            layout_.rowStart(box.corner[1] + row % height, firstSlice + row / height) - firstTexel_;
        std::byte* to = &bytes_[plane * planeBytes_ + texel * bytesOf(type_)];
        for (std::size_t x = 0; x < width; ++x) misfits |= fits(from[x]) ? 0 : 1;
        pack({from, width}, type_, to);
    }
    if (misfits == 0) return std::nullopt;
    return std::find_if_not(values, values + count, fits) - values;
}

}  // namespace kerato
