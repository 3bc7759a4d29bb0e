#include "scene/eye_setting.h"

#include "catalog/eye_arguments.h"
#include "scene/subject.h"

namespace kerato::scene {
namespace {

template <class Function>
Column columnOf(std::span<const Hit> hits, Function value) {
    return Column::tabulate(0, hits.size(), [&](double i) { return value(hits[static_cast<std::size_t>(i)]); });
}

}  // namespace

EyeSetting::EyeSetting(const Request& request, const Stage& stage)
    : look(Subject(findModel("eye.material"), request).material()),
      cornea{1 / look["cornea_radius"].least(), 1 + look["cornea_conic"].least(), 0},
      limbus(look["limbus_radius"].least()),
      iris(look["iris_radius"].least()),
      eyeball(look["eyeball_radius"].least()),
      center{0, 0, cornea.heightAt(sqr(limbus)) - safeSqrt(sqr(eyeball) - sqr(limbus))} {
    catalog::checkEye(look);
    const Basis gaze = Basis::toward(stage.gaze), inWorld = Basis::toward(stage.camera);
    camera = {gaze.toLocal(inWorld.right), gaze.toLocal(inWorld.up), gaze.toLocal(inWorld.forward)};
    for (const Light& light : stage.lights) lights.push_back(gaze.toLocal(light.direction()));
}

std::optional<SurfacePoint> EyeSetting::intersect(const Vector3& through) const {
    const eye::Ray<double> ray{center + through + 2 * eyeball * camera.forward, -camera.forward};
    const auto crossings = cornea.crossings(ray);
    const Vector3 point = ray.at(crossings.entering());
    const double rim = cornea.heightAt(sqr(limbus));
    if (crossings.discriminant > 0 && point.z >= rim && sqr(point.x) + sqr(point.y) <= sqr(limbus) &&
        dot(cornea.normalAt(point), camera.forward) > 0) {
        // From behind, the eyeball hides it.
        const auto ball = onSphere(center, eyeball, ray.origin, camera.forward);
        if (!ball || dot(ball->position - point, camera.forward) <= 0)
            return SurfacePoint{point, cornea.normalAt(point)};
    }
    return onSphere(center, eyeball, ray.origin, camera.forward);
}

Samples EyeSetting::pointsAt(std::span<const Hit> hits) const {
    Samples points;
    const auto [theta, phi] = anglesOf(camera.forward);
    points.set("theta", theta);
    points.set("phi", phi);
    // The maps are of the front, so the back gets their rim.
    const auto scale = [&](const Hit& hit) { return isInFront(hit) ? 1 : eyeball / std::max(fromAxis(hit), 1e-9); };
    points.set("x", columnOf(hits, [](const Hit& hit) { return hit.position.x; }));
    points.set("y", columnOf(hits, [](const Hit& hit) { return hit.position.y; }));
    points.set("u", columnOf(hits, [&](const Hit& hit) {
                   return saturate(0.5 + 0.5 * scale(hit) * hit.position.x / eyeball);
               }));
    points.set("v", columnOf(hits, [&](const Hit& hit) {
                   return saturate(0.5 - 0.5 * scale(hit) * hit.position.y / eyeball);
               }));
    return points;
}

}  // namespace kerato::scene
