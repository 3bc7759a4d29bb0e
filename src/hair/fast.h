// A closed form of hair.chiang at η = 1.55, for when a pixel can afford about 150 operations.
//
// Each lobe is M N e^(−σ L), with M and N under one exponential where they can be. There is no residual.
#pragma once

#include "hair/roughness.h"
#include "hair/shading.h"

namespace kerato::hair {

struct Fast {
    template <class T>
    struct Constants {
        struct {
            T foot, bend;  ///< of the two lines that stand for 1 / (2π (I₀(x) e^(−x))²)
        } bessel;
        struct {
            T lift;                   ///< what β_n² adds to cos²(φ/2)
            T grazing, grazingRough;  ///< the eighth root of the Fresnel term at grazing incidence
            T fall, fallRough;        ///< its fall with the cosine of incidence
            T base;                   ///< the reflectance at normal incidence
        } r;
        struct {
            T peak, peakView;             ///< log (N / cos θ_o) straight ahead, for rough hair
            std::array<T, 2> peakSmooth;  ///< what smoothness adds, by cos θ_o
            std::array<T, 2> fall;        ///< its fall with cos²(φ/2), by smoothness
            T focus;                      ///< the further fall that refraction gives smooth hair
            T edge;                       ///< the fall with cos⁶(φ/2), where the rays end
        } tt;
        struct {
            T spread, focus;   ///< the deviation in φ for smooth hair, which is zero at the caustic
            T roughness;       ///< what β_n² adds to the variance
            T peak, peakView;  ///< the logarithm of its strength
        } trt;
        struct {
            T grazing, view;  ///< L for a view along the fiber, and how much cos θ_o shortens it
        } path;
    };

    template <class T>
    struct Material {
        T sigma, betaM, betaN, tilt;
    };

    /// What does not change from light to light.
    template <class T>
    struct Prepared {
        T transmittance;  ///< of one pass
        Angle<T> thetaO;
        T tilt, twoTilts;
        T width, width2, sharpness;  ///< √(2π v), its square, and 1 / v
        T roughness, smoothness;     ///< β_n², and 1 less that
        struct {
            T grazing, fall;
        } r;
        struct {
            T sharpness, peak, gain, focus;
        } tt;
        struct {
            T variance, peak;
        } trt;
    };

    template <class T>
    KERATO_HD static Prepared<T> prepare(const Material<T>& material, const Angle<T>& thetaO, const Angle<T>& thetaN,
                                         const Constants<T>& c) {
        const T cosN = thetaN.cos;
        // The exact deviation has a term in β_m²⁰ too, which is felt only above 0.8.
        const T width = named(
            "width", material.betaM * (T(deviationSlope * sqrtTwoPi) + T(deviationCurve * sqrtTwoPi) * material.betaM));
        const T width2 = named("width2", sqr(width));
        const T sharpness = named("sharpness", T(2 * pi) / width2);
        const T sharpnessTT = named("sharpness_tt", 4.0f * sharpness);
        const T roughness = named("roughness", sqr(material.betaN));
        const T smoothness = named("smoothness", 1.0f - roughness);
        const T blur = named("blur_r", roughness * cosN);

        const T squareN = named("cos2_view", 1.0f - sqr(thetaN.sin));
        // TRT's fan closes to a caustic near η′ = 2, and opens again toward grazing views. Its variance has a floor.
        const T fan = named("fan_trt", c.trt.spread - c.trt.focus * cosN);
        const T path = named("path", c.path.grazing - c.path.view * cosN);
        return {named("transmittance", exp(-(material.sigma * path))),
                thetaO,
                material.tilt,
                named("two_tilts", material.tilt + material.tilt),
                width,
                width2,
                sharpness,
                roughness,
                smoothness,
                {named("grazing_r", c.r.grazing - c.r.grazingRough * blur),
                 named("fall_r", cosN * (c.r.fall - c.r.fallRough * blur))},
                {sharpnessTT,
                 named("peak_tt", c.tt.peak - c.tt.peakView * cosN + smoothness * polynomial(c.tt.peakSmooth, cosN)),
                 named("gain_tt", sharpnessTT * cosN),  // A grazing view reflects, and lets no light in.
                 named("focus_tt", c.tt.focus * cosN)},
                {named("variance_trt", sqr(fan) + (T(0.002) + c.trt.roughness * roughness)),
                 named("peak_trt", c.trt.peak - c.trt.peakView * squareN)}};
    }

    template <class T>
    KERATO_HD static LobesAndTotal<T> evaluate(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) {
        const Cone<T> cone = coneOf(hair, light.theta);
        const T front = sqr(light.phi.cosHalf);
        return withTotal<T>(
            {reflected(hair, cone, front, c), named("white_tt", transmitted(hair, cone, front, c)) * hair.transmittance,
             named("white_trt", reflectedInside(hair, cone, front)) * named("transmittance2", sqr(hair.transmittance)),
             T(0.0f)});
    }

  private:
    static constexpr double sqrtTwoPi = std::numbers::sqrt2 / std::numbers::inv_sqrtpi;

