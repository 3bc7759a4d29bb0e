// The stage in the eye's own frame, and the eye's shape.
#pragma once

#include "eye/geometry.h"
#include "model/resolve.h"
#include "scene/rays.h"

namespace kerato::scene {

struct EyeSetting {
    Samples look;  ///< the inputs of eye.material
    eye::Conic<double> cornea;
    double limbus, iris, eyeball;  ///< radii
    Vector3 center;                ///< of the eyeball
    Basis camera;
    std::vector<Vector3> lights;

    EyeSetting(const Request& request, const Stage& stage);

    std::optional<SurfacePoint> intersect(const Vector3& through) const;

    /// The point's x and y and its texture coordinates, and the view's theta and phi.
    Samples pointsAt(std::span<const Hit> hits) const;

    bool isInFront(const Hit& hit) const { return hit.position.z > center.z; }
};

inline double fromAxis(const Hit& hit) {
    return std::sqrt(sqr(hit.position.x) + sqr(hit.position.y));
}

}  // namespace kerato::scene
