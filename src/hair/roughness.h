// From the roughness that an artist sets to the widths that the physics takes (Chiang et al. 2016).
#pragma once

#include <cmath>

namespace kerato::hair {

/// √v, the deviation in radians of the R lobe along the fiber.
inline double longitudinalDeviation(double betaM) {
    return 0.726 * betaM + 0.812 * betaM * betaM + 3.7 * std::pow(betaM, 20);
}

/// w, the deviation in radians of a lobe around the fiber.
inline double azimuthalDeviation(double betaN) {
    return 0.265 * betaN + 1.194 * betaN * betaN + 5.372 * std::pow(betaN, 22);
}

/// The β_m that Karis's roughness r stands for: r² = √v. The deviation rises with β_m, so bisection finds it.
inline double betaMFromKarisRoughness(double roughness) {
    double low = 0, high = 1;
    for (int step = 0; step < 60; ++step) {
        const double middle = (low + high) / 2;
        (longitudinalDeviation(middle) < roughness * roughness ? low : high) = middle;
    }
    return high;
}

}  // namespace kerato::hair
