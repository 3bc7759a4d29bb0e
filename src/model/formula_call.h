// How a back end calls a formula that it knows only by its type.
#pragma once

#include <array>
#include <utility>

#include "optics/scalar.h"

namespace kerato {

template <class F>
concept Fittable = requires { typename F::template Constants<float>; };

template <class F>
inline constexpr int argumentCount = sizeof(typename F::template Arguments<float>) / sizeof(float);

template <class F>
inline constexpr int constantCount = 0;
template <Fittable F>  // NOLINTNEXTLINE(bugprone-sizeof-expression): an empty struct rounds down to none
inline constexpr int constantCount<F> = sizeof(typename F::template Constants<float>) / sizeof(float);

/// Fills the members of a struct, nested ones too, with member(0), member(1), …
template <class Struct, class Member, int... Index>
KERATO_HD Struct assemble(const Member& member, std::integer_sequence<int, Index...> /*indices*/) {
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

}  // namespace kerato
