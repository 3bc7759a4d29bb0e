// The phase function of Henyey and Greenstein 1941, whose mean cosine is g.
#pragma once

#include "optics/scalar.h"

namespace kerato {

/// Per steradian, for the cosine of the angle that the light turns by.
template <class T>
KERATO_HD T henyeyGreenstein(const T& cosTurn, const T& g) {
    const T root = named("phase_root", inverseSqrt(1.0f + sqr(g) - 2.0f * g * cosTurn));
    return T(0.25 / pi) * (1.0f - sqr(g)) * (root * sqr(root));
}

/// The cosine below which this share of the light lies. It is the usual inverse with g canceled, so 0 is no special
/// case.
template <class T>
KERATO_HD T henyeyGreensteinQuantile(const T& share, const T& g) {
    const T u = 2.0f * share - 1.0f, inverse = 1.0f / (1.0f + g * u);
    const T cosine = (u + g) * inverse + 0.5f * g * (1.0f - sqr(g)) * (1.0f - sqr(u)) * sqr(inverse);
    return min(max(cosine, T(-1.0f)), T(1.0f));
}

}  // namespace kerato
