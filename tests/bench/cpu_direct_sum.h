// The baseline on a CPU: Tungsten's method, a 140-node Gauss-Legendre sum for each texel, here in the same SIMD as
// kerato.
#pragma once

#include <array>

#include "optics/quadrature.h"

namespace kerato::bench {

struct DirectTable {
    static constexpr int side = 64, nodes = 140;
    static constexpr int paddedHalf = 80;  ///< Paths are traced for h ≥ 0 only, in whole batches.

    std::array<float, paddedHalf> gamma{}, weight{};
    std::array<float, side> phi{}, cosTheta{};
    std::array<float, 3> sigma{};
    float contrast = 0, deviation = 0;

    /// By lobe, channel, θ and φ.
    std::array<std::array<std::array<std::array<float, side>, side>, 3>, 3> values{};
};

void baselineDirectSum(DirectTable& table);
void avx2DirectSum(DirectTable& table);
void avx512DirectSum(DirectTable& table);

}  // namespace kerato::bench
