// How a back end calls a formula that it knows only by its type.
#pragma once

#include <array>
#include <utility>

#include "optics/dual.h"

namespace kerato {

template <class F>
concept Fittable = requires { typename F::template Constants<float>; };

template <class F>
inline constexpr int argumentCount = sizeof(typename F::template Arguments<float>) / sizeof(float);

template <class F>
inline constexpr int constantCount = 0;
template <Fittable F>
inline constexpr int constantCount<F> = sizeof(typename F::template Constants<float>) / sizeof(float);

/// Fills the members of a struct, nested ones too, with member(0), member(1), …
template <class Struct, class Member, int... Index>
KERATO_HD Struct assemble(Member member, std::integer_sequence<int, Index...> /*indices*/) {
    return Struct{member(Index)...};
}

/// The formula's outputs, given argument(i) and constant(i) as T's.
template <class T, class F, class Argument, class Constant>
KERATO_HD auto callFormula(const F& formula, Argument argument, Constant constant) {
    using Arguments = typename F::template Arguments<T>;
    const auto arguments = assemble<Arguments>(argument, std::make_integer_sequence<int, argumentCount<F>>());
    if constexpr (Fittable<F>) {
        using Constants = typename F::template Constants<T>;
        return formula(arguments, assemble<Constants>(constant, std::make_integer_sequence<int, constantCount<F>>()));
    } else {
        return formula(arguments);
    }
}

template <class F>
inline constexpr int outputCount = std::tuple_size_v<decltype(callFormula<float>(
    std::declval<F>(), std::declval<float (*)(int)>(), std::declval<float (*)(int)>()))>;

/// One sample's part in a fit of N constants.
template <class T, int N>
struct FitRow {
    std::array<T, N + 1> weighted;  ///< √weight times the derivative by each constant, and last times the residual
    T loss;
};

/// The row of a residual r that counts with this weight.
///
/// With `softness` δ above zero the loss is 2δ (√(r² + δ²) − δ): r² near zero, and in proportion to |r| far from it.
/// The row is then scaled by the root of the loss's slope in r², which is iteratively reweighted least squares.
template <class T, int N>
KERATO_HD FitRow<T, N> fitRow(const Dual<T, N>& value, const T& target, const T& scale, const T& weight,
                              float softness) {
    const T residual = scale * (value.value() - target);
    const T stretch = softness > 0 ? sqrt(1.0f + sqr(residual * (1.0f / softness))) : T(1.0f);
    const T root = sqrt(weight / stretch);
    FitRow<T, N> row;
    KERATO_UNROLL
    for (int i = 0; i < N; ++i) row.weighted[i] = root * scale * value.derivative(i);
    row.weighted[N] = root * residual;
    row.loss = 2.0f * weight * sqr(residual) / (1.0f + stretch);
    return row;
}

}  // namespace kerato
