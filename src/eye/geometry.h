// The front of an eye, and the frame that all eye code shares.
//
// The origin is the apex of the cornea, and +z leaves the eye. A view or a light points away from it. Lengths are in
// millimeters, but nothing here depends on their scale.
#pragma once

#include "optics/vector.h"

namespace kerato::eye {

template <class T>
struct Ray {
    Vector<T> origin, direction;

    KERATO_HD Vector<T> at(const T& distance) const { return origin + distance * direction; }
};

/// A quotient that is huge where the divisor is zero.
template <class T>
KERATO_HD T safeQuotient(const T& a, const T& b) {
    return a / select(abs(b) < T(1e-20), T(1e-20), b);
}

/// c (x² + y² + shape z²) + 2z = 0, with z from the apex: a sphere at shape 1, and a paraboloid at 0.
template <class T>
struct Conic {
    T curvature, shape, apex;

    KERATO_HD T heightAt(const T& radiusSquared) const {
        return apex - curvature * radiusSquared / (1.0f + safeSqrt(1.0f - shape * sqr(curvature) * radiusSquared));
    }

    KERATO_HD Vector<T> normalAt(const Vector<T>& point) const {
        return normalized(
            Vector<T>{curvature * point.x, curvature * point.y, 1.0f + curvature * shape * (point.z - apex)});
    }

    /// Along a ray, the surface is a t² + 2 b t + c = 0. A ray that misses gets its nearest point.
    struct Crossings {
        T a, b, c, discriminant;

        KERATO_HD T entering() const { return safeQuotient(c, safeSqrt(discriminant) - b); }
        KERATO_HD T leaving() const {
            const T root = safeSqrt(discriminant);
            const auto isAhead = T(0.0f) < b && T(0.0f) < discriminant;
            return safeQuotient(select(isAhead, -c, root - b), select(isAhead, root + b, a));
        }
    };

    KERATO_HD Crossings crossings(const Ray<T>& ray) const {
        const Vector<T> o{ray.origin.x, ray.origin.y, ray.origin.z - apex}, &d = ray.direction;
        const auto form = [&](const Vector<T>& p, const Vector<T>& q) {
            return curvature * (p.x * q.x + p.y * q.y + shape * p.z * q.z);
        };
        const T a = form(d, d), b = form(o, d) + d.z, c = form(o, o) + 2.0f * o.z;
        return {a, b, c, sqr(b) - a * c};
    }
};

/// z = −depth − slope r: a plane, or a cone whose rim lies deeper for a slope above zero.
template <class T>
struct Iris {
    T depth, slope;

    KERATO_HD Vector<T> pointAt(const T& x, const T& y) const {
        return {x, y, -depth - slope * safeSqrt(sqr(x) + sqr(y))};
    }

    KERATO_HD Vector<T> normalAt(const T& x, const T& y) const {
        const T lean = slope * inverseSqrt(max(sqr(x) + sqr(y), T(1e-30)));
        return normalized(Vector<T>{lean * x, lean * y, T(1.0f)});
    }

    /// How far a ray from above goes to meet it, or −1 if it never does.
    KERATO_HD T distanceAlong(const Ray<T>& ray) const {
        const auto& [o, d] = ray;
        const T height = o.z + depth, slopeSquared = sqr(slope);
        const T a = sqr(d.z) - slopeSquared * (sqr(d.x) + sqr(d.y));
        const T b = height * d.z - slopeSquared * (o.x * d.x + o.y * d.y);
        const T c = sqr(height) - slopeSquared * (sqr(o.x) + sqr(o.y));
        // The discriminant is slope² times this, which is written so that a plane loses nothing to rounding.
        const T reach =
            sqr(height * d.x - o.x * d.z) + sqr(height * d.y - o.y * d.z) - slopeSquared * sqr(o.x * d.y - o.y * d.x);
        const T root = slope * safeSqrt(reach);
        const T distance = select(b * root < T(0.0f), safeQuotient(root - b, a), safeQuotient(-c, root + b));
        const auto isOnThisNappe = slope * (height + distance * d.z) <= T(1e-5) * abs(slope) * depth;
        return select(T(0.0f) <= slopeSquared * reach && T(0.0f) < distance && isOnThisNappe, distance, T(-1.0f));
    }
};

template <class T>
struct Eye {
    Conic<T> front, back;
    T limbusRadius;
    Iris<T> iris;
    T etaCornea, etaAqueous;
};

}  // namespace kerato::eye
