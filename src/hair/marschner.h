// Marschner et al. 2003, "Light Scattering from Human Hair Fibers": a smooth fiber's exact paths around it, Gaussians
// along it, and a glint in place of each of TRT's caustics.
#pragma once

#include "hair/path.h"
#include "hair/refraction.h"
#include "optics/distributions.h"

namespace kerato::hair {

/// The paths of lobe p through a smooth fiber. Each h ≥ 0 is named by u = tan(γ/2), which keeps both ends precise.
template <class T>
class SmoothPaths {
  public:
    KERATO_HD SmoothPaths(const Fiber<T>& fiber, Lobe p) : fiber_(fiber), p_(p) {}

    KERATO_HD Path<T> at(const T& u) const {
        const T inverse = 1.0f / (1.0f + sqr(u));
        return trace(fiber_, {2.0f * atan(u), {2.0f * u * inverse, (1.0f - u) * (1.0f + u) * inverse}},
                     Attenuation::physical);
    }

    /// sin((Φ_p − pπ)/2), which rises and falls as Φ_p does.
    KERATO_HD T halfSine(const T& u) const {
        const Path<T> path = at(u);
        const Angle<T> once = path.gammaT - path.offset.gamma;
        return p_ == TT ? once.sin : (once + path.gammaT).sin;
    }

    /// A_p / |2 dΦ_p/dh| on the path between two ends whose halfSine() is `target`, or 0 if there is none.
    /// Φ_p must be monotonic between them. The root is exact, and not that of the paper's cubic.
    KERATO_HD T density(T low, T high, const T& target) const {
        const auto isRising = halfSine(low) < halfSine(high);
        const auto hasRoot = (halfSine(low) - target) * (halfSine(high) - target) <= T(0.0f) && low < high;
        if (!any(hasRoot)) return T(0.0f);
        for (int step = 0; step < (isSinglePrecision<T> ? 24 : 53); ++step) {
            const T middle = 0.5f * (low + high);
            const auto isAbove = (halfSine(middle) < target) == isRising;
            low = select(isAbove, middle, low);
            high = select(isAbove, high, middle);
        }
        return select(hasRoot, densityOf(at(0.5f * (low + high))), T(0.0f));
    }

    /// dΦ_p/dh = 2p / (η′ cos γ_t) − 2 / cos γ. The floor caps a bare caustic.
    KERATO_HD T densityOf(const Path<T>& path) const {
        const T cosGamma = path.offset.gamma.cos;
        const T turning =
            static_cast<float>(p_) * cosGamma / (etaPrime(fiber_.cosTheta, fiber_.contrast) * path.gammaT.cos) - 1.0f;
        return path.attenuation[p_] * cosGamma / (4.0f * max(abs(turning), T(1e-3)));
    }

