// M: how roughness and the tilt of the cuticle spread light along the fiber.
#pragma once

#include "hair/frame.h"
#include "optics/bessel.h"

namespace kerato::hair {

/// The energy-conserving M of d'Eon et al. 2011, centered on θ_i = −θ:
///
///     exp(−sin θ_i sin θ / v) I₀(|cos θ_i cos θ| / v) / (2 v sinh(1/v))
///
/// That overflows for smooth hair. With the exponentials gathered, what is left in the exponent is the squared chord
/// from the light to the lobe's center, which a float holds precisely even when v is tiny.
template <class T>
KERATO_HD T longitudinal(const Angle<T>& thetaI, const Angle<T>& theta, const T& variance) {
    const T sharpness = 1.0f / variance;
    const T cosTheta = abs(theta.cos);  // The tilt can carry θ past 90°.
    const T squaredChord = sqr(thetaI.sin + theta.sin) + sqr(thetaI.cos - cosTheta);
    return exp(-0.5f * squaredChord * sharpness) * scaledBesselI0(thetaI.cos * cosTheta * sharpness) * sharpness /
           -expm1(-2.0f * sharpness);
}

/// M_p for each lobe.
struct Longitudinal {
    template <class T>
    struct Arguments {
        Angle<T> thetaI, thetaO, tilt;
        T variance;
    };

    template <class T>
    KERATO_HD Lobes<T> operator()(const Arguments<T>& x) const {
        const Angle<T> twoTilts = x.tilt + x.tilt;
        return {longitudinal(x.thetaI, x.thetaO + twoTilts, x.variance),
                longitudinal(x.thetaI, x.thetaO - x.tilt, 0.25f * x.variance),
                longitudinal(x.thetaI, x.thetaO - twoTilts - twoTilts, 4.0f * x.variance),
                longitudinal(x.thetaI, x.thetaO, 4.0f * x.variance)};
    }
};

}  // namespace kerato::hair
