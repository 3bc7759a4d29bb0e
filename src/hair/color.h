// The ways that renderers name a hair color, each turned into σ_a: absorption per radius, in one color channel.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "optics/scalar.h"

namespace kerato::hair {

/// Pigment amounts, as pbrt and Mitsuba have them (d'Eon et al. 2011).
inline double absorptionFromPigments(double eumelanin, double pheomelanin, int channel) {
    constexpr std::array brown{0.419, 0.697, 1.37}, red{0.187, 0.4, 1.05};
    return eumelanin * brown[channel] + pheomelanin * red[channel];
}

/// Blender's melanin and redness, both from 0 to 1.
inline double absorptionFromMelanin(double melanin, double redness, int channel) {
    constexpr std::array brown{0.506, 0.841, 1.653}, red{0.343, 0.733, 1.924};
    const double amount = -std::log(std::max(1 - melanin, 1e-4));  // Melanin 1 would be infinitely much.
    return amount * ((1 - redness) * brown[channel] + redness * red[channel]);
}

/// Black has no logarithm. This one absorbs all that a float can tell.
inline double logColor(double color) {
    return std::log(std::max(color, 1e-30));
}

/// In β_n, from the constant term up (Chiang et al. 2016).
inline constexpr std::array colorPolynomial{5.969, -0.215, 2.532, -10.73, 5.574, 0.245};

/// The color of a head of hair, after multiple scattering.
inline double absorptionFromColor(double color, double betaN) {
    return sqr(logColor(color) / polynomial(colorPolynomial, betaN));
}

/// What is left after two passes through the center of one fiber (Karis 2016).
inline double absorptionFromBaseColor(double baseColor) {
    return std::abs(logColor(baseColor)) / 4;
}

}  // namespace kerato::hair
