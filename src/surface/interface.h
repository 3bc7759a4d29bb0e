// A smooth boundary: how much it reflects, and where the light goes.
#pragma once

#include "optics/snell.h"
#include "surface/frame.h"

namespace kerato::surface {

template <class T>
struct Polarized {
    T s, p;

    KERATO_HD T mean() const { return 0.5f * (s + p); }
};

/// The exact Fresnel equations for a dielectric or a conductor, from either side (Born and Wolf, section 14.4).
///
/// With a + ib = √((η + ik)² − sin²θ), each is a ratio of sums of squares, and past the critical angle both are 1.
template <class T>
KERATO_HD Polarized<T> reflectance(const T& cosIncident, const Index<T>& index) {
    const T c = max(cosIncident, T(1e-7)), sinSquared = 1.0f - sqr(c);  // Grazing light at η = 1 would be 0/0.
    const T real = (index.eta - 1.0f) * (index.eta + 1.0f) - sqr(index.k) + sqr(c),
            imaginary = 2.0f * index.eta * index.k;
    // The larger of a² and b² has no cancellation, and the other follows from their product.
    const T larger = max(0.5f * (sqrt(sqr(real) + sqr(imaginary)) + abs(real)), T(1e-30)),
            smaller = 0.25f * sqr(imaginary) / larger;
    const T a = sqrt(select(real < T(0.0f), smaller, larger)), bSquared = select(real < T(0.0f), larger, smaller);
    const T s = (sqr(a - c) + bSquared) / (sqr(a + c) + bSquared), across = bSquared * sqr(c);
    return {s, s * (sqr(a * c - sinSquared) + across) / (sqr(a * c + sinSquared) + across)};
}

/// At normal incidence.
template <class T>
KERATO_HD T f0Of(const Index<T>& index) {
    return named("f0", (sqr(index.eta - 1.0f) + sqr(index.k)) / (sqr(index.eta + 1.0f) + sqr(index.k)));
}

struct Reflectance {
    template <class T>
    struct Arguments {
        T cosTheta;
        Index<T> index;
    };

    /// Unpolarized, what is not reflected, and then s and p.
    template <class T>
    KERATO_HD std::array<T, 4> operator()(const Arguments<T>& x) const {
        const Polarized<T> r = reflectance(x.cosTheta, x.index);
        return {r.mean(), max(1.0f - r.mean(), T(0.0f)), r.s, r.p};
    }
};

/// Schlick 1994, with its power as a constant.
struct Schlick {
    template <class T>
    struct Constants {
        T power;
    };

    template <class T>
    struct Arguments {
        T cosTheta, f0;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        return {x.f0 + (1.0f - x.f0) * safePow(1.0f - x.cosTheta, c.power)};
    }
};

/// The two rays that leave, for light that comes from a direction.
struct IdealRay {
    enum class Kind : unsigned char { mirrored, refracted };
    Kind kind;

    template <class T>
    struct Arguments {
        Vector<T> light;
        Index<T> index;
    };

    /// Its direction, and the share of the light that it carries. A ray that carries none has no direction.
    template <class T>
    KERATO_HD std::array<T, 4> operator()(const Arguments<T>& x) const {
        if (kind == Kind::mirrored) return {-x.light.x, -x.light.y, x.light.z, reflectance(x.light.z, x.index).mean()};
        const auto [d, transmitted] = bend(-x.light, {T(0.0f), T(0.0f), T(1.0f)}, x.index.eta);
        const auto ifAny = [&, exists = T(0.0f) < transmitted && x.index.k <= T(0.0f)](const T& value) {
            return select(exists, value, T(0.0f));
        };
        return {ifAny(d.x), ifAny(d.y), ifAny(d.z), ifAny(transmitted)};
    }
};

}  // namespace kerato::surface
