// The split-sum integrals of GGX with Schlick's Fresnel: albedo = F0 · scale + bias.
//
// The integral runs over rings of light at one elevation, so the visibility is taken once a ring. Around a ring, with
// u = (V·H)², D is α² u² / (π (u − pole)²), which integrates in closed form. Only Fresnel's factor needs nodes there.
#pragma once

#include <array>
#include <type_traits>

#include "optics/microfacet.h"
#include "optics/quadrature.h"

namespace kerato::surface {

/// Smith's height-correlated masking, and the three that engines put in its place.
enum class Masking : unsigned char { correlated, joint, separable, schlick };

/// G / (4 cos cos).
template <class T>
KERATO_HD T visibilityOf(Masking masking, const T& cosView, const T& cosLight, const T& alpha) {
    const auto root = [&](const T& cosine) { return sqrt(sqr(cosine) * (1.0f - sqr(alpha)) + sqr(alpha)); };
    const auto line = [&](const T& cosine) { return cosine * (2.0f - alpha) + alpha; };
    if (masking == Masking::correlated)
        return correlatedVisibility(cosView, root(cosView), cosLight, root(cosLight), 0);
    if (masking == Masking::joint) return jointSmithVisibility(cosView, cosLight, alpha, 0);
    if (masking == Masking::separable) return 1.0f / ((cosView + root(cosView)) * (cosLight + root(cosLight)));
    return 1.0f / (line(cosView) * line(cosLight));
}

namespace detail {

/// A rule for the mean around a ring, whose positions are sin²(φ/2), with φ from the mirror direction. The integrand is
/// even in t = tan((π − φ)/4), so half of a Gauss rule does. Its nodes crowd where V·H has a kink at grazing angles.
template <class Real, int N>
constexpr QuadratureRule<Real, N> ringRule() {
    QuadratureRule<Real, N> rule{};
    for (int i = 0; i < N; ++i) {
        const QuadratureNode node = gaussLegendreNode(i, 2 * N);
        const double t = 1 - 2 * node.position, sine = (1 - t * t) / (1 + t * t);
        rule.position[i] = static_cast<Real>(sine * sine);
        rule.weight[i] = static_cast<Real>(8 / pi * node.weight / (1 + t * t));
    }
    return rule;
}

template <class T>
struct Ring {
    T cosPole;                           ///< V·H at the pole of D
    T nearest, farthest, geometricMean;  ///< of the gap u − pole around the ring
    T weight;
};

/// The means of π D / α² around a ring, without and with (1 − V·H)⁵.
template <int Nodes, class T>
KERATO_HD std::array<T, 2> ringMeans(const Ring<T>& ring) {
    static_assert(Nodes % 2 == 0);
    static constexpr auto rule = ringRule<RealOf<T>, Nodes>();
    const T cosPole = ring.cosPole, nearest = ring.nearest, farthest = ring.farthest;
    // The means of pole / gap and of its square.
    const T pole = sqr(cosPole), inverseMean = 1.0f / ring.geometricMean;
    const T first = pole * inverseMean;
    const T second = sqr(first) * (0.5f * (nearest + farthest) * inverseMean);

    // The nodes miss the peak. With Fresnel's factor expanded about the pole, the closed forms restore what they miss.
    T fresnel(0.0f), missedFirst = first, missedSecond = second;
    const auto gapAt = [&](int i) { return nearest + (farthest - nearest) * rule.position[i]; };
    const auto addNode = [&](int i, const T& ratio) {
        const T grazing = 1.0f - sqrt(pole + gapAt(i));
        fresnel = fresnel + rule.weight[i] * grazing * sqr((1.0f + ratio) * sqr(grazing));
        missedFirst = missedFirst - rule.weight[i] * ratio;
        missedSecond = missedSecond - rule.weight[i] * ratio * ratio;
    };
    KERATO_UNROLL
    for (int i = 0; i < Nodes; i += 2) {
        // Divisions and roots set the speed, so two nodes share one division.
        const T shared = pole / (gapAt(i) * gapAt(i + 1));
        addNode(i, shared * gapAt(i + 1));
        addNode(i + 1, shared * gapAt(i));
    }
    const T grazing = 1.0f - cosPole;
    return {1.0f + 2.0f * first + second,
            fresnel + sqr(sqr(grazing)) * (grazing * missedSecond + (2.0f - 4.5f * cosPole) * missedFirst)};
}

/// Calls visit(locate(tilt, weight)) from 0 to `end`, of either sign, with nodes that crowd within `width` of 0. A
/// power spreads them much as an exponential would, but wastes none on the far tail of a very narrow peak.
template <int Nodes, class T, class Locate, class Visit>
KERATO_HD void forEachRing(const T& end, const T& width, Locate locate, Visit visit) {
    static constexpr auto rule = gaussLegendre<RealOf<T>, Nodes>();
    // tilt = ±width (1 / (1 − rate x)² − 1), arranged so that nothing cancels when `end` is small.
    const T span = width + abs(end);
    const T signedRate = end / (span + sqrt(width * span)), rate = abs(signedRate), step = width * signedRate;
    const auto at = [&](int i) {
        const T stretch = 1.0f / (1.0f - rate * rule.position[i]);
        return locate(step * rule.position[i] * stretch * (1.0f + stretch),
                      2.0f * abs(step) * rule.weight[i] * stretch * sqr(stretch));
    };
    // Each ring is located a turn early, so that its chain of divisions overlaps the sums of the one before.
    auto ring = at(0);
    for (int i = 1; i < Nodes; ++i) {
        const auto next = at(i);
        visit(ring);
        ring = next;
    }
    visit(ring);
}

}  // namespace detail

/// The scale and the bias. `Fineness` multiplies the node counts.
template <int Fineness, class T>
KERATO_HD std::array<T, 2> splitSum(Masking masking, const T& cosView, const T& alpha) {
    // The floors keep every product within range. The lower one is the view's, so a mirror seen edge-on reflects all.
    const T a = min(max(alpha, T(1e-7)), T(1.0f)), a2 = sqr(a);
    const T cosV = min(max(cosView, T(1e-10)), T(1.0f));
    const T sinV = sqrt((1.0f - cosV) * (1.0f + cosV)), smooth = sqrt((1.0f - a) * (1.0f + a));

    // A ring is named by the slope of the facet that reflects into it in the plane of incidence. Every small quantity
    // is then a product or a sum of squares, and nothing cancels at small α.
    const auto locate = [&](const T& tilt, const T& weight) {
        const T cos2 = 1.0f / (1.0f + sqr(tilt));
        const T along = cosV + sinV * tilt, across = sinV - cosV * tilt;
        const T cosLight = max(cos2 * (along + across * tilt), T(0.0f)), sinLight = cos2 * (across - along * tilt);
        const T front = sqr(tilt) + a2, back = sqr(across) + a2 * sqr(along), meanCos = cos2 * along;
        return detail::Ring<T>{
            smooth * meanCos, sqr(meanCos) * front, sqr(cos2) * back, cos2 * meanCos * sqrt(front * back),
            4.0f * a2 * weight * cosLight * sinLight * cos2 * visibilityOf(masking, cosV, cosLight, a)};
    };
    T total(0.0f), bias(0.0f);
    const auto add = [&](const detail::Ring<T>& ring) {
        const auto means = detail::ringMeans<4 * Fineness>(ring);
        total = total + ring.weight * means[0];
        bias = bias + ring.weight * means[1];
    };
    // From the mirror direction down to the horizon, then up to the normal. A grazing view narrows the shadow's edge.
    detail::forEachRing<12 * Fineness>(-cosV / (1.0f + sinV), 2.0f * a, locate, add);
    detail::forEachRing<10 * Fineness>(sinV / (1.0f + cosV), min(2.0f * a, 4.0f * cosV + 0.125f * a), locate, add);
    return {max(total - bias, T(0.0f)), max(bias, T(0.0f))};
}

struct SplitSum {
    Masking masking;

    template <class T>
    struct Arguments {
        T cosView, alpha;
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& x) const {
        if constexpr (!isSinglePrecision<T>) {
            return splitSum<4>(masking, x.cosView, x.alpha);
        } else {
            // The coarse rule misses the shadow's edge when the view all but lies in the surface.
            const std::array<T, 2> coarse = splitSum<1>(masking, x.cosView, x.alpha);
            const auto isGrazing = x.cosView < T(0.0015);
            if (!any(isGrazing)) return coarse;
            const std::array<T, 2> fine = splitSum<4>(masking, x.cosView, x.alpha);
            return {select(isGrazing, fine[0], coarse[0]), select(isGrazing, fine[1], coarse[1])};
        }
    }
};

}  // namespace kerato::surface
