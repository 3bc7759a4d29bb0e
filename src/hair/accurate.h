// A closed form of hair.chiang at η = 1.55, for when a pixel can afford about 300 operations.
//
// Each lobe is M N e^(−σ L). M is the true one, with a cheap Bessel function. The other constants shape N
// and the path L, from the refraction 1/η′ and the deviation w that the exact model has.
#pragma once

#include "hair/longitudinal.h"
#include "hair/roughness.h"
#include "hair/shading.h"

namespace kerato::hair {

struct Accurate {
    template <class T>
    struct Constants {
        struct {
            T lift, reach;  ///< see besselSpread()
        } bessel;
        T halfBlur;  ///< the w² at which `blur` is ½
        struct {
            T contrast, lift, liftRough;            ///< how blur draws cos²(φ/2) away from 0 and 1
            T peak, peakBlur;                       ///< the logarithm of the Fresnel term at grazing incidence
            T view, viewBlur, viewCurve;            ///< its fall with cos θ_o
            std::array<T, 2> fall;                  ///< its fall with the cosine of incidence, by facing
            std::array<T, 2> baseView, baseFacing;  ///< the reflectance that is left near normal incidence, by blur
        } r;
        struct {
            T spread, focus;                         ///< the deviation of the core for smooth hair
            std::array<T, 2> roughness;              ///< what w and w² add to its variance
            T edge, edgeFocus, edgeRough, edgeBlur;  ///< the cos²(φ/2) at which the light ends
            T trim, trimFocus, trimEdge;             ///< how much the edge concentrates the lobe
            std::array<T, 3> share;                  ///< the mean of (1 − f)², over 1/η′ and by 1/η′
        } tt;
        struct {
            T spread, focus;                ///< the deviation for smooth hair, which is zero at the caustic
            T variance, roughness;          ///< the least variance, and what w² adds
            T tail;                         ///< how much faster the lobe falls behind the fiber
            T share, grazing, grazingFall;  ///< the mean of (1 − f)² f, over 1/η′
        } trt;
        struct {
            T ratio, ratioFall;  ///< the logarithm of its light over TRT's
        } residual;
        struct {
            T side, blur, front;  ///< the mean h² / 2 of rays that leave sideways, of blurred ones, and of TRT
        } path;
    };

    template <class T>
    struct Material {
        T sigma, betaM, betaN, tilt;
    };

    /// M_p, but for the light.
    template <class T>
    struct Cone {
        Angle<T> view;               ///< θ_o + k_p tilt
        T sharpness, halfSharpness;  ///< 1 / v and 1 / 2v
    };

    /// What does not change from light to light.
    template <class T>
    struct Prepared {
        T sigma;
        Lobes<Cone<T>> cones;
        struct {
            T contrast, lift, peak, cosView, base, baseSlope, gain;
        } r;
        struct {
            T concentration, inverseEdge, gain;
        } tt;
        struct {
            T concentration, gain;
        } trt;
        struct {
            T logRatio, gain;
        } residual;
        struct {
            T diameter, shortening, side, blur;
        } path;
    };

    template <class T>
    KERATO_HD static Prepared<T> prepare(const Material<T>& material, const Angle<T>& thetaO, const Angle<T>& thetaN,
                                         const Constants<T>& c) {
        const T cosN = thetaN.cos;
        // Snell's law gives 1 / (η cos θ_t), and from it a = 1/η′: 0 along the fiber, and 0.645 across it.
        const T secant = named("refracted_secant", inverseSqrt(T(1.55 * 1.55 - 1) + sqr(cosN)));
        const T a = named("inverse_eta_prime", cosN * secant);
        const T a2 = named("inverse_eta_prime2", sqr(a));
        const T w = azimuthalDeviationOf(material.betaN);
        const T w2 = named("azimuthal_variance", sqr(w));
        const T blur = named("blur", w2 / (c.halfBlur + w2));  // from 0 for smooth hair to 1
        const T blur2 = named("blur2", sqr(blur));

        // TT is a core whose variance is that of the refracted fan plus that of roughness, cut off at the last ray.
        const T core = named("concentration_tt", 1.0f / (sqr(named("fan_tt", c.tt.spread - c.tt.focus * a)) +
                                                         c.tt.roughness[0] * w + c.tt.roughness[1] * w2));
        const T inverseEdge = named(
            "inverse_edge_tt", 1.0f / (c.tt.edge + c.tt.edgeRough * w2 + a * (c.tt.edgeBlur * blur2 - c.tt.edgeFocus)));
        const T trim = inverseEdge * abs(a * (c.tt.trim - c.tt.trimFocus * a) + c.tt.trimEdge * inverseEdge);
        const T shareTT = a * saturate(polynomial(c.tt.share, a));

        // TRT's fan closes to a caustic near η′ = 2, and opens again toward grazing views.
        const T glint = named("concentration_trt", 1.0f / (sqr(named("fan_trt", c.trt.spread - c.trt.focus * a2)) +
                                                           (c.trt.variance + c.trt.roughness * w2)));
        const T grazing = named("grazing_trt", c.trt.grazing - c.trt.grazingFall * a);
        const T shareTRT = a * (c.trt.share + sqr(sqr(grazing)));

        // Both are von Mises lobes in φ, which the Bessel function normalizes at any width.
        const Lobes<Cone<T>> cones = conesOf(material, thetaO);
        const T peakTT = sqrt(besselSpread(named("von_mises_tt", 0.5f * core + trim), "foot_n", c));
        const T peakTRT = sqrt(besselSpread(named("von_mises_trt", 0.5f * glint), "foot_n", c));
        const T gainInside = named("gain_inside", shareTRT * scaleOf(cones[TRT]));

        return {material.sigma,
                cones,
                {named("contrast_r", 1.0f - c.r.contrast * blur),
                 named("lift_r", blur * (c.r.lift + c.r.liftRough * blur2)),
                 named("peak_r", c.r.peak + c.r.peakBlur * blur -
                                     cosN * (c.r.view + blur * (c.r.viewBlur - c.r.viewCurve * cosN))),
                 cosN, named("base_r", cosN * polynomial(c.r.baseView, blur)),
                 named("base_slope_r", polynomial(c.r.baseFacing, blur)), named("gain_r", scaleOf(cones[R]))},
                {core, inverseEdge, named("gain_tt", shareTT * scaleOf(cones[TT]) * peakTT)},
                {glint, named("gain_trt", gainInside * peakTRT)},
                {named("log_ratio_residual", c.residual.ratio - c.residual.ratioFall * a), gainInside},
                {named("diameter", T(2 * 1.55) * secant), a2, named("side_offset", c.path.side * (a - a * blur)),
                 named("blur_offset", c.path.blur * blur)}};
    }

