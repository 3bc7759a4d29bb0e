// How fine the far field's quadrature and how long its series must be. A tolerance is a fraction of a lobe's peak over
// φ. The forms below come from the error analysis beside each; tests/catalog/far_field_test.cpp holds their constants.
#pragma once

#include <algorithm>

#include "hair/detector.h"

namespace kerato::hair {

/// Panels this wide resolve the attenuation itself, at any absorption that leaves light to see.
inline constexpr double widestPanel = pi / 4;

/// The widest panel no wider than this that divides 0 to π/2 evenly. The margin keeps rounding from adding a sliver.
inline double evenPanelWidth(double width) {
    return 1.0001 * (pi / 2) / std::ceil((pi / 2) / std::min(width, widestPanel));
}

/// The trimmed logistic has a kink at ±π. This is its slope there, over its peak.
inline double kinkSlope(double scale) {
    const double tail = exp(-pi / scale);
    return 4 * tail * (1 - tail) / (scale * sqr(1 + tail) * (1 + tail));
}

/// The panel width in γ for a direct sum. No Φ_p turns faster than 2 dγ, so a feature is at least half as wide in γ.
inline double panelWidthForDetector(Detector detector, double deviation, double tolerance) {
    const double digits = -std::log(tolerance);
    if (detector == Detector::gaussian) return evenPanelWidth(deviation * 48 / digits);

    // Gauss-Legendre converges as ρ^(−2n), where the ellipse of radius ρ reaches the logistic's poles at ±iπs.
    const double scale = logisticScalePerDeviation * deviation;
    const double smooth = pi * scale / std::sinh((digits + 4) / 32);
    // Across a kink it converges only as the square of the spacing.
    const double kinked = 12 * sqrt(tolerance / std::max(kinkSlope(scale), 1e-30));
    return evenPanelWidth(std::min(smooth, kinked));
}

/// The panel width that resolves cos kΦ for every k below `terms`, whatever the detector.
inline double panelWidthForMoments(double terms) {
    return evenPanelWidth(18 / terms);
}

/// The panel width for the share of light that goes forward. That is the detector integrated twice, so its poles are
/// weaker by the square of the scale.
inline double panelWidthForForwardShare(double deviation, double tolerance) {
    const double scale = std::min(logisticScalePerDeviation * deviation, 1.0);
    return panelWidthForDetector(Detector::logistic, deviation, std::min(tolerance / sqr(scale), 0.1));
}

/// How many terms of the cosine series to sum.
inline int termCount(Detector detector, double deviation, double eta, double tolerance) {
    // The worst case is a smooth fiber that sends a lobe one way only, so that N is D and every a_k is a_0.
    const double digits = -std::log(tolerance / 2);
    if (detector == Detector::gaussian) return 2 + static_cast<int>(sqrt(2 * digits - 3) / deviation);
    const double scale = logisticScalePerDeviation * deviation;
    const double smooth = (digits + std::log(digits + 3)) / (pi * scale);

    // The kink adds coefficients that fall as 1/k², so now the fall of the moments matters. TRT's caustic is at its
    // sharpest when η′ = 2, and leaves k^(−1/3). TT's fall as 1/k, but only once k resolves the spread of its rays.
    const double kink = (2 / pi) * kinkSlope(scale) / (tolerance / 2);
    const double caustic = sqrt(kink * sqrt(kink));
    const double beam = std::min(kink, sqrt(2 * kink / std::max(1 - 1 / eta, 1e-30)));
    return 2 + static_cast<int>(std::max({smooth, caustic, beam}));
}

}  // namespace kerato::hair
