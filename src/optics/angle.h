// Angles as the physics takes them: a sine and a cosine.
#pragma once

#include "optics/scalar.h"

namespace kerato {

template <class T>
struct Angle {
    T sin, cos;
};

template <class T>
KERATO_HD Angle<T> angleOf(const T& radians) {
    if constexpr (std::floating_point<T>) {
        return {sin(radians), cos(radians)};
    } else {
        const auto [sine, cosine] = sincos(radians);
        return {sine, cosine};
    }
}

template <class T>
KERATO_HD Angle<T> operator+(const Angle<T>& a, const Angle<T>& b) {
    return {a.sin * b.cos + a.cos * b.sin, a.cos * b.cos - a.sin * b.sin};
}

template <class T>
KERATO_HD Angle<T> operator-(const Angle<T>& a, const Angle<T>& b) {
    return {a.sin * b.cos - a.cos * b.sin, a.cos * b.cos + a.sin * b.sin};
}

/// The same direction, in radians from −π to π.
template <class T>
KERATO_HD T wrapAngle(const T& radians) {
    return radians - T(2 * pi) * nearbyint(radians * T(0.5 / pi));
}

/// For any number of radians, to an absolute error of 1e-6 in float. That lets a GPU use its hardware sine.
template <class T>
KERATO_HD Angle<T> roughAngleOf(const T& radians) {
#if defined(__CUDA_ARCH__)
    if constexpr (std::same_as<T, float>) return {__sinf(wrapAngle(radians)), __cosf(wrapAngle(radians))};
#endif
    return angleOf(wrapAngle(radians));
}

/// The cosine comes from the smaller square, which keeps it precise near both 1 and −1.
template <class T>
KERATO_HD Angle<T> doubled(const Angle<T>& a) {
    const T nearOne = 1.0f - 2.0f * sqr(a.sin);
    return {2.0f * a.sin * a.cos, select(T(0.0f) < nearOne, nearOne, 2.0f * sqr(a.cos) - 1.0f)};
}

inline double toRadians(double degrees) {
    return degrees * (pi / 180);
}

inline double toDegrees(double radians) {
    return radians * (180 / pi);
}

/// The same direction, in degrees from −180 to 180. It is exact.
inline double wrapDegrees(double degrees) {
    return abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360.0);
}

/// Exactly zero at right angles, where cos(toRadians(degrees)) is not.
inline double cosDegrees(double degrees) {
    return sin(toRadians(90 - abs(wrapDegrees(degrees))));
}

inline double sinDegrees(double degrees) {
    return sin(toRadians(wrapDegrees(degrees)));
}

}  // namespace kerato
