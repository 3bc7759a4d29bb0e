// What a shader has in place of paths through tissue.
#pragma once

#include "eye/tissue.h"

namespace kerato::eye {

/// Subsurface texture mapping (François et al. 2008): light that is scattered once, along the view's way down through
/// the layers. Each layer is as thick as the depth map has it where that way gets to it, and integrates in closed form.
struct Subsurface {
    /// With 1, 0 and 1 it is single scattering. A fit makes it stand in for the rest too.
    template <class T>
    struct Constants {
        T gain;
        T diffusion;   ///< an even phase function that is added, in proportion to the albedo squared
        T extinction;  ///< the share of scattered light that counts as lost to the ray
    };

    template <class T>
    struct Arguments {
        Layers<T> layers;
        T eta;
        Angle<T> theta, viewTheta;
        T cosPhi;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& a, const Constants<T>& c) const {
        const Refracted<T> light = refracted(a.theta, a.eta), view = refracted(a.viewTheta, a.eta);
        const T cosTurn =
            named("cos_turn", -(light.theta.cos * view.theta.cos) - light.theta.sin * view.theta.sin * a.cosPhi);
        const T cosines = named("cosines", light.theta.cos + view.theta.cos);
        const T downAndUp = named("down_and_up", cosines / (light.theta.cos * view.theta.cos));
        T sum(0.0f), above(1.0f);
        KERATO_UNROLL
        for (const Layer<T>& layer : a.layers) {
            const T lost = named("lost", 1.0f - layer.albedo * (1.0f - c.extinction));
            const T source = named(
                "source", layer.albedo * (henyeyGreenstein(cosTurn, layer.g) + c.diffusion * sqr(layer.albedo)) / lost);
            const T below = named("below", above * exp(-(layer.opticalDepth * lost * downAndUp)));
            sum += source * (above - below);
            above = below;
        }
        return {c.gain * light.transmitted * view.transmitted / (sqr(a.eta) * cosines) * sum};
    }
};

/// A radial profile as a sum of Gaussians (d'Eon, Luebke and Enderton 2007), each of which blurs in two passes.
struct Gaussians {
    static constexpr int count = 4;

    template <class T>
    struct Gaussian {
        T deviation;
        std::array<T, 3> weight;
    };

    template <class T>
    using Constants = std::array<Gaussian<T>, count>;

    template <class T>
    struct Arguments {
        T radius;
        std::array<T, 3> channel;  ///< weights that pick one channel of a color
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& a, const Constants<T>& gaussians) const {
        const T radiusSquared = named("radius2", sqr(a.radius));
        T sum(0.0f);
        KERATO_UNROLL
        for (const auto& [deviation, weight] : gaussians) {
            const T height = picked(weight, a.channel) / (T(2 * pi) * sqr(deviation));
            sum += height * exp(-0.5f / sqr(deviation) * radiusSquared);
        }
        return {sum};
    }
};

}  // namespace kerato::eye
