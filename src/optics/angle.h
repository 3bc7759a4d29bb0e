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

inline double toRadians(double degrees) {
    return degrees * (pi / 180);
}

/// The same direction, in degrees from −180 to 180. It is exact.
inline double wrapDegrees(double degrees) {
    return std::remainder(degrees, 360.0);
}

/// Exactly zero at right angles, where cos(toRadians(degrees)) is not.
inline double cosDegrees(double degrees) {
    return sin(toRadians(90 - abs(wrapDegrees(degrees))));
}

inline double sinDegrees(double degrees) {
    return sin(toRadians(wrapDegrees(degrees)));
}

}  // namespace kerato
