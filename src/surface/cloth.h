// The albedo of the cloth lobe that Filament and Godot keep in the third channel of their split-sum tables: the sheen
// distribution of Estevez and Kulla 2017, with the visibility of Neubelt and Pettineo 2013 and no Fresnel term.
//
//     D = (2 + 1/α) sin^(1/α) θ_h / 2π          V = 1 / (4 (N·L + N·V − N·L N·V))
//
// The integral runs over rings of halfway vectors, by their elevation e = 90° − θ_h, since D peaks at the horizon.
#pragma once

#include "optics/angle.h"
#include "optics/quadrature.h"

namespace kerato::surface {

struct ClothAlbedo {
    template <class T>
    struct Arguments {
        T cosView, alpha;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x) const {
        // Lower rings reflect the view under the horizon, and those past `whole` reflect all of it above.
        const T lowest = 0.5f * asin(x.cosView), whole = T(pi / 2) - lowest;
        // D has fallen by e⁻¹⁸ there.
        const T highest = min(sqrt(sqr(lowest) + 36.0f * x.alpha), T(pi / 2));
        const QuadraturePanel<T> unit{T(0.0f), T(1.0f)};
        const T cut = min(whole, highest) - lowest, rest = max(highest - whole, T(0.0f));
        T sum(0.0f);
        for (int node = 0; node < nodesPerPanel; ++node) {
            const T t = unit.position(node);
            // The lit arc of a ring opens as a root, which a square in t takes out.
            sum += unit.weight(node) *
                   (2.0f * t * cut * overRing(x, lowest + cut * sqr(t)) + rest * overRing(x, whole + rest * t));
        }
        return {sum};
    }

  private:
    /// ∫ D V N·L 4 V·H dφ cos e, where N·L = mean + swing cos φ and V·H = (N·L + N·V) / (2 sin e).
    template <class T>
    KERATO_HD static T overRing(const Arguments<T>& x, const T& elevation) {
        const Angle<T> e = angleOf(elevation);
        const T sinView = sqrt((1.0f - x.cosView) * (1.0f + x.cosView));
        const T mean = x.cosView * (2.0f * sqr(e.sin) - 1.0f), swing = max(2.0f * sinView * e.sin * e.cos, T(1e-12));
        const QuadraturePanel<T> arc{T(0.0f), acos(min(max(-mean / swing, T(-1.0f)), T(1.0f)))};
        T sum(0.0f);
        for (int node = 0; node < nodesPerPanel; ++node) {
            const T cosLight = max(mean + swing * cos(arc.position(node)), T(1e-12));
            sum += arc.weight(node) * cosLight * (cosLight + x.cosView) / (cosLight + x.cosView * (1.0f - cosLight));
        }
        const T falloff = exp(0.5f * log1p(-min(sqr(e.sin), T(1 - 1e-7))) / x.alpha);
        return (2.0f + 1.0f / x.alpha) * T(0.5 / pi) * falloff * sum * e.cos / max(e.sin, T(1e-12));
    }
};

}  // namespace kerato::surface
