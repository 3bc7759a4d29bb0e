// Reflection at a smooth dielectric boundary.
#pragma once

#include "optics/scalar.h"

namespace kerato {

template <class T>
struct Fresnel {
    T reflected, transmitted;
    T etaCosRefracted;  ///< η cos θ_t, by Snell's law
};

/// The exact Fresnel equations for unpolarized light that enters a denser medium, with contrast = η² − 1.
///
/// No difference of nearly equal numbers is taken, so a float keeps its relative precision both where little is
/// reflected (η near 1) and where little is transmitted (grazing light).
template <class T>
KERATO_HD Fresnel<T> fresnelEntering(const T& cosIncident, const T& contrast) {
    const T c = max(cosIncident, T(1e-15));  // Grazing light at η = 1 would be 0/0.
    const T etaSquared = 1.0f + contrast;
    const T g = sqrt(contrast + sqr(c));
    const T s = 1.0f / sqr(c + g);
    const T p = 1.0f / sqr(etaSquared * c + g);
    const T amplitudeS = contrast * s;
    const T amplitudeP = contrast * p * ((etaSquared + 1.0f) * sqr(c) - 1.0f);
    return {0.5f * (sqr(amplitudeS) + sqr(amplitudeP)), 2.0f * c * g * (s + etaSquared * p), g};
}

/// Reflectance at normal incidence.
constexpr double normalReflectance(double eta) {
    return (eta - 1) * (eta - 1) / ((eta + 1) * (eta + 1));
}

/// Schlick 1994.
template <class T>
KERATO_HD T fresnelSchlick(const T& cosIncident, const T& f0) {
    const T m = named("grazing", 1.0f - cosIncident);
    return f0 + (1.0f - f0) * (sqr(sqr(m)) * m);
}

}  // namespace kerato
