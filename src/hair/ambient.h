// A fiber under a spherical-harmonic probe.
//
// Three bands of a probe are the polynomial L(d) = k + b·d + dᵀQd, with Q traceless. Take T along the fiber, N as the
// view's direction across it, and B = T × N. S is even about the plane of T and N, so ∫ S L dω_i is
//
//     k ⟨1⟩ + b·T ⟨t⟩ + b·N ⟨n⟩ + TᵀQT ⟨t² − b²⟩ + 2 TᵀQN ⟨t n⟩ + NᵀQN ⟨n² − b²⟩
//
// where ⟨·⟩ is the integral against S, and t, n and b are the light's coordinates. No probe needs rotating.
#pragma once

#include "hair/detector.h"
#include "hair/longitudinal.h"
#include "hair/path.h"

namespace kerato::hair {

/// The means under M of sin θ_i, cos θ_i, sin²θ_i and their product.
template <class T>
struct LongitudinalMeans {
    T sin, cos, sinSquared, sinCos;
};

template <class T>
KERATO_HD LongitudinalMeans<T> longitudinalMeans(const Angle<T>& theta, const T& variance) {
    // Seven deviations each side hold all but 1e-7 of a lobe.
    const T center = -atan(theta.sin / max(abs(theta.cos), T(1e-20))), reach = 7.0f * sqrt(variance);
    const T low = max(center - reach, T(-pi / 2)), span = min(center + reach, T(pi / 2)) - low;
    LongitudinalMeans<T> means{T(0.0f), T(0.0f), T(0.0f), T(0.0f)};
    forEachPanel(span, span, T(0.5001) * span, [&](const QuadraturePanel<T>& panel) {
        for (int node = 0; node < nodesPerPanel; ++node) {
            const Angle<T> light = angleOf(low + panel.position(node));
            const T weight = panel.weight(node) * light.cos * longitudinal(light, theta, variance);
            means = {means.sin + weight * light.sin, means.cos + weight * light.cos,
                     means.sinSquared + weight * sqr(light.sin), means.sinCos + weight * light.sin * light.cos};
        }
    });
    return means;
}

/// The six integrals above, for Chiang's model, in that order.
struct Ambient {
    template <class T>
    struct Arguments {
        Fiber<T> fiber;
        T panelWidth;
        Angle<T> theta, tilt;
        ByLobe<T> variance, deviation, tint;
    };

    template <class T>
    KERATO_HD std::array<T, 6> operator()(const Arguments<T>& x) const {
        // ∫ N_p cos kφ dφ for k = 0, 1 and 2, before the detector.
        Lobes<T> a0{T(0.0f), T(0.0f), T(0.0f), T(0.0f)}, a1 = a0, a2 = a0;
        forEachPath(x.fiber, Attenuation::physical, x.panelWidth, [&](const Path<T>& path, const T& weight) {
            const std::array<Angle<T>, 3> exits = path.exits();
            KERATO_UNROLL
            for (int p = 0; p < lobeCount; ++p) {
                const T light = weight * path.attenuation[p] * x.tint[ownerOf(p)];
                a0[p] += light;
                if (p == Residual) continue;
                a1[p] += light * exits[p].cos;
                a2[p] += light * doubled(exits[p]).cos;
            }
        });

        const Lobes<Angle<T>> tilted = tiltedViews(x.theta, x.tilt);
        std::array<T, 6> sums{T(0.0f), T(0.0f), T(0.0f), T(0.0f), T(0.0f), T(0.0f)};
        KERATO_UNROLL
        for (int p = 0; p < lobeCount; ++p) {
            const TrimmedLogistic<T> detector = logisticDetector(x.deviation[ownerOf(p)]);
            const T once = a1[p] * detector.cosineCoefficient(T(1.0f)),
                    twice = a2[p] * detector.cosineCoefficient(T(2.0f));
            const LongitudinalMeans<T> m = longitudinalMeans(tilted[p], x.variance[ownerOf(p)]);
            const T cosSquared = 1.0f - m.sinSquared, across = 0.5f * cosSquared * (a0[p] - twice);  // ⟨b²⟩
            const std::array<T, 6> lobe{a0[p],           a0[p] * m.sin,     once * m.cos, a0[p] * m.sinSquared - across,
                                        once * m.sinCos, cosSquared * twice};
            KERATO_UNROLL
            for (int i = 0; i < 6; ++i) sums[i] += lobe[i];
        }
        return sums;
    }
};

}  // namespace kerato::hair
