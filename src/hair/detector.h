// D: how roughness spreads a ray around the fiber.
#pragma once

#include "optics/distributions.h"

namespace kerato::hair {

enum class Detector : unsigned char {
    logistic,  ///< Chiang et al. 2016
    gaussian,  ///< d'Eon et al. 2011
};

/// √(π/8): the logistic of this scale has the peak of the Gaussian of deviation 1.
inline constexpr double logisticScalePerDeviation = 0.5 / (std::numbers::sqrt2 * std::numbers::inv_sqrtpi);

template <class T>
KERATO_HD TrimmedLogistic<T> logisticDetector(const T& deviation) {
    return TrimmedLogistic<T>(T(logisticScalePerDeviation) * deviation);
}

/// Calls use(D) with the detector of this kind and deviation.
template <class T, class Use>
KERATO_HD auto withDetector(Detector kind, const T& deviation, Use use) {
    if (kind == Detector::gaussian) return use(WrappedGaussian<T>(deviation));
    return use(logisticDetector(deviation));
}

}  // namespace kerato::hair
