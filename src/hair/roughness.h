// From the roughness that an artist sets to the widths that the physics takes (Chiang et al. 2016).
#pragma once

#include <array>
#include <cmath>

#include "optics/scalar.h"

namespace kerato::hair {

inline constexpr double leastRoughness = 0.02;

/// The first two terms of the deviation along the fiber in β_m (Chiang et al. 2016, equation 7).
inline constexpr double deviationSlope = 0.726, deviationCurve = 0.812;

/// A shader's input may come from a black texel, and every lobe divides by its width.
inline constexpr auto flooredRoughness = []<class T>(const T& beta) {
    return named("beta", max(beta, T(leastRoughness)));
};

/// √v, the deviation in radians of the R lobe along the fiber.
template <class T>
KERATO_HD T longitudinalDeviationOf(const T& betaM) {
    const T second = named("beta_m2", sqr(betaM)), fifth = named("beta_m5", sqr(second) * betaM);
    return named("deviation",
                 T(deviationSlope) * betaM + T(deviationCurve) * second + T(3.7) * sqr(named("beta_m10", sqr(fifth))));
}

inline double longitudinalDeviation(double betaM) {
    return longitudinalDeviationOf(betaM);
}

/// w, the deviation in radians of a lobe around the fiber.
template <class T>
KERATO_HD T azimuthalDeviationOf(const T& betaN) {
    const T second = named("beta_n2", sqr(betaN)), fifth = named("beta_n5", sqr(second) * betaN);
    return named("azimuthal_deviation",
                 T(0.265) * betaN + second * (T(1.194) + T(5.372) * sqr(named("beta_n10", sqr(fifth)))));
}

inline double azimuthalDeviation(double betaN) {
    return azimuthalDeviationOf(betaN);
}

/// m_p: the variance of each lobe along the fiber, over that of R.
inline constexpr std::array varianceByLobe{1.0, 0.25, 4.0};

/// The roughness from 0 to 1 that gives this deviation. Both deviations rise with it, so bisection finds it.
inline double roughnessFor(double (*deviationOf)(double), double deviation) {
    double low = 0, high = 1;
    for (int step = 0; step < 60; ++step) {
        const double middle = (low + high) / 2;
        (deviationOf(middle) < deviation ? low : high) = middle;
    }
    return high;
}

/// The β_m that Karis's roughness r stands for: r² = √v.
inline double betaMFromKarisRoughness(double roughness) {
    return roughnessFor(longitudinalDeviation, roughness * roughness);
}

}  // namespace kerato::hair
