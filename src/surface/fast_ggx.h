// GGX as engines have it: Schlick's Fresnel and the joint approximation of Smith's masking.
#pragma once

#include "optics/fresnel.h"
#include "optics/microfacet.h"
#include "surface/frame.h"

namespace kerato::surface {

template <class T>
KERATO_HD T fastGgxBrdf(const Directions<T>& d, const T& alpha, const T& f0) {
    const Vector<T> halfway = d.halfway(), off = named("off_normal", cross(d.normal, halfway));
    const T sinSquared = named("sin2_halfway", dot(off, off));
    const T distribution = named("distribution", ggxDistribution(sinSquared, 1.0f - sinSquared, alpha));
    const T visibility = named("visibility", jointSmithVisibility(named("cos_view", saturate(d.cosView())),
                                                                  named("cos_light", saturate(d.cosLight())), alpha));
    return distribution * visibility * named("fresnel", fresnelSchlick(saturate(dot(d.view, halfway)), f0));
}

struct FastGgx {
    template <class T>
    struct Arguments {
        Directions<T> directions;
        T alpha, f0;
        T whiteAlbedo;  ///< of single scattering at this view, with no Fresnel; 1 leaves out the rest
    };

    /// The specular lobe, the BRDF, and the lobe again as the total.
    template <class T>
    KERATO_HD std::array<T, 3> operator()(const Arguments<T>& x) const {
        // Light that meets several facets is taken to leave as the rest does (Turquin 2019).
        const T gain = named("compensation", 1.0f + x.f0 * (1.0f / x.whiteAlbedo - 1.0f));
        const T f = named("brdf", gain * fastGgxBrdf(x.directions, x.alpha, x.f0)), cosLight = x.directions.cosLight();
        const T specular = f * named("cos_light", saturate(cosLight));
        return {specular, select(cosLight < T(0.0f), T(0.0f), f), specular};
    }
};

}  // namespace kerato::surface
