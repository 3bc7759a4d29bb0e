// Where a shader takes the view to land on the iris. Each starts from the mesh's own point and normal.
#pragma once

#include "optics/vector.h"

namespace kerato::eye {

template <class T>
struct SurfaceRay {
    Vector<T> position, normal, view;
    T irisDepth;
};

/// A shift against the view, in proportion to the height above the iris.
struct Parallax {
    template <class T>
    using Arguments = SurfaceRay<T>;
    template <class T>
    struct Constants {
        T scale;
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& a, const Constants<T>& c) const {
        const T reach = named("reach", c.scale * (a.irisDepth + a.position.z));
        return {a.position.x - reach * a.view.x, a.position.y - reach * a.view.y};
    }
};

/// The refracted ray, times η, is this much of the normal less the view.
template <class T>
KERATO_HD T normalShare(const Vector<T>& normal, const Vector<T>& view, const T& eta) {
    const T cosine = named("cos_incident", dot(normal, view));
    return named("normal_share", cosine - sqrt(sqr(cosine) + (sqr(eta) - 1.0f)));
}

/// A ray that is level, or rises, is held to a shallow descent.
template <class T>
KERATO_HD T descentOf(const T& down) {
    return named("descent", max(down, T(0.01)));
}

/// One bend, as engines have it.
struct Snell {
    template <class T>
    using Arguments = SurfaceRay<T>;
    template <class T>
    struct Constants {
        T eta, depth;
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& a, const Constants<T>& c) const {
        const T share = normalShare(a.normal, a.view, c.eta);
        const T reach =
            named("reach", (c.depth * a.irisDepth + a.position.z) / descentOf(a.view.z - share * a.normal.z));
        return {a.position.x + reach * (share * a.normal.x - a.view.x),
                a.position.y + reach * (share * a.normal.y - a.view.y)};
    }
};

/// One bend, and what the cornea's back adds. The cornea thickens away from its apex, so the ray is moved on along the
/// normal and the view by amounts that grow with the point's depth.
struct FastRefraction {
    template <class T>
    using Arguments = SurfaceRay<T>;
    template <class T>
    struct Constants {
        T eta, depth, depthView, steepening, alongNormal, alongView;
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& a, const Constants<T>& c) const {
        const T share = normalShare(a.normal, a.view, c.eta);
        const T height = named("height", (c.depth + c.depthView * a.view.z) * a.irisDepth + a.position.z);
        const T reach = named("reach", height / descentOf(a.view.z + c.steepening - share * a.normal.z));
        const T normals = named("normals", reach * share + c.alongNormal * a.position.z);
        const T views = named("views", reach + c.alongView * a.position.z);
        return {a.position.x + normals * a.normal.x - views * a.view.x,
                a.position.y + normals * a.normal.y - views * a.view.y};
    }
};

}  // namespace kerato::eye
