// The ways that renderers name a hair color, each turned into σ_a: absorption per radius, in one color channel.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "optics/scalar.h"

namespace kerato::hair {

/// What a unit of each pigment absorbs of red, green and blue.
struct Pigments {
    std::array<double, 3> brown, red;
};

/// As pbrt and Mitsuba have them (d'Eon et al. 2011), and as Blender does.
inline constexpr Pigments pbrtPigments{{0.419, 0.697, 1.37}, {0.187, 0.4, 1.05}};
inline constexpr Pigments blenderPigments{{0.506, 0.841, 1.653}, {0.343, 0.733, 1.924}};

template <class T>
T absorptionFromPigments(const T& eumelanin, const T& pheomelanin, const T& brown, const T& red) {
    return eumelanin * brown + pheomelanin * red;
}

/// Blender's melanin and redness, both from 0 to 1.
template <class T>
T absorptionFromMelanin(const T& melanin, const T& redness, const T& brown, const T& red) {
    const T amount = -log(max(1 - melanin, T(1e-4)));  // Melanin 1 would be infinitely much.
    return amount * ((1 - redness) * brown + redness * red);
}

/// Black has no logarithm. This one absorbs all that a float can tell.
template <class T>
T logColor(const T& color) {
    return log(max(color, T(1e-30)));
}

/// In β_n, from the constant term up (Chiang et al. 2016).
template <class T>
std::array<T, 6> colorPolynomial() {
    return {5.969, -0.215, 2.532, -10.73, 5.574, 0.245};
}

/// The color of a head of hair, after multiple scattering.
template <class T>
T absorptionFromColor(const T& color, const T& betaN) {
    return sqr(named("root_sigma", logColor(color) / polynomial(colorPolynomial<T>(), betaN)));
}

/// What is left after two passes through the center of one fiber (Karis 2016).
template <class T>
T absorptionFromBaseColor(const T& baseColor) {
    return abs(logColor(baseColor)) / 4;
}

}  // namespace kerato::hair
