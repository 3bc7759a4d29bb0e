// Directional albedo: the integral of a model over all lights.
//
// The variable is the halfway vector, about whose pole every highlight here is narrow, whatever the view.
#pragma once

#include "optics/quadrature.h"
#include "surface/ggx.h"

namespace kerato::surface {

/// Calls visit(h, solid angle) for the halfway vectors that face the view. `width` is that of the highlight.
template <class T, class Visit>
KERATO_HD void forEachHalfway(const Vector<T>& view, const Alpha<T>& width, Visit visit) {
    const auto forEachNode = [](const T& end, const T& first, auto at) {
        forEachPanel(end, first, T(0.8), [&](const QuadraturePanel<T>& panel) {
            KERATO_NO_UNROLL
            for (int node = 0; node < nodesPerPanel; ++node) at(panel.position(node), panel.weight(node));
        });
    };
    const auto alongAzimuth = [&](const Angle<T>& psi, const T& weight) {
        // In ψ, an anisotropic highlight is round.
        const T own = sqrt(sqr(width.x * psi.cos) + sqr(width.y * psi.sin)), x = width.x * psi.cos / own,
                y = width.y * psi.sin / own;
        const T lean = atan((view.x * x + view.y * y) / max(view.z, T(1e-7)));
        // The mirrored light sets at `horizon`, and at twice that the facet turns from the view. Neither has a node.
        const T horizon = T(pi / 4) + 0.5f * lean;
        for (const float start : {0.0f, 1.0f}) {
            forEachNode(horizon, max(own, start * horizon), [&](const T& past, const T& step) {
                const Angle<T> theta = angleOf(start * horizon + past);
                visit(Vector<T>{theta.sin * x, theta.sin * y, theta.cos},
                      weight * step * theta.sin * width.x * width.y / sqr(own));
            });
        }
    };
    // For a grazing view, `lean` swings from one end to the other at the two azimuths across it.
    const T toX = width.x * view.x + T(1e-20), toY = width.y * view.y,
            inverse = inverseSqrt(max(sqr(toX) + sqr(toY), T(1e-36)));
    const auto isSteep = sqr(toX) + sqr(toY) < T(1e-30);
    const Angle<T> across{select(isSteep, T(1.0f), toX * inverse), select(isSteep, T(0.0f), -toY * inverse)};
    forEachNode(T(pi / 2), max(4.0f * view.z * min(width.x, width.y) / max(width.x, width.y), T(0.02)),
                [&](const T& off, const T& weight) {
                    const Angle<T> turn = angleOf(off);
                    KERATO_NO_UNROLL
                    for (int quadrant = 0; quadrant < 4; ++quadrant)
                        alongAzimuth(across + Angle<T>{(quadrant & 1) != 0 ? turn.sin : -turn.sin,
                                                       (quadrant & 2) != 0 ? turn.cos : -turn.cos},
                                     weight);
                });
}

/// The light from above, the light from below, and their sum, for a model that has Directions.
template <class F>
struct Albedo {
    F model;

    template <class T>
    struct Arguments {
        typename F::template Arguments<T> model;  ///< with the normal along z
        T highlightWidth;
    };

    template <class T>
    KERATO_HD std::array<T, 3> operator()(const Arguments<T>& x) const {
        auto at = x.model;
        const Vector<T> view = at.directions.view;
        T above(0.0f), below(0.0f);
        forEachHalfway(view, {x.highlightWidth, x.highlightWidth}, [&](const Vector<T>& h, const T& solidAngle) {
            const T cosine = max(dot(view, h), T(0.0f));
            at.directions.light = (2.0f * cosine) * h - view;
            const T light = model(at).back() * (4.0f * cosine * solidAngle);
            above += select(at.directions.light.z < T(0.0f), T(0.0f), light);
            below += select(at.directions.light.z < T(0.0f), light, T(0.0f));
        });
        return {above, below, above + below};
    }
};

/// The same for GGX, whose transmitted light is counted as flux: without the 1/η² of radiance that leaves a medium.
struct GgxAlbedo {
    template <class T>
    struct Arguments {
        Vector<T> view;
        Alpha<T> highlightWidth;
        Index<T> index;
        T multiple;   ///< the albedo of any further lobe
        T transmits;  ///< 1, or 0 for a model with no transmission
    };

    template <class T>
    KERATO_HD std::array<T, 3> operator()(const Arguments<T>& x) const {
        const Alpha<T>& alpha = x.highlightWidth;
        T reflected = x.multiple, transmitted(0.0f);
        forEachHalfway(x.view, alpha, [&](const Vector<T>& h, const T& solidAngle) {
            const T cosine = max(dot(x.view, h), T(0.0f)), facets = distribution(h, alpha) * cosine * solidAngle;
            const Vector<T> mirrored = (2.0f * cosine) * h - x.view,
                            refracted = bend(-x.view, h, x.index.eta).direction;
            reflected += select(
                mirrored.z < T(0.0f), T(0.0f),
                facets * 4.0f * mirrored.z * visibility(x.view, mirrored, alpha) * reflectance(cosine, x.index).mean());
            transmitted +=
                select(refracted.z < T(0.0f),
                       facets * transmissionVisibility(x.view, refracted, alpha) * crossing(cosine, x.index), T(0.0f));
        });
        return {reflected, x.transmits * transmitted, reflected + x.transmits * transmitted};
    }
};

}  // namespace kerato::surface
