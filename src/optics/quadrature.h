// Gauss-Legendre quadrature, with nodes found at compile time.
#pragma once

#include <array>
#include <utility>

#include "optics/scalar.h"

namespace kerato {

struct QuadratureNode {
    double position, weight;
};

/// Node i of the n-point rule on 0 to 1, by Newton's method on the Legendre polynomial.
constexpr QuadratureNode gaussLegendreNode(int i, int n) {
    // The root is near cos(angle), which is summed here because std::cos is not constexpr.
    const double angle = pi * (i + 0.75) / (n + 0.5);
    double x = 1;
    for (int k = 30; k > 0; k -= 2) x = 1 - x * angle * angle / (k * (k - 1));

    double slope = 0;
    for (int iteration = 0; iteration < 6; ++iteration) {
        double previous = 1, legendre = x;
        for (int k = 2; k <= n; ++k)
            previous = std::exchange(legendre, ((2 * k - 1) * x * legendre - (k - 1) * previous) / k);
        slope = n * (x * legendre - previous) / (x * x - 1);
        x -= legendre / slope;
    }
    return {(1 - x) / 2, 1 / ((1 - x * x) * slope * slope)};
}

template <class Real, int N>
struct GaussLegendre {
    std::array<Real, N> position{}, weight{};

    constexpr GaussLegendre() {
        for (int i = 0; i < N; ++i) {
            const QuadratureNode node = gaussLegendreNode(i, N);
            position[i] = static_cast<Real>(node.position);
            weight[i] = static_cast<Real>(node.weight);
        }
    }
};

inline constexpr int nodesPerPanel = 16;

/// Calls visit(x, weight) at the nodes of a composite rule on 0 to `end`. Panels start at `firstWidth`, to resolve a
/// boundary layer at 0, and grow to `fullWidth`.
///
/// A SIMD lane that finishes early goes on with weight zero, so its sum does not depend on its neighbors.
template <class T, class Visit>
KERATO_HD void forEachNode(const T& end, const T& firstWidth, const T& fullWidth, Visit visit) {
    static constexpr GaussLegendre<std::conditional_t<isSinglePrecision<T>, float, double>, nodesPerPanel> rule;
    T start(0.0f);
    for (T width = min(firstWidth, fullWidth); any(start < end); width = min(3.0f * width, fullWidth)) {
        const T stop = min(start + width, end);
#if defined(__CUDA_ARCH__)
#pragma unroll 1
#endif
        for (int i = 0; i < nodesPerPanel; ++i)
            visit(start + (stop - start) * rule.position[i], (stop - start) * rule.weight[i]);
        start = stop;
    }
}

}  // namespace kerato
