// Three cheap answers to multiple scattering, each in the terms of the slab in slab.h, so that it can be held to it.
#pragma once

#include "hair/dual_scattering.h"

namespace kerato::hair {

/// Karis 2016: a wrapped diffuse term about a false normal, the part of the view across the fiber.
struct KarisDiffuse {
    template <class T>
    struct Constants {
        T gain, colorPower, wrap, wrapScale, tangentShare;
    };

    template <class T>
    struct Arguments {
        Angle<T> thetaI;
        T cosPhi;
        T logColor, logLuma;
        T scatter, shadow;
    };

    /// Its one lobe, and the total.
    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        const T wrapped = named("wrapped", saturate((x.thetaI.cos * x.cosPhi + c.wrap) * c.wrapScale));
        const T diffuse = named("diffuse", wrapped + c.tangentShare * (1.0f - abs(x.thetaI.sin) - wrapped));
        const T tint = named("tint", exp(c.colorPower * x.logColor + (1.0f - x.shadow) * (x.logColor - x.logLuma)));
        const T value = c.gain * T(1 / pi) * diffuse * x.scatter * tint;
        return {value, value};
    }
};

/// What dual scattering makes of a slab: the light that gets through, and the light that met two fibers or more.
/// Single scattering is no part of it, since a shader takes that from the fiber's own model.
struct DualSlab {
    template <class T>
    struct Constants {
        T forwardDensity, backwardDensity;
    };

    template <class T>
    struct Arguments {
        T forward, backward;
        T fibers;  ///< the mean number along the ray; their count is Poisson
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        const T none = named("meets_none", exp(-x.fibers)), one = named("meets_one", x.fibers * none);
        const T several = named("meets_several", max(-expm1(-x.fibers) - one, T(0.0f)));
        const T throughSome = named("through_some", max(exp(x.fibers * (x.forward - 1.0f)) - none, T(0.0f)));
        const T throughSeveral = named("through_several", max(throughSome - one * x.forward, T(0.0f)));
        return {none + c.forwardDensity * throughSome,
                c.forwardDensity * throughSeveral + c.backwardDensity * several * backscatter(x.forward, x.backward)};
    }
};

/// Chiang et al. 2016: the color of a deep mass of hair, which is the `color` input read backward.
struct ChiangColor {
    template <class T>
    struct Constants {
        std::array<T, 6> polynomial;
    };

    template <class T>
    struct Arguments {
        T rootSigma, betaN;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        return {exp(-x.rootSigma * max(polynomial(c.polynomial, x.betaN), T(0.0f)))};
    }
};

}  // namespace kerato::hair
