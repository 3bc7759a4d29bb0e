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
struct QuadratureRule {
    std::array<Real, N> position, weight;
};

/// A function and not a constructor, whose result nvcc 13 would leave as zeros on the device.
template <class Real, int N>
constexpr QuadratureRule<Real, N> gaussLegendre() {
    QuadratureRule<Real, N> rule{};
    for (int i = 0; i < N; ++i) {
        const QuadratureNode node = gaussLegendreNode(i, N);
        rule.position[i] = static_cast<Real>(node.position);
        rule.weight[i] = static_cast<Real>(node.weight);
    }
    return rule;
}

inline constexpr int nodesPerPanel = 16;

/// One panel of a composite rule.
template <class T>
struct QuadraturePanel {
    T start, width;

    KERATO_HD T position(int node) const { return start + width * rule().position[node]; }
    KERATO_HD T weight(int node) const { return width * rule().weight[node]; }

  private:
    KERATO_HD static const auto& rule() {
        static constexpr auto nodes = gaussLegendre<RealOf<T>, nodesPerPanel>();
        return nodes;
    }
};

/// Calls visit(panel) from 0 to `end`. Panels start at `firstWidth`, to resolve a boundary layer at 0, and grow to
/// `fullWidth`. A SIMD lane that finishes early goes on with width zero, so its sum does not depend on its neighbors.
template <class T, class Visit>
KERATO_HD void forEachPanel(const T& end, const T& firstWidth, const T& fullWidth, Visit visit) {
    T start(0.0f);
    for (T width = min(firstWidth, fullWidth); any(start < end); width = min(3.0f * width, fullWidth)) {
        const T stop = min(start + width, end);
        visit(QuadraturePanel<T>{start, stop - start});
        start = stop;
    }
}

}  // namespace kerato
