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

/// k_p: how many tilts each lobe is turned by.
KERATO_HD constexpr float tiltsOf(int lobe) {
    return std::array<float, lobeCount>{2, -1, -4, 0}[lobe];
}

/// θ_o + k_p tilt, by adding angles.
template <class T>
KERATO_HD Lobes<Angle<T>> tiltedViews(const Angle<T>& thetaO, const Angle<T>& tilt) {
    const Angle<T> twoTilts = tilt + tilt;
    return {thetaO + twoTilts, thetaO - tilt, thetaO - twoTilts - twoTilts, thetaO};
}

/// M_p for each lobe, with its tint.
struct Longitudinal {
    template <class T>
    struct Arguments {
        Angle<T> thetaI, thetaO, tilt;
        ByLobe<T> variance, tint;
    };

    template <class T>
    KERATO_HD Lobes<T> operator()(const Arguments<T>& x) const {
        const Lobes<Angle<T>> views = tiltedViews(x.thetaO, x.tilt);
        const auto lobe = [&](Lobe p) {
            return x.tint[ownerOf(p)] * longitudinal(x.thetaI, views[p], x.variance[ownerOf(p)]);
        };
        return {lobe(R), lobe(TT), lobe(TRT), lobe(Residual)};
    }
};

}  // namespace kerato::hair