    template <class T>
    KERATO_HD static LobesAndTotal<T> evaluate(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) {
        const T front = sqr(light.phi.cosHalf);
        const T back = named("sin2_half_phi", 1.0f - front);

        // The chord is shorter by 1 − h² / 2η′². Rays that leave straight ahead cross the center, and those that leave
        // sideways pass near the rim. One transmittance serves TT behind the fiber and TRT in front of it.
        const T offset = saturate(front * (c.path.front + hair.path.side * back) + hair.path.blur);
        const T path = named("path", hair.path.diameter * (1.0f - hair.path.shortening * offset));
        const T once = named("transmittance", exp(-(hair.sigma * path)));
        const T twice = named("transmittance2", sqr(once));

        // R is cos(φ/2) times Fresnel at cos θ_o cos(φ/2), with roughness blurring that cosine.
        const T facing = named("facing_r", sqrt(front * hair.r.contrast + hair.r.lift));
        const T fresnel = named("fresnel_r", exp(hair.r.peak - hair.r.cosView * facing * polynomial(c.r.fall, facing)) +
                                                 saturate(hair.r.base + hair.r.baseSlope * facing));

        const T edge = named("edge_tt", front * hair.tt.inverseEdge);
        const T logTT = -(front * hair.tt.concentration) - sqr(edge) * edge;
        const T logTRT = -(back * hair.trt.concentration * (1.0f + c.trt.tail * sqr(back)));

        // M as longitudinal() has it, times e^logN, for one exponential. The cone's scale is left to the gain.
        const auto lobe = [&](Lobe p, const T& logN) {
            const Cone<T>& cone = hair.cones[p];
            const T x = named("bessel", light.theta.cos * cone.view.cos * cone.sharpness);
            return exp(logN - squaredChord(light.theta, cone.view) * cone.halfSharpness) *
                   inverseSqrt(besselSpread(x, "foot_m", c));
        };
        return withTotal<T>(
            {lobe(R, T(0.0f)) * hair.r.gain * facing * fresnel,
             named("white", lobe(TT, named("log_n", logTT)) * hair.tt.gain) * once,
             named("white", lobe(TRT, named("log_n", logTRT)) * hair.trt.gain) * twice,
             named("white", lobe(Residual, hair.residual.logRatio) * hair.residual.gain) * (twice * once)});
    }

  private:
    /// 1 / (2π (I₀(x) e^(−x))²): a line of slope 1, with a parabola that lifts its foot to 1/2π.
    template <class T>
    KERATO_HD static T besselSpread(const T& x, const char* foot, const Constants<T>& c) {
        return x - (sqr(c.bessel.lift) - T(0.5 / pi)) + sqr(named(foot, saturate(c.bessel.lift - c.bessel.reach * x)));
    }

    /// M's 1 / (v (1 − e^(−2/v))). A fourth power gives it the true value and slope for a lobe that fills the sphere.
    template <class T>
    KERATO_HD static T scaleOf(const Cone<T>& cone) {
        constexpr double fourthRootOfHalf = 0.8408964152537145;
        return cone.sharpness +
               sqr(sqr(named("breadth", saturate(T(fourthRootOfHalf) - T(fourthRootOfHalf / 4) * cone.sharpness))));
    }

    template <class T>
    KERATO_HD static Lobes<Cone<T>> conesOf(const Material<T>& material, const Angle<T>& thetaO) {
        // Two terms of each series are enough for a tilt of 15°.
        const T square = named("tilt2", sqr(material.tilt));
        const Lobes<Angle<T>> views =
            tiltedViews(thetaO, {material.tilt * (1.0f - T(1.0 / 6) * square), 1.0f - 0.5f * square});
        const auto cone = [&](Lobe p, const T& sharpness, const T& half) {
            return Cone<T>{coneOf(views[p]), sharpness, half};
        };
        const T r = named("sharpness_r", 1.0f / sqr(longitudinalDeviationOf(material.betaM)));
        const T trt = named("sharpness_trt", 0.25f * r), halfTRT = named("half_sharpness_trt", 0.5f * trt);
        return {cone(R, r, named("half_sharpness_r", 0.5f * r)),
                cone(TT, named("sharpness_tt", 4.0f * r), named("half_sharpness_tt", 2.0f * r)),
                cone(TRT, trt, halfTRT), cone(Residual, trt, halfTRT)};
    }
};

}  // namespace kerato::hair
