// A ray through the cornea and the aqueous humor, in either direction.
#pragma once

#include "eye/geometry.h"
#include "optics/snell.h"

namespace kerato::eye {

/// The way of a ray from the front of the cornea to the iris.
template <class T>
struct Passage {
    Vector<T> entry, inner, landing;  ///< `inner` is on the back of the cornea, or on the iris if that comes first
    T transmittance, valid;
};

template <class T>
KERATO_HD Passage<T> traceInward(const Eye<T>& eye, const T& x, const T& y, const Vector<T>& view) {
    const T radiusSquared = sqr(x) + sqr(y), limit = sqr(eye.limbusRadius);
    const auto isInside = radiusSquared <= limit;
    const Vector<T> entry{x, y, eye.front.heightAt(min(radiusSquared, limit))}, normal = eye.front.normalAt(entry);
    const Bent<T> first = bend(-view, normal, eye.etaCornea);

    const Ray<T> inCornea{entry, first.direction};
    const auto back = eye.back.crossings(inCornea);
    const T toBack = back.entering(), toIris = eye.iris.distanceAlong(inCornea);
    const auto crosses = T(0.0f) < back.discriminant && back.b < T(0.0f) && (toIris < T(0.0f) || toBack < toIris);
    const Vector<T> inner = inCornea.at(select(crosses, toBack, T(0.0f)));
    const Bent<T> second = bend(first.direction, eye.back.normalAt(inner), eye.etaAqueous / eye.etaCornea);

    const Ray<T> last{inner, select(crosses, second.direction, first.direction)};
    const T distance = eye.iris.distanceAlong(last),
            transmittance = first.transmitted * select(crosses, second.transmitted, T(1.0f));
    const auto isValid = isInside && T(0.0f) < dot(view, normal) && T(0.0f) < distance && T(0.0f) < transmittance;
    const Vector<T> landing = select(isValid, last.at(distance), entry);
    return {entry, select(isValid && crosses, inner, landing), landing, select(isValid, transmittance, T(0.0f)),
            select(isValid, T(1.0f), T(0.0f))};
}

/// The ray goes on smoothly where no light comes in, so that a search can follow it.
template <class T>
struct Departure {
    Ray<T> ray;
    T radiance;  ///< on the iris, for unit radiance outside
};

/// The same way backward, from the iris out.
template <class T>
KERATO_HD Departure<T> traceOutward(const Eye<T>& eye, const Ray<T>& ray) {
    const auto back = eye.back.crossings(ray);
    const T toBack = back.leaving();
    const auto crosses = T(0.0f) < back.discriminant && T(0.0f) < toBack;
    const T eta = select(crosses, eye.etaAqueous, eye.etaCornea);
    const Vector<T> inner = ray.at(select(crosses, toBack, T(0.0f)));
    const Bent<T> first = bend(ray.direction, -eye.back.normalAt(inner), eye.etaCornea / eta);

    const Ray<T> inCornea{inner, select(crosses, first.direction, ray.direction)};
    const auto front = eye.front.crossings(inCornea);
    const T toFront = max(front.leaving(), T(0.0f));
    const Vector<T> exit = inCornea.at(toFront), normal = eye.front.normalAt(exit);
    const Bent<T> second = bend(inCornea.direction, -normal, 1.0f / eye.etaCornea);

    const auto isOpen = T(0.0f) < front.discriminant && T(0.0f) < toFront && T(0.0f) < normal.z &&
                        sqr(exit.x) + sqr(exit.y) <= sqr(eye.limbusRadius);
    return {{exit, second.direction},
            select(isOpen, sqr(eta) * select(crosses, first.transmitted, T(1.0f)) * second.transmitted, T(0.0f))};
}

struct Refraction {
    template <class T>
    struct Arguments {
        Eye<T> eye;
        T x, y;
        Angle<T> theta, phi;
    };

    /// Where it lands, its transmittance, and whether it is valid.
    template <class T>
    KERATO_HD std::array<T, 4> operator()(const Arguments<T>& a) const {
        const Passage<T> ray = traceInward(a.eye, a.x, a.y, directionAt(a.theta, a.phi));
        return {ray.landing.x, ray.landing.y, ray.transmittance, ray.valid};
    }
};

}  // namespace kerato::eye
