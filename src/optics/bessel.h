#pragma once

#include "optics/scalar.h"

namespace kerato {

/// exp(−x) I₀(x) for x ≥ 0, to the precision of T: the power series of I₀ for small x, and Hankel's expansion for
/// large. They meet where the smallest term of the expansion, about exp(−2x), is lost in rounding.
template <class T>
KERATO_HD T scaledBesselI0(const T& x) {
    constexpr bool single = isSinglePrecision<T>;
    constexpr float crossover = single ? 8.0f : 18.0f;
    constexpr int seriesTerms = single ? 14 : 32;
    constexpr int expansionTerms = single ? 12 : 30;

    const T small = named("small_x", min(named("x", x), T(crossover)));
    const T quarterSquare = named("quarter_square", 0.25f * sqr(small));
    T series(1.0f);
    KERATO_UNROLL
    for (int k = seriesTerms; k > 0; --k) series = 1.0f + series * (quarterSquare * T(1.0 / (k * k)));

    const T inverse = named("inverse_x", 1.0f / max(x, T(crossover)));
    T expansion(1.0f);
    KERATO_UNROLL
    for (int k = expansionTerms; k > 0; --k)
        expansion = 1.0f + expansion * (inverse * T((2 * k - 1) * (2 * k - 1) / (8.0 * k)));

    return select(x < T(crossover), series * exp(-small), expansion * sqrt(inverse * T(0.5 / pi)));
}

}  // namespace kerato
