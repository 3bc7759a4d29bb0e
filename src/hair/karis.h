// Karis 2016, "Physically Based Hair Shading in Unreal", with its numbers as named constants.
#pragma once

#include "hair/karis_parts.h"
#include "hair/longitudinal.h"
#include "optics/fresnel.h"

namespace kerato::hair {

struct Karis {
    /// The longitudinal term of R: Karis's Gaussian in sin θ_i + sin θ_o, or the energy-conserving M.
    enum class Highlight : unsigned char { gaussian, exact };
    Highlight highlight;

    template <class T>
    struct Constants {
        T f0;
        std::array<T, 3> shift;  ///< α_p at a tilt of 2°
        std::array<T, 3> width;  ///< in units of r²
        T gainR, backlit;
        TwoConstants<T> distributionTT;
        T pathTT;
        TwoConstants<T> offset;
        TwoConstants<T> distributionTRT;
        T pathTRT, cosineTRT;
        TwoConstants<T> etaPrime;
    };

    template <class T>
    struct Material {
        T sigma;             ///< the base color C is exp(−4σ)
        T roughnessSquared;  ///< r², which is √v
        T tilt;              ///< in units of 2°
    };

    /// What does not change from light to light.
    template <class T>
    struct Prepared {
        Angle<T> thetaO;
        T logColor;
        std::array<T, 3> shift, inverseWidth;
    };

    template <class T>
    KERATO_HD static Prepared<T> prepare(const Material<T>& material, const Angle<T>& thetaO, const Constants<T>& c) {
        const auto shift = [&](Lobe p) { return c.shift[p] * material.tilt; };
        const auto inverseWidth = [&](Lobe p) { return 1.0f / (c.width[p] * material.roughnessSquared); };
        return {thetaO,
                named("logColor", -4.0f * material.sigma),
                {shift(R), shift(TT), shift(TRT)},
                {inverseWidth(R), inverseWidth(TT), inverseWidth(TRT)}};
    }

    template <class T>
    KERATO_HD Lobes<T> evaluate(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) const {
        return {reflected(hair, light, c), transmitted(hair, light, c), reflectedInside(hair, light, c), T(0.0f)};
    }

    template <class T>
    struct Arguments {
        Material<T> material;
        Angle<T> thetaI, thetaO;
        Azimuth<T> phi;
    };

    template <class T>
    KERATO_HD LobesAndTotal<T> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        return withTotal(evaluate(prepare(x.material, x.thetaO, c), lightFromAngles(x.thetaI, x.thetaO, x.phi), c));
    }

  private:
    template <class T>
    KERATO_HD static T gaussianLobe(Lobe p, const Prepared<T>& hair, const Light<T>& light) {
        return gaussian(light.theta.sin + hair.thetaO.sin - hair.shift[p], hair.inverseWidth[p]);
    }

    template <class T>
    KERATO_HD static T exactHighlight(const Prepared<T>& hair, const Light<T>& light) {
        return longitudinal(light.theta, hair.thetaO - angleOf(hair.shift[R]), 1.0f / sqr(hair.inverseWidth[R]));
    }

    template <class T>
    KERATO_HD T reflected(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) const {
        const T m =
            named("mR", highlight == Highlight::exact ? exactHighlight(hair, light) : gaussianLobe(R, hair, light));
        const T behind = saturate(1.0f - 2.0f * sqr(light.cosHalfway));  // −V·L
        const T backlight = named("backlight", 1.0f + (c.backlit - 1.0f) * behind);
        return m * (c.gainR * light.phi.cosHalf) * named("fresnelR", fresnelSchlick(light.cosHalfway, c.f0)) *
               backlight;
    }

    template <class T>
    KERATO_HD static T transmitted(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) {
        const T a = named("inverseEtaPrime", 1.0f / karisEtaPrime(light.cosThetaD, c.etaPrime));
        const T h = named("h", karisOffset(light.phi, a, c.offset));
        const T f = named("fresnelTT", fresnelSchlick(light.cosThetaD * safeSqrt(1.0f - sqr(h)), c.f0));
        const T tint = named("tintTT", exp(hair.logColor * (c.pathTT * safeSqrt(1.0f - sqr(h * a)) / light.cosThetaD)));
        const T m = named("mTT", gaussianLobe(TT, hair, light));
        return m * named("dTT", karisDistribution(light.phi.cos, c.distributionTT)) * tint * sqr(1.0f - f);
    }

    template <class T>
    KERATO_HD static T reflectedInside(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) {
        const T f = named("fresnelTRT", fresnelSchlick(c.cosineTRT * light.cosThetaD, c.f0));
        const T tint = named("tintTRT", exp(hair.logColor * (c.pathTRT / light.cosThetaD)));
        const T m = named("mTRT", gaussianLobe(TRT, hair, light));
        return m * named("dTRT", karisDistribution(light.phi.cos, c.distributionTRT)) * tint * (sqr(1.0f - f) * f);
    }
};

}  // namespace kerato::hair
