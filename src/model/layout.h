// Where the texels of a table of up to four dimensions lie in a flat image.
#pragma once

#include <cstdint>

#include "model/shape.h"

namespace kerato {

/// OpenEXR keeps 24 bytes for each row of each open file, so it is the height that bounds a bake's memory.
inline constexpr std::size_t maxImageWidth = 1 << 16, maxImageHeight = 1 << 20;

/// A slice is the plane of x and y at one z and w. Slices fill the image from the top left, a band of `columns` at a
/// time, with z varying fastest. The first row of a slice is y's first sample.
struct Layout {
    Shape shape;  ///< x, y, z and w
    std::size_t columns = 1;

    std::size_t sliceWidth() const { return shape.size[0]; }
    std::size_t sliceHeight() const { return shape.size[1]; }
    std::size_t slices() const { return std::size_t{shape.size[2]} * shape.size[3]; }
    std::size_t bands() const { return (slices() + columns - 1) / columns; }
    std::size_t width() const { return columns * sliceWidth(); }
    std::size_t height() const { return bands() * sliceHeight(); }

    /// The index in the image of the texel at x = 0.
    std::size_t rowStart(std::size_t y, std::size_t slice) const {
        return (slice / columns * sliceHeight() + y) * width() + slice % columns * sliceWidth();
    }
};

}  // namespace kerato
