// The terms of a GGX reflection (Walter et al. 2007). The roughness α is the square of the one that an artist sets.
#pragma once

#include "optics/scalar.h"

namespace kerato {

/// D, from the squared sine and cosine between the normal and the halfway vector. A sine that comes from a cross
/// product keeps the peak precise, where 1 − cos² would not.
template <class T>
KERATO_HD T ggxDistribution(const T& sinSquared, const T& cosSquared, const T& alpha) {
    return T(1 / pi) *
           sqr(named("ggx_root", alpha / max(sinSquared + named("alpha2", sqr(alpha)) * cosSquared, T(1e-12))));
}

/// Heitz's height-correlated Smith masking over 4 cos cos. A direction's root is cos θ (1 + 2Λ).
template <class T>
KERATO_HD T correlatedVisibility(const T& cosView, const T& viewRoot, const T& cosLight, const T& lightRoot,
                                 float least) {
    return 0.5f / max(cosLight * viewRoot + cosView * lightRoot, T(least));
}

/// The same with its two roots replaced by lines (Karis; Hammon 2017).
template <class T>
KERATO_HD T jointSmithVisibility(const T& cosView, const T& cosLight, const T& alpha, float least = 1e-6f) {
    const T smooth = named("smoothness", 1.0f - alpha);
    return 0.5f / max(cosLight * named("view_line", cosView * smooth + alpha) + cosView * (cosLight * smooth + alpha),
                      T(least));
}

}  // namespace kerato
