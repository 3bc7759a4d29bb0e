#pragma once

#include <algorithm>
#include <array>

namespace kerato::scene {

/// Three channels at evenly spaced points from 0 to 1, with straight lines between them.
template <class Real, std::size_t Count>
struct Curve {
    std::array<std::array<Real, 3>, Count> points{};

    double placeOf(std::size_t point) const {
        return static_cast<double>(point) / static_cast<double>(points.size() - 1);
    }

    Real at(Real place, int channel) const {
        const Real steps = std::clamp<Real>(place, 0, 1) * (Count - 1);
        const std::size_t below = std::min(static_cast<std::size_t>(steps), Count - 2);
        const Real low = points[below][channel];
        return low + (steps - static_cast<Real>(below)) * (points[below + 1][channel] - low);
    }
};

}  // namespace kerato::scene
