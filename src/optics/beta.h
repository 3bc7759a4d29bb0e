#pragma once

#include "optics/scalar.h"

namespace kerato {

/// Euler's B(a, b) for arguments from 1 to 1e5, to 1e-8. Both are raised by four, to where Stirling's series is good,
/// and that is written so that no large logarithms cancel.
template <class T>
KERATO_HD T betaFunction(T a, T b) {
    T factor(1.0f);
    KERATO_UNROLL
    for (int step = 0; step < 4; ++step) {
        factor = factor * ((a + b) / a) * ((a + b + 1.0f) / b);
        a = a + 1.0f;
        b = b + 1.0f;
    }
    const auto correction = [](const T& x) {
        const T inverse = 1.0f / x;
        return inverse * polynomial(std::array<T, 3>{T(1.0 / 12), T(-1.0 / 360), T(1.0 / 1260)}, sqr(inverse));
    };
    const T exponent = correction(a) + correction(b) - correction(a + b) - a * log1p(b / a) - b * log1p(a / b);
    return factor * sqrt(T(2 * pi) * (a + b) / (a * b)) * exp(exponent);
}

}  // namespace kerato
