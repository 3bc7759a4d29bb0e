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
        T tilt;              ///< in radians
    };

    template <class T>
    struct Prepared {
        Material<T> material;
        Angle<T> thetaO;
        T inverseRoughnessSquared;
        ByLobe<T> center;  ///< the −sin θ_i at which each lobe peaks
    };

    template <class T>
    KERATO_HD static Prepared<T> prepare(const Material<T>& material, const Angle<T>& thetaO, const Constants<T>& c) {
        const auto center = [&](Lobe p) { return thetaO.sin - shiftOf(p, material, c); };
        return {material,
                thetaO,
                named("inverse_deviation", 1.0f / material.roughnessSquared),
                {named("center_r", center(R)), named("center_tt", center(TT)), named("center_trt", center(TRT))}};
    }

    template <class T>
    KERATO_HD LobesAndTotal<T> evaluate(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) const {
        return withTotal<T>(
            {reflected(hair, light, c), transmitted(hair, light, c), reflectedInside(hair, light, c), T(0.0f)});
    }

  private:
    template <class T>
    KERATO_HD static T shiftOf(Lobe p, const Material<T>& material, const Constants<T>& c) {
        return c.shift[p] * T(90 / pi) * material.tilt;
    }

    /// A Gaussian as a height and an exponent, so that a lobe takes one exponential for M, N and the tint together.
    template <class T>
    struct Gaussian {
        T height, exponent;
    };

    template <class T>
    KERATO_HD static Gaussian<T> gaussianLobe(Lobe p, const Prepared<T>& hair, const Light<T>& light,
                                              const Constants<T>& c) {
        const T offCone = named("off_cone", (light.theta.sin + hair.center[p]) * hair.inverseRoughnessSquared);
        return {T(std::numbers::inv_sqrtpi / std::numbers::sqrt2) / c.width[p], -0.5f / sqr(c.width[p]) * sqr(offCone)};
    }

    template <class T>
    KERATO_HD T highlightOf(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) const {
        if (highlight == Highlight::exact) {
            const Angle<T> center = hair.thetaO - angleOf(named("shift", shiftOf(R, hair.material, c)));
            return longitudinal(light.theta, center, sqr(c.width[R] * hair.material.roughnessSquared));
        }
        const Gaussian<T> m = gaussianLobe(R, hair, light, c);
        return m.height * (hair.inverseRoughnessSquared * exp(m.exponent));
    }

    template <class T>
    KERATO_HD T reflected(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) const {
        const T behind = saturate(1.0f - 2.0f * sqr(light.cosHalfway));  // −V·L
        const T backlight = named("backlight", 1.0f + (c.backlit - 1.0f) * behind);
        return c.gainR * highlightOf(hair, light, c) * light.phi.cosHalf *
               named("fresnel_r", fresnelSchlick(light.cosHalfway, c.f0)) * backlight;
    }

    /// M N C^power (1 − f)², where logN is the logarithm of N.
    template <class T>
    KERATO_HD static T tintedLobe(Lobe p, const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c,
                                  const T& logN, const T& power, const T& fresnel) {
        const Gaussian<T> m = gaussianLobe(p, hair, light, c);
        const T exponent = named("exponent", m.exponent + (logN + log(m.height)));
        return named("gain", hair.inverseRoughnessSquared * fresnel) *
               exp(exponent - hair.material.sigma * named("path", 4.0f * power / light.cosThetaD));
    }

    template <class T>
    KERATO_HD static T transmitted(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) {
        const T a = named("inverse_eta_prime", 1.0f / karisEtaPrime(light.cosThetaD, c.etaPrime));
        const T h = named("h", karisOffset(light.phi, a, c.offset));
        const T f = named("fresnel_tt", fresnelSchlick(light.cosThetaD * safeSqrt(1.0f - sqr(h)), c.f0));
        return tintedLobe(TT, hair, light, c, karisLogDistribution(light.phi.cos, c.distributionTT),
                          c.pathTT * safeSqrt(1.0f - sqr(named("h_inside", h * a))), sqr(1.0f - f));
    }

    template <class T>
    KERATO_HD static T reflectedInside(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) {
        const T f = named("fresnel_trt", fresnelSchlick(c.cosineTRT * light.cosThetaD, c.f0));
        return tintedLobe(TRT, hair, light, c, karisLogDistribution(light.phi.cos, c.distributionTRT), c.pathTRT,
                          sqr(1.0f - f) * f);
    }
};

}  // namespace kerato::hair
