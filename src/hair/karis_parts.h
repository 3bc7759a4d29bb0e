// The four curve fits inside Karis's hair model, and what two of them were fitted to.
// Karis 2016, "Physically Based Hair Shading in Unreal".
#pragma once

#include "hair/refraction.h"
#include "hair/shading.h"
#include "optics/distributions.h"

namespace kerato::hair {

template <class T>
struct TwoConstants {
    T a, b;
};

/// The logarithm of the distribution of TT or TRT over φ.
template <class T>
KERATO_HD T karisLogDistribution(const T& cosPhi, const TwoConstants<T>& c) {
    return c.a * cosPhi + c.b;
}

template <class T>
KERATO_HD T karisEtaPrime(const T& cosTheta, const TwoConstants<T>& c) {
    return c.a / cosTheta + c.b * cosTheta;
}

/// The offset h whose TT path leaves at φ.
template <class T>
KERATO_HD T karisOffset(const Azimuth<T>& phi, const T& inverseEtaPrime, const TwoConstants<T>& c) {
    return phi.cosHalf * (1.0f + inverseEtaPrime * (c.a - c.b * phi.cos));
}

struct KarisDistribution {
    template <class T>
    struct Arguments {
        T cosPhi;
    };
    template <class T>
    using Constants = TwoConstants<T>;

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        return {exp(karisLogDistribution(x.cosPhi, c))};
    }
};

struct KarisEtaPrime {
    template <class T>
    struct Arguments {
        T cosTheta;
    };
    template <class T>
    using Constants = TwoConstants<T>;

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        return {karisEtaPrime(x.cosTheta, c)};
    }
};

/// It takes the exact η′, so that its error is its own.
struct KarisOffset {
    template <class T>
    struct Arguments {
        T cosTheta, contrast;
        Azimuth<T> phi;
    };
    template <class T>
    using Constants = TwoConstants<T>;

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        return {karisOffset(x.phi, 1.0f / named("eta_prime", etaPrime(x.cosTheta, x.contrast)), c)};
    }
};

/// The untrimmed logistics that stood in for TT and TRT when the published constants were fitted.
struct KarisLogistic {
    template <class T>
    struct Arguments {
        T phi;  ///< radians, −π to π
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& x) const {
        return {logistic(T(pi) - abs(x.phi), T(1 / 0.35)), 0.75f * logistic(x.phi, T(1 / 0.15))};
    }
};

}  // namespace kerato::hair
