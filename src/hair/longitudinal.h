// M: how roughness and the tilt of the cuticle spread light along the fiber.
#pragma once

#include "hair/frame.h"
#include "optics/bessel.h"

namespace kerato::hair {

/// From the light to the center of a lobe at θ_i = −θ, on the unit circle.
template <class T>
KERATO_HD T squaredChord(const Angle<T>& thetaI, const Angle<T>& theta) {
    return sqr(named("chord_along", thetaI.sin + theta.sin)) + sqr(named("chord_across", thetaI.cos - theta.cos));
}

/// The energy-conserving M of d'Eon et al. 2011, centered on θ_i = −θ:
///
///     exp(−sin θ_i sin θ / v) I₀(|cos θ_i cos θ| / v) / (2 v sinh(1/v))
///
/// That overflows for smooth hair. With the exponentials gathered, what is left in the exponent is the squared chord
/// from the light to the lobe's center, which a float holds precisely even when v is tiny.
template <class T>
KERATO_HD T longitudinal(const Angle<T>& thetaI, const Angle<T>& theta, const T& variance) {
    const T sharpness = named("sharpness", 1.0f / variance);
    const T cosTheta = named("cos_theta", abs(theta.cos));  // The tilt can carry θ past 90°.
    const T falloff = exp(-0.5f * squaredChord(thetaI, {named("sin_theta", theta.sin), cosTheta}) * sharpness);
    return falloff * named("bessel", scaledBesselI0(thetaI.cos * cosTheta * sharpness)) * sharpness /
           named("mass", -expm1(-2.0f * sharpness));
}

/// k_p: how many tilts each lobe is turned by.
KERATO_HD constexpr float tiltsOf(int lobe) {
    return std::array<float, lobeCount>{2, -1, -4, 0}[lobe];
}

/// θ_o + k_p tilt, by adding angles.
template <class T>
KERATO_HD Lobes<Angle<T>> tiltedViews(const Angle<T>& thetaO, const Angle<T>& tilt) {
    const auto called = [](const char* sine, const char* cosine, const Angle<T>& angle) {
        return Angle<T>{named(sine, angle.sin), named(cosine, angle.cos)};
    };
    const Angle<T> once = called("sin_tilt", "cos_tilt", tilt), twice = called("sin_2_tilt", "cos_2_tilt", once + once);
    return {thetaO + twice, thetaO - once, thetaO - called("sin_4_tilt", "cos_4_tilt", twice + twice), thetaO};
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
