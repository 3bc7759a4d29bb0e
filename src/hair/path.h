// One ray through a smooth fiber: how much of it each lobe carries, and which way that leaves (Marschner et al. 2003).
#pragma once

#include "hair/frame.h"
#include "optics/fresnel.h"
#include "optics/quadrature.h"

namespace kerato::hair {

/// A fiber as a ray at inclination θ meets it.
template <class T>
struct Fiber {
    T cosTheta;
    T contrast;  ///< η² − 1
    T sigma;     ///< absorption per radius
};

/// Where a ray meets the fiber: h = sin γ radii from its axis.
template <class T>
struct Offset {
    T radians;
    Angle<T> gamma;
};

/// With `none` every lobe carries all the light, which leaves only its distribution over φ.
enum class Attenuation : unsigned char { physical, none };

template <class T>
struct Path {
    Lobes<T> attenuation;  ///< A_p
    Offset<T> offset;
    Angle<T> gammaT;  ///< asin(h / η′)

    /// Φ_p − pπ = 2pγ_t − 2γ, in radians. It is odd in h.
    KERATO_HD std::array<T, 3> deflections() const {
        const T inside = atan(gammaT.sin / gammaT.cos);
        return {-2.0f * offset.radians, 2.0f * (inside - offset.radians), 4.0f * inside - 2.0f * offset.radians};
    }

    /// Φ_p, with no trigonometry.
    KERATO_HD std::array<Angle<T>, 3> exits() const {
        const Angle<T> halfTurned = gammaT - offset.gamma, tt = doubled(halfTurned);
        return {doubled(Angle<T>{-offset.gamma.sin, offset.gamma.cos}), Angle<T>{-tt.sin, -tt.cos},
                doubled(halfTurned + gammaT)};
    }
};

template <class T>
KERATO_HD Path<T> trace(const Fiber<T>& fiber, const Offset<T>& offset, Attenuation attenuation) {
    const auto [f, t, etaCosRefracted] = fresnelEntering(fiber.cosTheta * offset.gamma.cos, fiber.contrast);
    const T inverseEtaCosThetaT = 1.0f / sqrt(fiber.contrast + sqr(fiber.cosTheta));
    const Angle<T> gammaT{offset.gamma.sin * (fiber.cosTheta * inverseEtaCosThetaT),
                          etaCosRefracted * inverseEtaCosThetaT};
    if (attenuation == Attenuation::none) return {{T(1.0f), T(1.0f), T(1.0f), T(0.0f)}, offset, gammaT};

    // One pass is 2 cos γ_t / cos θ_t long.
    const T opticalDepth = gammaT.cos * (2.0f * fiber.sigma * sqrt(1.0f + fiber.contrast) * inverseEtaCosThetaT);
    const T transmittance = exp(-opticalDepth);
    const T bounce = f * transmittance;
    const T tt = sqr(t) * transmittance;
    const T escaped = t - f * expm1(-opticalDepth);  // 1 − bounce, which grazing light would round to zero
    return {{f, tt, tt * bounce, tt * sqr(bounce) / escaped}, offset, gammaT};
}

/// The far field is ½ ∫ dh from −1 to 1. Every integrand here is even in h, so its panels cover h ≥ 0.
///
/// The variable is γ, in which the integrand is smooth. It is counted from the fiber's edge, because an index near 1
/// puts all reflection into a layer there, √(η² − 1) thick.
template <class T, class Visit>
KERATO_HD void forEachPanelAcross(const Fiber<T>& fiber, const T& panelWidth, Visit visit) {
    forEachPanel(T(pi / 2), max(sqrt(fiber.contrast), T(1e-4)), panelWidth, visit);
}

template <class T>
struct WeightedOffset {
    Offset<T> offset;
    T weight;
};

template <class T>
KERATO_HD WeightedOffset<T> offsetAt(const QuadraturePanel<T>& panel, int node) {
    const T fromEdge = panel.position(node);
    const auto [cosGamma, sinGamma] = angleOf(fromEdge);
    return {{T(pi / 2) - fromEdge, {sinGamma, cosGamma}}, panel.weight(node) * cosGamma};
}

/// Calls visit(path, weight) at every node of the far field.
template <class T, class Visit>
KERATO_HD void forEachPath(const Fiber<T>& fiber, Attenuation attenuation, const T& panelWidth, Visit visit) {
    forEachPanelAcross(fiber, panelWidth, [&](const QuadraturePanel<T>& panel) {
        KERATO_NO_UNROLL
        for (int node = 0; node < nodesPerPanel; ++node) {
            const auto [offset, weight] = offsetAt(panel, node);
            visit(trace(fiber, offset, attenuation), weight);
        }
    });
}

}  // namespace kerato::hair
