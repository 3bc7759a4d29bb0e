// An opaque sphere. Its tangents run around +y.
#include <algorithm>

#include "fitting/laws.h"
#include "model/named.h"
#include "scene/curve.h"
#include "scene/rays.h"
#include "scene/scene.h"
#include "scene/subject.h"

namespace kerato::scene {
namespace {

/// By the root of the view's cosine.
using Albedo = Curve<double, 9>;

Albedo albedoOf(Device& device, const Subject& subject) {
    Albedo albedo;
    for (std::size_t i = 0; i < albedo.points.size(); ++i)
        albedo.points[i] = albedoAt(device, subject.model(), subject.material(),
                                    std::min(toDegrees(std::acos(sqr(albedo.placeOf(i)))), 89.0));
    return albedo;
}

Samples directionsAt(std::span<const Hit> hits, const Stage& stage) {
    const std::size_t count = hits.size(), lights = stage.lights.size();
    std::vector<Vector3> directions{Basis::toward(stage.camera).forward};
    for (const Light& light : stage.lights) directions.push_back(light.direction());
    std::vector<double> thetaO(count), phiO(count), thetaI(count * lights), phi(count * lights);
#pragma omp parallel for
    for (std::size_t i = 0; i < count; ++i) {
        const Vector3 normal = hits[i].normal, tangent = normalized(Vector3{normal.z, 0, -normal.x});
        const Basis frame{tangent, cross(normal, tangent), normal};
        std::tie(thetaO[i], phiO[i]) = anglesOf(frame.toLocal(directions.front()));
        thetaO[i] = std::min(thetaO[i], 90.0);
        for (std::size_t l = 0; l < lights; ++l) {
            const auto [polar, azimuth] = anglesOf(frame.toLocal(directions[l + 1]));
            thetaI[l * count + i] = polar;
            phi[l * count + i] = azimuth - phiO[i];
        }
    }
    Samples samples;
    samples.set("theta_o", Column::along(0, std::move(thetaO)));
    samples.set("phi_o", Column::along(0, std::move(phiO)));
    samples.set("theta_i", {Shape::along(0, count).with(1, lights), std::move(thetaI)});
    samples.set("phi", {Shape::along(0, count).with(1, lights), std::move(phi)});
    return samples;
}

std::vector<Rendering> draw(Device& device, const std::vector<Model>& models, const Request& request,
                            const Stage& stage) {
    const Basis camera = Basis::toward(stage.camera);
    std::vector<Subject> subjects;
    std::vector<Albedo> albedos;
    std::vector<Rendering> pictures;
    for (const Model& model : models) {
        albedos.push_back(albedoOf(device, subjects.emplace_back(model, request)));
        pictures.emplace_back(stage.width, stage.height, backdrop);
    }

    const std::vector<Hit> all = castRays(
        stage, camera, sphereFraming, [&](const Vector3& through) { return onSphere({}, 1, through, camera.forward); });
    for (const std::span<const Hit> hits : inBatches(all)) {
        const Samples directions = directionsAt(hits, stage);
        for (std::size_t m = 0; m < models.size(); ++m) {
            // Light from behind would have come through the sphere.
            const char* output = findNamed(models[m].outputs, "transmitted") != nullptr ? "specular" : "total";
            Job job(device, Precision::single);
            const Subject::Colors lobe =
                stage.lights.empty() ? Subject::Colors() : subjects[m].evaluate(job, directions, {output}).front();
#pragma omp parallel for
            for (std::size_t i = 0; i < hits.size(); ++i) {
                for (int c = 0; c < 3; ++c) {
                    double radiance =
                        stage.ambient[c] * albedos[m].at(safeSqrt(dot(hits[i].normal, camera.forward)), c);
                    for (std::size_t l = 0; l < stage.lights.size(); ++l)
                        radiance += stage.lights[l].irradiance[c] * lobe[c][l * hits.size() + i];
                    setPixel(pictures[m], hits[i], c, radiance);
                }
            }
        }
    }
    return pictures;
}

}  // namespace

Scene sphereScene() {
    return {.name = "sphere",
            .exactModel = "surface.ggx",
            .draws = "a BRDF",
            .takes = isBrdf,
            .draw = draw,
            .stage = {.lights = {{{40, 35}, {2.5, 2.5, 2.5}}, {{-110, 10}, {1, 1, 1}}}, .ambient = {0.15, 0.15, 0.15}},
            .finestHeight = 512};
}

}  // namespace kerato::scene
