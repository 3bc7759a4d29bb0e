// A closed form of surface.dfg.
//
// A white surface returns all light but what its facets hide from each other. Fresnel's share of that albedo is
// (1 − N·V)⁵ for a mirror, and falls with roughness, as the facets that are seen turn toward the viewer.
#pragma once

#include <array>

#include "optics/scalar.h"

namespace kerato::surface {

struct FastDfg {
    template <class T>
    struct Constants {
        struct {
            T onset, width, steep, offset;  ///< how much of the lobe the horizon cuts off
        } horizon;
        struct {
            T base, rough, steep;
        } depth;
        struct {
            T smooth, rough;
        } loss;
        T ceiling;
        struct {
            T spread, lift, onset, rough, grazing;
        } fresnel;
    };

    template <class T>
    struct Arguments {
        T cosView, roughness;
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& p, const Constants<T>& c) const {
        // Both ratios below are 0 / 0 for a mirror seen edge-on.
        const T cosView = named("cos_view", max(p.cosView, T(1e-4)));
        const T alpha = named("alpha", sqr(p.roughness)), alpha2 = named("alpha2", sqr(alpha));
        const T cos2 = named("cos2", sqr(cosView)), steepRough = named("steep_rough", cosView * alpha);

        // The cut is deepest where the view is as high above the horizon as the lobe is wide.
        const T cut = named("horizon_cut", saturate(steepRough - c.horizon.onset * cos2) /
                                               (cos2 + alpha2 * (c.horizon.width + c.horizon.steep * steepRough)));
        const T depth = named("shadow_depth", c.depth.base + c.depth.rough * alpha2 + c.depth.steep * steepRough);
        const T shadowing = named("shadowing", p.roughness + (cut - c.horizon.offset) * depth);
        const T albedo = named("albedo", saturate(c.ceiling - (c.loss.smooth + c.loss.rough * alpha2) * shadowing));

        // At zero tilt the share is Schlick's own.
        const T tilt = named("facet_tilt", alpha * p.roughness);
        const T grazing = named("grazing", 1.0f - cosView), grazing4 = named("grazing4", sqr(sqr(grazing)));
        const T schlick = named("blurred_schlick", grazing * (grazing4 + c.fresnel.spread * tilt));
        const T facing =
            named("facing", c.fresnel.onset + c.fresnel.rough * alpha * (alpha + c.fresnel.grazing * grazing4));
        const T share =
            named("fresnel_share", saturate(schlick * (cosView + c.fresnel.lift * tilt) / (cosView + facing * tilt)));

        const T bias = named("bias", albedo * share);
        return {saturate(albedo - bias), bias};
    }
};

}  // namespace kerato::surface
