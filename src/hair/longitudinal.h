// M: how roughness and the tilt of the cuticle spread light along the fiber.
#pragma once

#include "hair/frame.h"
#include "optics/bessel.h"

namespace kerato::hair {

/// The tilt can carry θ past 90°, where its cone is that of its reflection.
template <class T>
KERATO_HD Angle<T> coneOf(const Angle<T>& theta) {
    return {named("sin_cone", theta.sin), named("cos_cone", abs(theta.cos))};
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
    const Angle<T> cone = coneOf(theta);
    const T falloff = exp(-0.5f * squaredChord(thetaI, cone) * sharpness);
    return falloff * named("bessel", scaledBesselI0(thetaI.cos * cone.cos * sharpness)) * sharpness /
           named("mass", -expm1(-2.0f * sharpness));
}

/// k_p: how many tilts each lobe is turned by.
KERATO_HD constexpr float tiltsOf(int lobe) {
    return std::array<float, lobeCount>{2, -1, -4, 0}[lobe];
}

/// θ_o + k_p tilt, by adding angles.
template <class T>
KERATO_HD Lobes<Angle<T>> tiltedViews(const Angle<T>& thetaO, const Angle<T>& tilt) {
    const auto twiceOf = [](const Angle<T>& angle, const char* sine, const char* cosine) {
        const T twoSines = angle.sin + angle.sin;
        return Angle<T>{named(sine, twoSines * angle.cos), named(cosine, 1.0f - twoSines * angle.sin)};
    };
    const Angle<T> once{named("sin_tilt", tilt.sin), named("cos_tilt", tilt.cos)};
    const Angle<T> twice = twiceOf(once, "sin_2_tilts", "cos_2_tilts");
    return {thetaO + twice, thetaO - once, thetaO - twiceOf(twice, "sin_4_tilts", "cos_4_tilts"), thetaO};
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
