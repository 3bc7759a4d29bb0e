// The steps that an expression is made of, and what each does to numbers.
#pragma once

#include "optics/scalar.h"

namespace kerato {

// costOf() goes by this order: `exp` to `divide` are transcendental, and `add` to `select` arithmetic.
// clang-format off
enum class Operation : unsigned char {
    number, variable,
    copy, negate, abs, saturate, floor,
    exp, log, sqrt, rsqrt, sin, cos, asin, acos, atan, divide,
    add, subtract, multiply, multiplyAdd, min, max,
    less,     ///< 1 or 0
    select,   ///< the second operand where the first is 1, and the third where it is 0
    dot,      ///< This and those below work on a shader's vectors, so no program has them.
    sample,   ///< a filtered texel, at two or three coordinates
    channel,  ///< one channel of a texel, or its color
};
// clang-format on

/// Calls visit(f), where f(a, b, c) does the operation and ignores any operand that it does not take. A loop inside
/// `visit` is thus compiled once for each operation, with no branch in it.
template <class T, class Visit>
KERATO_HD void withFunctionOf(Operation operation, Visit visit) {
    using X = const T&;
    // clang-format off
    switch (operation) {
        case Operation::negate:      return visit([](X a, X, X) { return -a; });
        case Operation::abs:         return visit([](X a, X, X) { return abs(a); });
        case Operation::saturate:    return visit([](X a, X, X) { return saturate(a); });
        case Operation::floor:       return visit([](X a, X, X) { return floor(a); });
        case Operation::exp:         return visit([](X a, X, X) { return exp(a); });
        case Operation::log:         return visit([](X a, X, X) { return log(a); });
        case Operation::sqrt:        return visit([](X a, X, X) { return sqrt(a); });
        case Operation::rsqrt:       return visit([](X a, X, X) { return inverseSqrt(a); });
        case Operation::sin:         return visit([](X a, X, X) { return sin(a); });
        case Operation::cos:         return visit([](X a, X, X) { return cos(a); });
        case Operation::asin:        return visit([](X a, X, X) { return asin(a); });
        case Operation::acos:        return visit([](X a, X, X) { return acos(a); });
        case Operation::atan:        return visit([](X a, X, X) { return atan(a); });
        case Operation::divide:      return visit([](X a, X b, X) { return a / b; });
        case Operation::add:         return visit([](X a, X b, X) { return a + b; });
        case Operation::subtract:    return visit([](X a, X b, X) { return a - b; });
        case Operation::multiply:    return visit([](X a, X b, X) { return a * b; });
        case Operation::multiplyAdd: return visit([](X a, X b, X c) { return a * b + c; });
        case Operation::min:         return visit([](X a, X b, X) { return min(a, b); });
        case Operation::max:         return visit([](X a, X b, X) { return max(a, b); });
        case Operation::less:        return visit([](X a, X b, X) { return select(a < b, T(1.0f), T(0.0f)); });
        case Operation::select:      return visit([](X a, X b, X c) { return select(T(0.0f) < a, b, c); });
        default:                     return visit([](X a, X, X) { return a; });
    }
    // clang-format on
}

}  // namespace kerato
