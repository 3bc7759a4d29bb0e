// Two exact terms of refraction in a fiber, which real-time formulas approximate.
#pragma once

#include "optics/angle.h"

namespace kerato::hair {

/// η′: the index that bends the projection of a ray onto the normal plane (Bravais's law).
template <class T>
KERATO_HD T etaPrime(const T& cosTheta, const T& contrast) {
    return sqrt(contrast + sqr(cosTheta)) / cosTheta;
}

struct EtaPrime {
    template <class T>
    struct Arguments {
        T cosTheta, contrast;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x) const {
        return {etaPrime(x.cosTheta, x.contrast)};
    }
};

/// The offset h whose TT path leaves at φ (d'Eon et al. 2014). Such a path exists only where sin(φ/2) ≥ 1/η′.
struct TransmittedOffset {
    template <class T>
    struct Arguments {
        T cosTheta, contrast;
        Angle<T> halfPhi;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x) const {
        // 1 + a² − 2 a sin(φ/2), as a sum of squares. It is zero only for η = 1 at φ = 180°, where any h will do.
        const T a = 1.0f / etaPrime(x.cosTheta, x.contrast);
        return {x.halfPhi.cos / safeSqrt(sqr(x.halfPhi.cos) + sqr(x.halfPhi.sin - a))};
    }
};

}  // namespace kerato::hair
