// A rough boundary of GGX facets (Walter et al. 2007), with the height-correlated masking of Heitz 2014.
#pragma once

#include "optics/beta.h"
#include "optics/microfacet.h"
#include "surface/interface.h"

namespace kerato::surface {

/// D, for a unit facet normal.
template <class T>
KERATO_HD T distribution(const Vector<T>& h, const Alpha<T>& alpha) {
    const T stretched = max(sqr(h.x / alpha.x) + sqr(h.y / alpha.y) + sqr(h.z), T(1e-10));
    return select(h.z < T(0.0f), T(0.0f), T(1 / pi) / (alpha.x * alpha.y * sqr(stretched)));
}

/// |cos θ| (1 + 2Λ), which stays finite at the horizon where Smith's Λ does not.
template <class T>
KERATO_HD T stretchedLength(const Vector<T>& w, const Alpha<T>& alpha) {
    return sqrt(sqr(alpha.x * w.x) + sqr(alpha.y * w.y) + sqr(w.z));
}

/// G / (4 cos θ_o cos θ_i) for two directions above the surface, where G = 1 / (1 + Λ_o + Λ_i).
template <class T>
KERATO_HD T visibility(const Vector<T>& view, const Vector<T>& light, const Alpha<T>& alpha) {
    return correlatedVisibility(view.z, stretchedLength(view, alpha), light.z, stretchedLength(light, alpha), 1e-10f);
}

/// G / cos θ_o for directions on opposite sides, where G is the beta function of 1 + Λ_o and 1 + Λ_i.
template <class T>
KERATO_HD T transmissionVisibility(const Vector<T>& view, const Vector<T>& light, const Alpha<T>& alpha) {
    const auto cosine = [](const Vector<T>& w) { return max(abs(w.z), T(1e-5)); };
    const auto onePlusLambda = [&](const Vector<T>& w) { return 0.5f + 0.5f * stretchedLength(w, alpha) / cosine(w); };
    return betaFunction(onePlusLambda(view), onePlusLambda(light)) / cosine(view);
}

/// The share of the light that crosses a facet. A conductor absorbs it.
template <class T>
KERATO_HD T crossing(const T& cosIncident, const Index<T>& index) {
    return select(T(0.0f) < index.k, T(0.0f),
                  fresnel(cosIncident, (index.eta - 1.0f) * (index.eta + 1.0f)).transmitted);
}

template <class T>
KERATO_HD T reflectionBrdf(const Vector<T>& view, const Vector<T>& light, const Alpha<T>& alpha,
                           const Index<T>& index) {
    const Vector<T> h = normalized(view + light);
    const T f = distribution(h, alpha) * visibility(view, light, alpha) * reflectance(dot(view, h), index).mean();
    return select(light.z < T(0.0f), T(0.0f), f);
}

struct Ggx {
    template <class T>
    struct Arguments {
        Vector<T> view, light;
        Alpha<T> alpha;
        Index<T> index;
    };

    /// The reflected and transmitted lobes, the BSDF, and their sum.
    template <class T>
    KERATO_HD std::array<T, 4> operator()(const Arguments<T>& x) const {
        const T f = reflectionBrdf(x.view, x.light, x.alpha, x.index), specular = f * abs(x.light.z);

        // Walter's equation 21, for radiance that comes out of the medium.
        const Vector<T> sum = x.view + x.index.eta * x.light, unit = normalized(sum),
                        h = select(unit.z < T(0.0f), -unit, unit);
        const T cosOut = dot(x.view, h), cosIn = -dot(x.light, h);
        const T through = distribution(h, x.alpha) * transmissionVisibility(x.view, x.light, x.alpha) *
                          crossing(cosOut, x.index) * cosOut * cosIn / max(dot(sum, sum), T(1e-12));
        const T transmitted = select(x.light.z < T(0.0f) && T(0.0f) < cosOut && T(0.0f) < cosIn, through, T(0.0f));
        return {specular, transmitted, f + transmitted / max(abs(x.light.z), T(1e-5)), specular + transmitted};
    }
};

/// D at one direction taken as a facet's normal, and G₁ at the same taken as a view.
struct GgxTerms {
    template <class T>
    struct Arguments {
        Vector<T> direction;
        Alpha<T> alpha;
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& x) const {
        return {distribution(x.direction, x.alpha),
                2.0f * x.direction.z / (x.direction.z + stretchedLength(x.direction, x.alpha))};
    }
};

}  // namespace kerato::surface
