// What the camera sees of one smooth object.
#pragma once

#include <functional>
#include <span>

#include "scene/stage.h"

namespace kerato::scene {

struct SurfacePoint {
    Vector3 position, normal;
};

struct Hit : SurfacePoint {
    std::uint32_t pixel;
    float coverage;
};

/// The first point of the object on the line through `through`, seen from far along the view.
using Intersect = std::function<std::optional<SurfacePoint>(const Vector3& through)>;

/// Half a picture's height, in radii of the object, at a zoom of 1.
inline constexpr double eyeFraming = 1.16, sphereFraming = 1.08;

/// A hit for each pixel that the object covers any of. `camera` is in the object's frame, where `unit` is the
/// stage's 1.
std::vector<Hit> castRays(const Stage& stage, const Basis& camera, double unit, const Intersect& intersect);

std::vector<std::span<const Hit>> inBatches(std::span<const Hit> hits);

/// The front of a sphere, as seen along `view`.
std::optional<SurfacePoint> onSphere(const Vector3& center, double radius, const Vector3& through, const Vector3& view);

void setPixel(Rendering& picture, const Hit& hit, int channel, double radiance);

}  // namespace kerato::scene
