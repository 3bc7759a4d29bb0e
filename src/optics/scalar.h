// What a formula may ask of its scalar type T.
//
// Physics is written once, as small pure functions templated on T, which may be float, double, a SIMD batch or Traced.
// Call the functions below unqualified, so that each type finds its own. Write branches with select(). Write a literal
// as 0.5f when a float holds it exactly and as T(0.726) when not, so that floats never widen and doubles lose nothing.
// A formula with a shader keeps to what expression/traced.h has: no inverse angles, any(), <= or &&.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <numbers>

#if defined(__CUDACC__)
#define KERATO_HD __host__ __device__ inline __attribute__((always_inline))
#else
#define KERATO_HD inline
#endif

// A kernel keeps an array in registers only if every index into it is known when it is compiled.
#if defined(__CUDA_ARCH__)
#define KERATO_UNROLL _Pragma("unroll")
#define KERATO_NO_UNROLL _Pragma("unroll 1")
#else
#define KERATO_UNROLL
#define KERATO_NO_UNROLL
#endif

namespace kerato {

inline constexpr double pi = std::numbers::pi;

using std::abs;
using std::acos;
using std::asin;
using std::atan;
using std::cos;
using std::exp;
using std::expm1;
using std::floor;
using std::log;
using std::log1p;
using std::nearbyint;
using std::sin;
using std::sqrt;

/// Whether the numbers inside T are floats. Series are cut where their terms fall below T's precision.
template <class T>
inline constexpr bool isSinglePrecision = isSinglePrecision<typename T::value_type>;
template <std::floating_point T>
inline constexpr bool isSinglePrecision<T> = std::same_as<T, float>;

template <class T>
using RealOf = std::conditional_t<isSinglePrecision<T>, float, double>;

template <std::floating_point T>
KERATO_HD T select(bool condition, T ifTrue, T ifFalse) {
    return condition ? ifTrue : ifFalse;
}

/// Whether the condition holds in any SIMD lane.
KERATO_HD bool any(bool condition) {
    return condition;
}

template <std::floating_point T>
KERATO_HD T min(T a, T b) {
    return std::fmin(a, b);
}

template <std::floating_point T>
KERATO_HD T max(T a, T b) {
    return std::fmax(a, b);
}

/// The identity for numbers. In a shader, the term becomes a variable of this name.
template <class T>
KERATO_HD T named(const char* /*name*/, const T& value) {
    return value;
}

template <class Condition, class T>
KERATO_HD T zeroUnless(const Condition& condition, const T& value) {
    return select(condition, value, T(0.0f));
}

/// The channel of a color that three weights of 0 or 1 pick.
template <class T>
KERATO_HD T picked(const std::array<T, 3>& color, const std::array<T, 3>& channel) {
    return color[0] * channel[0] + color[1] * channel[1] + color[2] * channel[2];
}

template <class T>
KERATO_HD T sqr(const T& x) {
    return x * x;
}

template <class T>
KERATO_HD T inverseSqrt(const T& x) {
    return 1.0f / sqrt(x);
}

template <class T>
KERATO_HD T saturate(const T& x) {
    return min(max(x, T(0.0f)), T(1.0f));
}

template <class T>
KERATO_HD T smoothstep(const T& low, const T& high, const T& x) {
    const T t = named("ramp", saturate((x - low) / (high - low)));
    return sqr(t) * (3.0f - 2.0f * t);
}

/// The coefficients start with the constant term.
template <class T, std::size_t N>
KERATO_HD T polynomial(const std::array<T, N>& coefficients, const T& x) {
    T sum = coefficients[N - 1];
    KERATO_UNROLL
    for (std::size_t i = N - 1; i > 0; --i) sum = sum * x + coefficients[i - 1];
    return sum;
}

/// The root of a quantity that rounding may leave below zero. The floor is positive, so the derivative is finite.
template <class T>
KERATO_HD T safeSqrt(const T& x) {
    return sqrt(max(x, T(1e-30)));
}

/// The same for a power.
template <class T>
KERATO_HD T safePow(const T& x, const T& exponent) {
    return exp(exponent * log(max(x, T(1e-30))));
}

}  // namespace kerato
