// The light that GGX loses by leaving out all but the first facet, given back as one more lobe (Kulla and Conty 2017).
//
// With E the albedo of a surface that reflects everything, the lobe is (1 − E_o)(1 − E_i) / (π (1 − E_mean)). That is
// reciprocal, and makes such a surface's albedo exactly 1.
#pragma once

#include "surface/ggx.h"
#include "surface/split_sum.h"

namespace kerato::surface {

/// What is the same for every direction.
struct CompensationMeans {
    template <class T>
    struct Arguments {
        T alpha;
        Index<T> index;
    };

    /// 1 − E_mean, and the share of that light which Fresnel leaves after all its facets.
    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& x) const {
        T lost(0.0f), fresnel(0.0f);
        forEachPanel(T(1.0f), T(0.05), T(1.0f), [&](const QuadraturePanel<T>& panel) {
            KERATO_NO_UNROLL
            for (int node = 0; node < nodesPerPanel; ++node) {
                const T cosine = panel.position(node), weight = 2.0f * cosine * panel.weight(node);
                const auto [scale, bias] = SplitSum{Masking::correlated}(SplitSum::Arguments<T>{cosine, x.alpha});
                lost += weight * saturate(1.0f - scale - bias);
                fresnel += weight * reflectance(cosine, x.index).mean();
            }
        });
        return {lost, sqr(fresnel) * (1.0f - lost) / (1.0f - fresnel * lost)};
    }
};

struct CompensatedGgx {
    template <class T>
    struct Arguments {
        Vector<T> view, light;
        T alpha;
        Index<T> index;
        T lostAtView, lostAtLight, lostOnAverage, kept;
    };

    /// The two lobes, the BRDF, and their sum.
    template <class T>
    KERATO_HD std::array<T, 4> operator()(const Arguments<T>& x) const {
        const T single = reflectionBrdf(x.view, x.light, {x.alpha, x.alpha}, x.index), cosine = abs(x.light.z);
        const T multiple = select(x.light.z < T(0.0f), T(0.0f),
                                  x.kept * x.lostAtView * x.lostAtLight / (T(pi) * max(x.lostOnAverage, T(1e-6))));
        return {single * cosine, multiple * cosine, single + multiple, (single + multiple) * cosine};
    }
};

}  // namespace kerato::surface
