// hair.lut: the azimuthal term N from two small volumes, and the longitudinal term M in closed form.
//
// Absorption is left out of the volumes, so they serve every color. One holds N of each lobe for a clear fiber. The
// other holds how far that light has gone inside the fiber, which the shader turns into a transmittance.
#pragma once

#include "hair/longitudinal.h"
#include "hair/roughness.h"
#include "hair/shading.h"

namespace kerato::hair {

struct Lut {
    /// The volumes are over φ, cos θ and β_n.
    static constexpr std::array<unsigned, 3> size{32, 16, 16};
    static constexpr double smoothest = 0.05;  ///< the β_n of the first slice

    /// ½ + ½ (sin(φ/2) − cos(φ/2)) runs from 0 to 1 nearly as evenly as φ does, with no inverse cosine.
    template <class T>
    static T alongPhi(const T& cosHalfPhi) {
        return 0.5f + 0.5f * (sqrt(1.0f - sqr(cosHalfPhi)) - cosHalfPhi);
    }

    /// Its inverse, in degrees.
    static double phiAt(double fraction) { return 90 + 360 / pi * std::asin((2 * fraction - 1) / std::numbers::sqrt2); }

    template <class T>
    static T alongRoughness(const T& betaN) {
        return (betaN - smoothest) / (1 - smoothest);
    }

    /// The paths that leave at one φ differ in length, so what is left of TT is exp(−σ (tt − σ spreadTT)). Past this σ
    /// the parabola is not followed, or it would turn back up.
    static constexpr float deepestSpread = 6;

    template <class T>
    struct Paths {
        T tt, spreadTT, trt, residual;
    };

    template <class T>
    struct Material {
        T sigma, betaM, tilt;
        Lobes<T> clear;
        Paths<T> paths;
    };

    /// exp(−x) I₀(x) is r times a polynomial in r², where r = 1 / √(1 + knee x). That has its limit at both ends.
    template <class T>
    struct Constants {
        T knee;
        std::array<T, 5> polynomial;
    };

    template <class T>
    struct Cone {
        Angle<T> theta;
        T sharpness, height;  ///< 1/v, and 1 / (v (1 − exp(−2/v)))
    };

    template <class T>
    struct Prepared {
        Material<T> material;
        Lobes<Cone<T>> cones;
    };

    template <class T>
    KERATO_HD static Prepared<T> prepare(const Material<T>& material, const Angle<T>& thetaO,
                                         const Constants<T>& /*c*/) {
        const Lobes<Angle<T>> views = tiltedViews(thetaO, angleOf(material.tilt));
        const T sharpness = named("sharpness_r", 1.0f / sqr(longitudinalDeviationOf(material.betaM)));
        const T tailTRT = named("tail_trt", exp(-0.5f * sharpness)), tailR = named("tail_r", sqr(sqr(tailTRT)));
        const auto cone = [&](Lobe p, const T& own, const T& height) { return Cone<T>{coneOf(views[p]), own, height}; };
        const T narrow = named("sharpness_tt", 4.0f * sharpness), wide = named("sharpness_trt", 0.25f * sharpness);
        const T wideHeight = named("height_trt", wide / (1.0f - tailTRT));
        return {material,
                {cone(R, sharpness, named("height_r", sharpness / (1.0f - tailR))),
                 cone(TT, narrow, named("height_tt", narrow / (1.0f - sqr(sqr(tailR))))), cone(TRT, wide, wideHeight),
                 cone(Residual, wide, wideHeight)}};
    }

    template <class T>
    KERATO_HD static LobesAndTotal<T> evaluate(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) {
        const auto lobe = [&](Lobe p, const T& opticalDepth) {
            const Cone<T>& cone = hair.cones[p];
            const T slope = named("slope", c.knee * (cone.theta.cos * cone.sharpness));
            const T r = named("root", inverseSqrt(1.0f + slope * light.theta.cos));
            const T bessel = named("bessel", r * saturate(polynomial(c.polynomial, named("root2", sqr(r)))));
            const T exponent = named("exponent", -0.5f * (cone.sharpness * squaredChord(light.theta, cone.theta)));
            return cone.height * bessel * hair.material.clear[p] * exp(exponent - opticalDepth);
        };
        const auto& [sigma, betaM, tilt, clear, paths] = hair.material;
        const T pathTT =
            named("path_tt", paths.tt - named("shallow_sigma", min(sigma, T(deepestSpread))) * paths.spreadTT);
        return withTotal<T>({lobe(R, T(0.0f)), lobe(TT, sigma * pathTT), lobe(TRT, sigma * paths.trt),
                             lobe(Residual, sigma * paths.residual)});
    }
};

}  // namespace kerato::hair
