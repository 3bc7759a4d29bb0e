#pragma once

#include "optics/fresnel.h"
#include "optics/vector.h"

namespace kerato {

template <class T>
struct Bent {
    Vector<T> direction;  ///< Past the critical angle it is the part along the surface, which is longer than 1.
    T transmitted;
};

/// Snell's law. The normal faces the ray, and η is the index behind the surface over that before it.
template <class T>
KERATO_HD Bent<T> bend(const Vector<T>& direction, const Vector<T>& normal, const T& eta) {
    const T cosine = -dot(direction, normal);
    const Fresnel<T> f = fresnel(cosine, sqr(eta) - 1.0f);
    return {(1.0f / eta) * (direction + (cosine - f.etaCosRefracted) * normal), f.transmitted};
}

}  // namespace kerato
