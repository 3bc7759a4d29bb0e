// An eyeball. A model of refraction or of the caustic takes its place in the traced eye, and a material draws it all.
#include <algorithm>

#include "catalog/catalog.h"
#include "model/error.h"
#include "model/named.h"
#include "scene/scene.h"
#include "scene/traced_eye.h"

namespace kerato::scene {
namespace {

bool isWholeEye(const Model& model) {
    return findNamed(model.inputs, "light_theta") != nullptr && findNamed(model.outputs, "direct") != nullptr &&
           findNamed(model.outputs, "ambient") != nullptr && !model.baked;
}

/// Every model gets the color that tissue with this melanin has, and the stage's ambient light.
Request completed(Device& device, Request request, const Stage& stage) {
    const auto isGiven = [&](const char* input) { return findNamed(request.given, input) != nullptr; };
    if (isGiven("iris_melanin")) {
        if (isGiven("iris_color")) throw InputError("iris_melanin and iris_color both set the iris's color; keep one");
        Job job(device, Precision::single);
        const Request tissue{{*findNamed(request.given, "iris_melanin"), {"paths", 65536.0}}};
        const Subject::Colors color = Subject(findModel("eye.iris"), tissue).evaluate(job, {}, {"reflectance"}).front();
        request.given.push_back({"iris_color", Rgb{color[0][0], color[1][0], color[2][0]}});
    }
    const auto limited = [&](int c) {
        return std::min(stage.ambient[c], findNamed(findModel("eye.material").inputs, "environment")->high);
    };
    if (!isGiven("environment")) request.given.push_back({"environment", Rgb{limited(0), limited(1), limited(2)}});
    return request;
}

/// A material's coordinates reach only to the eyeball's rim. A point behind it is turned there, with the directions.
Vector3 turnedToRim(const Vector3& direction, const Vector3& normal) {
    const double across = std::hypot(normal.x, normal.y);
    const Vector3 outward = across > 0 ? Vector3{normal.x / across, normal.y / across, 0} : Vector3{1, 0, 0};
    const double out = dot(direction, outward);
    return direction + (dot(direction, normal) - out) * outward +
           Vector3{0, 0, direction.z * (across - 1) - out * normal.z};
}

/// The directions lie along axis 1.
void setAngles(Samples& points, const std::string& prefix, std::span<const Vector3> directions,
               std::span<const Hit> behind) {
    if (directions.empty()) return;
    std::vector<double> thetas, phis;
    for (const Vector3& direction : directions) {
        for (std::size_t i = 0; i < std::max<std::size_t>(behind.size(), 1); ++i) {
            const auto [theta, phi] = anglesOf(behind.empty() ? direction : turnedToRim(direction, behind[i].normal));
            thetas.push_back(theta);
            phis.push_back(phi);
        }
    }
    const Shape shape = Shape::along(0, thetas.size() / directions.size()).with(1, directions.size());
    points.set(prefix + "theta", {shape, std::move(thetas)});
    points.set(prefix + "phi", {shape, std::move(phis)});
}

/// The hits lie all before the rim, or all behind it.
void drawMaterial(Device& device, const Subject& material, const EyeSetting& eye, std::span<const Hit> hits,
                  const Stage& stage, Rendering& picture) {
    Samples points = eye.pointsAt(hits);
    const std::span<const Hit> behind = eye.isInFront(hits.front()) ? std::span<const Hit>() : hits;
    setAngles(points, "", {&eye.camera.forward, 1}, behind);
    setAngles(points, "light_", eye.lights, behind);
    Job job(device, Precision::single);
    const std::vector<Subject::Colors> values = material.evaluate(job, points, {"direct", "ambient"});
#pragma omp parallel for
    for (std::size_t i = 0; i < hits.size(); ++i) {
        for (int c = 0; c < 3; ++c) {
            double radiance = values[1][c][i];
            for (std::size_t l = 0; l < eye.lights.size(); ++l)
                radiance += stage.lights[l].irradiance[c] * values[0][c][l * hits.size() + i];
            setPixel(picture, hits[i], c, radiance);
        }
    }
}

std::vector<Rendering> draw(Device& device, const std::vector<Model>& models, const Request& asked,
                            const Stage& stage) {
    const Request request = completed(device, asked, stage);
    const EyeSetting eye(request, stage);
    std::vector<Rendering> pictures;
    pictures.reserve(models.size());
    std::vector<const Model*> parts;
    std::vector<Rendering*> ofParts;
    for (const Model& model : models) {
        pictures.emplace_back(stage.width, stage.height, backdrop);
        if (isWholeEye(model)) continue;
        parts.push_back(&model);
        ofParts.push_back(&pictures.back());
    }
    std::optional<TracedEye> traced;
    if (!parts.empty()) traced.emplace(device, eye, request, stage);

    std::vector<Hit> all = castRays(stage, eye.camera, eyeFraming * eye.eyeball,
                                    [&](const Vector3& through) { return eye.intersect(through); });
    const auto rim = std::partition(all.begin(), all.end(), [&](const Hit& hit) { return eye.isInFront(hit); });
    for (const std::span<const Hit> half : {std::span(all.begin(), rim), std::span(rim, all.end())}) {
        for (const std::span<const Hit> hits : inBatches(half)) {
            if (traced) traced->draw(hits, parts, ofParts);
            for (std::size_t m = 0; m < models.size(); ++m)
                if (isWholeEye(models[m]))
                    drawMaterial(device, Subject(models[m], request), eye, hits, stage, pictures[m]);
        }
    }
    return pictures;
}

}  // namespace

Scene eyeScene() {
    return {.name = "eye",
            .exactModel = "eye.refraction",
            .draws = "a model of refraction, of the caustic or of the whole eye",
            .takes = [](const Model& model) { return isRefraction(model) || isCaustic(model) || isWholeEye(model); },
            .draw = draw,
            .stage = {.lights = {{{-35, 30}, {3, 3, 3}}, {{75, -10}, {1.2, 1.2, 1.2}}},
                      .ambient = {0.25, 0.25, 0.25},
                      .gaze = {-8, 0}},
            .material = {{"light_radius", 7.0}},  // larger than the sun, as a lamp in a room is
            .ownInputs = {"iris_melanin", "iris_color", "iris_map", "sclera_map", "pupil_scale", "light_radius",
                          "eyeball_radius"},
            .finestHeight = 768};
}

}  // namespace kerato::scene
