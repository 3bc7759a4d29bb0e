#pragma once

#include <type_traits>

#include "optics/angle.h"

namespace kerato {

template <class T>
struct Vector {
    T x, y, z;

    KERATO_HD friend Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    KERATO_HD friend Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    KERATO_HD friend Vector operator-(const Vector& a) { return {-a.x, -a.y, -a.z}; }
    KERATO_HD friend Vector operator*(const T& k, const Vector& a) { return {k * a.x, k * a.y, k * a.z}; }
};

template <class T>
KERATO_HD T dot(const Vector<T>& a, const Vector<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
KERATO_HD Vector<T> cross(const Vector<T>& a, const Vector<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// A vector of no length stays so.
template <class T>
KERATO_HD Vector<T> normalized(const Vector<T>& a) {
    return named("inverse_length", inverseSqrt(max(dot(a, a), T(1e-30)))) * a;
}

template <class Mask, class T>
KERATO_HD Vector<T> select(const Mask& condition, const Vector<T>& a, const Vector<T>& b) {
    return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}

/// At θ from +z, and φ from +x toward +y.
template <class T>
KERATO_HD Vector<T> directionAt(const Angle<T>& theta, const Angle<T>& phi) {
    return {theta.sin * phi.cos, theta.sin * phi.sin, theta.cos};
}

}  // namespace kerato
