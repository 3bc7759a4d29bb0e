// Reflection at a smooth dielectric boundary.
#pragma once

#include "optics/scalar.h"

namespace kerato {

template <class T>
struct Fresnel {
    T reflected, transmitted;
    T etaCosRefracted;  ///< η cos θ_t, by Snell's law
};

/// The exact Fresnel equations for unpolarized light, with c = cos θ_i, g = η cos θ_t and contrast = η² − 1.
///
/// No difference of nearly equal numbers is taken, so a float keeps its relative precision both where little is
/// reflected (η near 1) and where little is transmitted (grazing light).
template <class T>
KERATO_HD Fresnel<T> fresnelOfCosines(const T& c, const T& g, const T& contrast) {
    const T etaSquared = named("eta2", 1.0f + contrast);
    const T s = 1.0f / sqr(c + g);
    const T p = 1.0f / sqr(named("parallel_sum", etaSquared * c + g));
    const T amplitudeS = contrast * s;
    const T amplitudeP = contrast * p * ((etaSquared + 1.0f) * sqr(c) - 1.0f);
    return {0.5f * (sqr(amplitudeS) + sqr(amplitudeP)), 2.0f * c * g * (s + etaSquared * p), g};
}

/// For light that enters a denser medium.
template <class T>
KERATO_HD Fresnel<T> fresnelEntering(const T& cosIncident, const T& contrast) {
    const T c = named("cos_outside", max(cosIncident, T(1e-15)));  // Grazing light at η = 1 would be 0/0.
    return fresnelOfCosines(c, named("eta_cos_inside", sqrt(contrast + sqr(c))), contrast);
}

/// For any two media. Past the critical angle, g is 0 and nothing is transmitted.
template <class T>
KERATO_HD Fresnel<T> fresnel(const T& cosIncident, const T& contrast) {
    const T c = max(cosIncident, T(1e-7));
    return fresnelOfCosines(c, sqrt(max(contrast + sqr(c), T(0.0f))), contrast);
}

/// Reflectance at normal incidence.
constexpr double normalReflectance(double eta) {
    return (eta - 1) * (eta - 1) / ((eta + 1) * (eta + 1));
}

/// Schlick 1994.
template <class T>
KERATO_HD T fresnelSchlick(const T& cosIncident, const T& f0) {
    const T m = named("grazing", 1.0f - cosIncident);
    return f0 + named("above_f0", 1.0f - f0) * (sqr(sqr(m)) * m);
}

}  // namespace kerato