    /// The light against the mirror cone, with α = θ_i + θ_o. For a shift of k tilts, M's exponent is
    /// −(1 − cos(α + k tilt)) / v, and 1 − cos(α + k tilt) ≈ versine + k tilt (sine + ¼ k curve). That is a perfect
    /// square, so it is never negative, and abs() guards it from rounding for free.
    template <class T>
    struct Cone {
        T versine, sine, curve;  ///< 1 − cos α, sin α and tilt (1 + cos α)
        T sines, sinesTurn;      ///< the parts of `versine` and `sine` that have no cos θ_i
        ByLobe<T> ring;          ///< cos θ_i cos(θ_o + k_p tilt), to first order in the tilt
    };

    template <class T>
    KERATO_HD static Cone<T> coneOf(const Prepared<T>& hair, const Angle<T>& thetaI) {
        const T cosines = named("cosines", thetaI.cos * hair.thetaO.cos);
        const T cosinesTurn = named("cosines_turn", thetaI.cos * hair.thetaO.sin);
        const T sines = named("sines", 1.0f + thetaI.sin * hair.thetaO.sin);
        const T sinesTurn = named("sines_turn", thetaI.sin * hair.thetaO.cos);
        const T versine = named("versine", sines - cosines);
        const T ringR = named("ring_r", cosines - hair.twoTilts * cosinesTurn);
        const T ringTT = named("ring_tt", cosines + hair.tilt * cosinesTurn);
        const T sine = named("sine", sinesTurn + cosinesTurn);
        const T curve = named("curve", hair.twoTilts - hair.tilt * versine);
        return {versine, sine, curve, sines, sinesTurn, {abs(ringR), abs(ringTT), abs(2.0f * ringTT - ringR)}};
    }

    /// √(2π) I₀(x) e^(−x), from x + foot. Its inverse square is close to two lines, which saturate() joins for free.
    template <class T>
    KERATO_HD static T scaledBessel(const T& raised, const Constants<T>& c) {
        return inverseSqrt(raised - c.bessel.bend * saturate(raised));
    }

    /// N is cos(φ/2) times Fresnel at cos θ_o cos(φ/2), with roughness blurring that cosine. R is the lobe that is
    /// seen at grazing views, so its exponent takes the Bessel function's argument, and follows the tilt past 90°.
    /// The factor e^foot that this leaves is part of the Fresnel constants.
    template <class T>
    KERATO_HD static T reflected(const Prepared<T>& hair, const Cone<T>& cone, const T& front, const Constants<T>& c) {
        const T x = named("bessel_r", cone.ring[R] * hair.sharpness + c.bessel.foot);
        const T sines = cone.sines + hair.twoTilts * (cone.sinesTurn + 0.5f * cone.curve);
        const T m = named("m_r", exp(x - hair.sharpness * abs(sines)) * scaledBessel(x, c) * hair.sharpness);
        const T facing = named("facing_r", sqrt(front + named("lift_r", c.r.lift * hair.roughness)));
        const T root = named("eighth_root", hair.r.grazing - hair.r.fall * facing);
        const T fresnel = named("fresnel_r", c.r.base + sqr(named("square_root", sqr(sqr(root)))));
        return m * facing * fresnel;
    }

    /// log N is a line in cos²(φ/2), and a cube cuts it off where the refracted rays end. Roughness flattens both.
    template <class T>
    KERATO_HD static T transmitted(const Prepared<T>& hair, const Cone<T>& cone, const T& front,
                                   const Constants<T>& c) {
        const T offCone = cone.versine - hair.tilt * (cone.sine - 0.25f * cone.curve);
        const T refracted = hair.tt.focus + c.tt.edge * sqr(front);
        const T fall = named("fall_tt", c.tt.fall[0] + hair.smoothness * (c.tt.fall[1] + hair.smoothness * refracted));
        const T x = named("bessel_tt", cone.ring[TT] * hair.tt.sharpness + c.bessel.foot);
        return exp(hair.tt.peak - front * fall - hair.tt.sharpness * abs(offCone)) * scaledBessel(x, c) * hair.tt.gain;
    }

    /// N is a Gaussian in sin(φ/2), and one root normalizes both it and M. `spread` is 1 / (2 M)² at the peak: it stays
    /// above zero at the poles, and saturates when the lobe fills the sphere.
    template <class T>
    KERATO_HD static T reflectedInside(const Prepared<T>& hair, const Cone<T>& cone, const T& front) {
        const T offCone = 0.25f * cone.versine - hair.tilt * (cone.sine - cone.curve);
        const T spread =
            named("spread_trt", saturate(hair.width2 * (cone.ring[TRT] + named("floor_trt", T(0.1) * hair.width))));
        const T peak = named("height_trt", inverseSqrt(hair.trt.variance * spread));
        return exp(hair.trt.peak - (1.0f - front) * (sqr(peak) * spread) - hair.sharpness * abs(offCone)) * peak;
    }
};

}  // namespace kerato::hair
