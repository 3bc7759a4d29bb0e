// What a formula asks of its scalar, and ceres::Jet lacks. Include it before any formula.
#pragma once

#include <ceres/jet.h>

namespace kerato {

template <int N>
using Jet = ceres::Jet<double, N>;

// A formula writes a literal as a float where that is exact.
#define KERATO_WITH_FLOATS(symbol)                                \
    template <int N>                                              \
    Jet<N> operator symbol(const Jet<N>& a, float b) {            \
        return ceres::operator symbol(a, static_cast<double>(b)); \
    }                                                             \
    template <int N>                                              \
    Jet<N> operator symbol(float a, const Jet<N>& b) {            \
        return ceres::operator symbol(static_cast<double>(a), b); \
    }
KERATO_WITH_FLOATS(+)
KERATO_WITH_FLOATS(-)
KERATO_WITH_FLOATS(*)
KERATO_WITH_FLOATS(/)
#undef KERATO_WITH_FLOATS

template <int N>
Jet<N> min(const Jet<N>& a, const Jet<N>& b) {
    return b < a ? b : a;
}

template <int N>
Jet<N> max(const Jet<N>& a, const Jet<N>& b) {
    return a < b ? b : a;
}

}  // namespace kerato