  private:
    Fiber<T> fiber_;
    Lobe p_;
};

/// The paper's k_G, w_c in radians, Δη′ and Δh_M.
template <class T>
struct Glint {
    T scale, width, fade, limit;
};

/// N_TRT by section 5.2.2 of the paper. `halfPhi` is φ/2, with φ folded into 0 to 180°.
template <class T>
KERATO_HD T marschnerTrt(const Fiber<T>& fiber, const Angle<T>& halfPhi, const T& phi, const Glint<T>& glint) {
    // Φ_2 turns back at h² = (4 − η′²)/3, so there are two caustics until they merge at η′ = 2.
    const T index = etaPrime(fiber.cosTheta, fiber.contrast);
    const T h = sqrt(saturate((4.0f - sqr(index)) * T(1.0 / 3))), cosGamma = safeSqrt(1.0f - sqr(h));
    const T turn = h / (1.0f + cosGamma);
    const SmoothPaths<T> paths(fiber, TRT);
    const T exact = paths.density(T(0.0f), turn, halfPhi.sin) + paths.density(turn, T(1.0f), -halfPhi.sin) +
                    select(T(0.0f) < turn, paths.density(turn, T(1.0f), halfPhi.sin), T(0.0f));

    // There η′ cos γ_t = 2 cos γ, which leaves |d²Φ/dh²| = 3h / (2 cos³γ).
    const Path<T> caustic = paths.at(turn);
    const T curvature = max(1.5f * h, T(1e-20)) / max(sqr(cosGamma) * cosGamma, T(1e-15));
    const T band = min(glint.limit, 2.0f * sqrt(2.0f * glint.width / curvature));
    // Below the paper's least scale of ½ the bare caustic returns, so that a scale of 0 is the smooth fiber.
    const T strength = saturate(2.0f * glint.scale) * (1.0f - smoothstep(T(0.0f), glint.fade, index - 2.0f));

    const T inverseWidth = 1.0f / glint.width, where = caustic.deflections()[TRT];
    const T peak = gaussian(T(0.0f), inverseWidth);
    const T near = gaussian(phi - where, inverseWidth), far = gaussian(wrapAngle(phi + where), inverseWidth);
    return exact * max(1.0f - strength * near / peak, T(0.0f)) * max(1.0f - strength * far / peak, T(0.0f)) +
           strength * glint.scale * caustic.attenuation[TRT] * band * (near + far);
}

/// η*² − 1 of the circular fiber whose TRT is that of an ellipse, seen at φ_h from its major axis (section 5.2.3).
template <class T>
KERATO_HD T ellipticalContrast(const T& contrast, const T& eccentricity, const T& halfAzimuth) {
    const T excess = contrast / (1.0f + sqrt(1.0f + contrast));  // η − 1
    const T along = 2.0f * sqr(eccentricity) - 1.0f, across = 2.0f / sqr(eccentricity) - 1.0f;
    const T effective = excess * (across + sqr(cos(halfAzimuth)) * (along - across));
    return effective * (effective + 2.0f);
}

struct Marschner {
    template <class T>
    struct Arguments {
        Angle<T> thetaI, thetaO;
        T halfThetaI, halfThetaO, tilt, phi;  ///< radians, with φ from −π to π
        Angle<T> halfPhi;                     ///< of φ folded into 0 to 180°
        T contrast, sigma, eccentricity, twist;
        ByLobe<T> variance, tint;
        Glint<T> glint;
    };

    template <class T>
    KERATO_HD LobesAndTotal<T> operator()(const Arguments<T>& x) const {
        // The paper's 1/cos²θ_d diverges along the fiber.
        const Fiber<T> fiber{max(cosThetaD(x.thetaI, x.thetaO), T(0.05)), x.contrast, x.sigma};
        const Fiber<T> ellipse{fiber.cosTheta, ellipticalContrast(x.contrast, x.eccentricity, x.twist + 0.5f * x.phi),
                               x.sigma};
        const SmoothPaths<T> reflected(fiber, R);
        const std::array<T, 3> n{reflected.densityOf(reflected.at(x.halfPhi.sin / (1.0f + x.halfPhi.cos))),
                                 SmoothPaths<T>(fiber, TT).density(T(0.0f), T(1.0f), -x.halfPhi.cos),
                                 marschnerTrt(ellipse, x.halfPhi, abs(x.phi), x.glint)};

        // The shifts of θ_h, in tilts, are the paper's Table 1. The ½ below makes a Gaussian in θ_h integrate to one
        // over θ_i; the paper's form has twice the energy.
        const std::array<float, 3> shifts{-1.0f, 0.5f, 1.5f};
        Lobes<T> lobes{T(0.0f), T(0.0f), T(0.0f), T(0.0f)};
        KERATO_UNROLL
        for (int p = R; p <= TRT; ++p) {
            const T m = 0.5f * gaussian(x.halfThetaI + x.halfThetaO - shifts[p] * x.tilt, 2.0f / sqrt(x.variance[p]));
            lobes[p] = x.tint[p] * m * n[p] * x.thetaI.cos / sqr(fiber.cosTheta);
        }
        return withTotal(lobes);
    }
};

}  // namespace kerato::hair
