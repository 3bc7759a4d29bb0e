// The frame that all hair code shares.
//
// The tangent runs from root to tip, and the fiber's radius is 1. The light (i) and the view (o) both point away from
// the fiber. θ is a direction's angle from the normal plane, positive toward the tip, and φ = φ_i − φ_o. So the mirror
// cone is θ_i = −θ_o, and at φ = 0 the viewer is on the light's side. A model returns S, where L_o = ∫ S L_i dω_i with
// no further cosine.
#pragma once

#include <array>

#include "optics/angle.h"

namespace kerato::hair {

/// Light is sorted by the number p of its passes through the fiber. The residual holds every p from 3 up.
enum Lobe : unsigned char { R, TT, TRT, Residual };
inline constexpr int lobeCount = 4;

template <class T>
using Lobes = std::array<T, lobeCount>;

/// A roughness or a tint for each of R, TT and TRT.
template <class T>
using ByLobe = std::array<T, 3>;

/// The residual takes TRT's.
KERATO_HD constexpr int ownerOf(int lobe) {
    return lobe == Residual ? TRT : lobe;
}

/// What a lobe's deflection is measured from: TT goes on through the fiber, and the others come back.
KERATO_HD constexpr double halfTurnOf(int lobe) {
    return lobe == TT ? pi : 0;
}

template <class T>
using LobesAndTotal = std::array<T, lobeCount + 1>;

template <class T>
KERATO_HD LobesAndTotal<T> withTotal(const Lobes<T>& lobes) {
    return {named("r", lobes[R]), named("tt", lobes[TT]), named("trt", lobes[TRT]), named("residual", lobes[Residual]),
            lobes[R] + lobes[TT] + lobes[TRT] + lobes[Residual]};
}

/// From the light to the center of a lobe at θ_i = −θ, on the unit circle.
template <class T>
KERATO_HD T squaredChord(const Angle<T>& thetaI, const Angle<T>& theta) {
    return sqr(named("chord_along", thetaI.sin + theta.sin)) + sqr(named("chord_across", thetaI.cos - theta.cos));
}

/// A ray along the fiber would divide by cos θ = 0. Every model has a limit there, which this floor reaches.
inline constexpr double smallestCosTheta = 1e-7;

/// cos θ_d, where θ_d = (θ_o − θ_i) / 2. As half the length of the sum of two unit vectors it stays precise near 90°.
template <class T>
KERATO_HD T cosThetaD(const Angle<T>& thetaI, const Angle<T>& thetaO) {
    return max(0.5f * sqrt(sqr(thetaI.sin + thetaO.sin) + sqr(thetaI.cos + thetaO.cos)), T(smallestCosTheta));
}

}  // namespace kerato::hair
