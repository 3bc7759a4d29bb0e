// Zinke et al. 2008, "Dual Scattering Approximation for Fast Multiple Scattering in Hair": the averages of a fiber
// from which a shader builds multiple scattering. Shifts and variances are of θ_i about the mirror cone, in radians.
#pragma once

#include "hair/detector.h"
#include "hair/longitudinal.h"
#include "hair/path.h"

namespace kerato::hair {

/// The share of a ray that goes forward, once the detector has spread it: ∫ D(φ − Φ) |φ|/π dφ.
///
/// The second derivative of |φ|/π is two spikes, at 0 and π, so this is the detector's second integral at those.
template <class T>
KERATO_HD T forwardShare(const TrimmedLogistic<T>& detector, const T& exit) {
    const T fromBack = abs(wrapAngle(exit));
    return saturate(0.5f + T(2 / pi) * (detector.secondIntegral(fromBack) - detector.secondIntegral(T(pi) - fromBack)));
}

/// Ā_b = Ā_1 + Ā_3: light that comes back out after one or three backward events among any number of forward ones.
template <class T>
KERATO_HD T backscatter(const T& forward, const T& backward) {
    const T ratio = named("ratio", backward / max(1.0f - sqr(forward), T(1e-6)));
    return sqr(forward) * ratio * (1.0f + sqr(ratio));
}

struct DualScattering {
    enum Output : unsigned char {
        forward,
        backward,
        forwardShift,
        backwardShift,
        forwardVariance,
        backwardVariance,
        back,
        backShift,
        backDeviation,
        outputs
    };

    template <class T>
    struct Arguments {
        Fiber<T> fiber;
        T panelWidth, tilt;
        ByLobe<T> variance, deviation, tint;
    };

    template <class T>
    KERATO_HD std::array<T, outputs> operator()(const Arguments<T>& x) const {
        const std::array detectors{logisticDetector(x.deviation[R]), logisticDetector(x.deviation[TT]),
                                   logisticDetector(x.deviation[TRT])};
        Lobes<T> ahead{T(0.0f), T(0.0f), T(0.0f), T(0.0f)}, behind = ahead;
        forEachPath(x.fiber, Attenuation::physical, x.panelWidth, [&](const Path<T>& path, const T& weight) {
            const std::array<T, 3> deflections = path.deflections();
            KERATO_UNROLL
            for (int p = 0; p < lobeCount; ++p) {
                const T share = p == Residual
                                    ? T(0.5f)
                                    : forwardShare(detectors[ownerOf(p)], deflections[ownerOf(p)] + T(halfTurnOf(p)));
                ahead[p] += weight * path.attenuation[p] * share;
                behind[p] += weight * path.attenuation[p] * (1.0f - share);
            }
        });

        const auto [af, shiftF, varianceF] = averaged(ahead, x);
        const auto [ab, shiftB, varianceB] = averaged(behind, x);
        // The mean shift and deviation of backscatter, with the fitted 0.7, are those of Zinke et al. 2008. A factor of
        // ab is cancelled from the second.
        const T escape = max(1.0f - sqr(af), T(1e-6)), ratio = sqr(ab / escape);
        const T shift = shiftB * (1.0f - 2.0f * ratio) + shiftF * (2.0f + 4.0f * sqr(af) * ratio) / escape;
        const T deviation = (1.0f + T(0.7) * sqr(af)) *
                            (sqrt(2.0f * varianceF + varianceB) + sqr(ab) * sqrt(2.0f * varianceF + 3.0f * varianceB)) /
                            (1.0f + sqr(ab) * (2.0f * sqrt(varianceF) + 3.0f * sqrt(varianceB)));
        return {af, ab, shiftF, shiftB, varianceF, varianceB, backscatter(af, ab), shift, deviation};
    }

  private:
    /// The light of the lobes together, and the mean of their shifts and variances. With no light, they are R's.
    template <class T>
    KERATO_HD static std::array<T, 3> averaged(const Lobes<T>& lobes, const Arguments<T>& x) {
        T sum(0.0f), weights(0.0f), shift(0.0f), variance(0.0f);
        KERATO_UNROLL
        for (int p = 0; p < lobeCount; ++p) {
            const T light = lobes[p] * x.tint[ownerOf(p)], weight = light + T(p == R ? 1e-20 : 0);
            sum += light;
            weights += weight;
            shift -= weight * tiltsOf(p) * x.tilt;
            variance += weight * x.variance[ownerOf(p)];
        }
        return {sum, shift / weights, variance / weights};
    }
};

}  // namespace kerato::hair
