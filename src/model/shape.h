// The extent of an array of values, with NumPy's broadcasting: an array has size 1 on each axis that it does not vary
// along, so a term is stored and computed only over the axes that it depends on.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "optics/scalar.h"

namespace kerato {

inline constexpr int maxTableAxes = 4;
inline constexpr int channelAxis = 4;  ///< red, green and blue
inline constexpr int solverAxis = 5;   ///< free for a solver's own use, such as the terms of a series
inline constexpr int maxRank = 6;

/// One number for each axis. Axis 0 varies fastest.
using PerAxis = std::array<std::uint32_t, maxRank>;

KERATO_HD std::uint32_t offsetOf(const PerAxis& position, const PerAxis& strides) {
    std::uint32_t offset = 0;
    KERATO_UNROLL
    for (int axis = 0; axis < maxRank; ++axis) offset += position[axis] * strides[axis];
    return offset;
}

struct Shape {
    PerAxis size{1, 1, 1, 1, 1, 1};

    static Shape along(int axis, std::size_t count) { return Shape().with(axis, count); }

    Shape with(int axis, std::size_t count) const {
        Shape resized = *this;
        resized.size[axis] = static_cast<std::uint32_t>(count);
        return resized;
    }

    KERATO_HD std::size_t count() const {
        std::size_t product = 1;
        for (const std::uint32_t n : size) product *= n;
        return product;
    }

    bool varies(int axis) const { return size[axis] > 1; }

    /// Zero on an axis of size 1, so that any position on that axis reads the one value there is.
    PerAxis strides() const {
        PerAxis result{};
        std::uint32_t stride = 1;
        for (int axis = 0; axis < maxRank; stride *= size[axis++]) result[axis] = varies(axis) ? stride : 0;
        return result;
    }

    KERATO_HD PerAxis position(std::uint32_t index) const {
        PerAxis result{};
        KERATO_UNROLL
        for (int axis = 0; axis < maxRank; ++axis) {
            if (size[axis] == 1) continue;
            result[axis] = index % size[axis];
            index /= size[axis];
        }
        return result;
    }

    /// Steps to the next position in memory order.
    KERATO_HD void advance(PerAxis& position) const {
        KERATO_UNROLL
        for (int axis = 0; axis < maxRank; ++axis) {
            if (++position[axis] < size[axis]) return;
            position[axis] = 0;
        }
    }

    bool operator==(const Shape&) const = default;

    /// The shape of anything computed from both.
    friend Shape operator|(Shape a, const Shape& b) {
        for (int axis = 0; axis < maxRank; ++axis) a.size[axis] = std::max(a.size[axis], b.size[axis]);
        return a;
    }
};

/// Calls visit(corner, box) on boxes of at most `most` positions, which cover a table's axes in memory order.
/// Each box has all the channels.
template <class Visit>
void forEachSlab(const Shape& shape, std::size_t most, Visit visit) {
    Shape box = Shape::along(channelAxis, shape.size[channelAxis]), slabs;
    for (int axis = 0; axis < maxTableAxes; ++axis) {
        box.size[axis] = static_cast<std::uint32_t>(std::clamp<std::size_t>(most / box.count(), 1, shape.size[axis]));
        slabs.size[axis] = (shape.size[axis] + box.size[axis] - 1) / box.size[axis];
        if (slabs.varies(axis)) most = 0;
    }
    PerAxis slab{};
    for (std::size_t left = slabs.count(); left > 0; --left, slabs.advance(slab)) {
        PerAxis corner{};
        Shape clipped;
        for (int axis = 0; axis < maxRank; ++axis) {
            corner[axis] = slab[axis] * box.size[axis];
            clipped.size[axis] = std::min(box.size[axis], shape.size[axis] - corner[axis]);
        }
        visit(corner, clipped);
    }
}

}  // namespace kerato
