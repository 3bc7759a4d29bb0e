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
    T gamma, sinGamma, cosGamma;
};

/// With `none` every lobe carries all the light, which leaves only its distribution over φ.
enum class Attenuation : unsigned char { physical, none };

template <class T>
struct Path {
    Lobes<T> attenuation;        ///< A_p
    std::array<T, 3> deflection; ///< Φ_p − pπ, which is odd in h
};

template <class T>
KERATO_HD Path<T> trace(const Fiber<T>& fiber, const Offset<T>& offset, Attenuation attenuation) {
    const auto [f, t, etaCosRefracted] = fresnelEntering(fiber.cosTheta * offset.cosGamma, fiber.contrast);
    const T gammaT = atan(offset.sinGamma * fiber.cosTheta / etaCosRefracted);  // asin(h / η′)
    const std::array<T, 3> deflection{-2.0f * offset.gamma, 2.0f * (gammaT - offset.gamma),
                                      4.0f * gammaT - 2.0f * offset.gamma};
    if (attenuation == Attenuation::none) return {{T(1.0f), T(1.0f), T(1.0f), T(0.0f)}, deflection};

    // One pass is 2 cos γ_t / cos θ_t long.
    const T opticalDepth =
        etaCosRefracted * (2.0f * fiber.sigma * sqrt(1.0f + fiber.contrast) / (fiber.contrast + sqr(fiber.cosTheta)));
    const T transmittance = exp(-opticalDepth);
    const T bounce = f * transmittance;
    const T tt = sqr(t) * transmittance;
    const T escaped = t - f * expm1(-opticalDepth);  // 1 − bounce, which grazing light would round to zero
    return {{f, tt, tt * bounce, tt * sqr(bounce) / escaped}, deflection};
}

/// The far field, ½ ∫ dh from −1 to 1, for an integrand that is even in h: calls visit(path, weight) on h ≥ 0.
///
/// The variable is γ, in which the integrand is smooth. It is counted from the fiber's edge, because an index near 1
/// puts all reflection into a layer there, √(η² − 1) thick.
template <class T, class Visit>
KERATO_HD void forEachPath(const Fiber<T>& fiber, Attenuation attenuation, const T& panelWidth, Visit visit) {
    const T edgeLayer = max(sqrt(fiber.contrast), T(1e-4));
    forEachNode(T(pi / 2), edgeLayer, panelWidth, [&](const T& fromEdge, const T& weight) {
        const auto [cosGamma, sinGamma] = angleOf(fromEdge);
        visit(trace(fiber, {T(pi / 2) - fromEdge, sinGamma, cosGamma}, attenuation), weight * cosGamma);
    });
}

}  // namespace kerato::hair
