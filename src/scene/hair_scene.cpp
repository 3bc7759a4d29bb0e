// A lock of hair, shaded at its vertices. Light that has met other fibers first follows dual scattering (Zinke et al.
// 2008), with the forward and backward averages of the very model that is drawn.
#include <algorithm>

#include "catalog/catalog.h"
#include "files/material.h"
#include "hair/slab_approximations.h"
#include "model/named.h"
#include "scene/curve.h"
#include "scene/fiber_counts.h"
#include "scene/scene.h"
#include "scene/strand_painter.h"
#include "scene/subject.h"

namespace kerato::scene {
namespace {

constexpr float lightCell = 0.018f, ambientCell = 0.045f;
constexpr std::array<Bearing, 6> ambientBearings{{{0, 35}, {120, 35}, {-120, 35}, {60, -35}, {-60, -35}, {180, -35}}};

/// Of M, for light that several fibers have spread.
constexpr float spreadVariance = 0.3f;

/// A table's lobes are its outputs.
std::vector<std::string> lightOutputs(const Model& model) {
    return findNamed(model.outputs, totalName) != nullptr ? std::vector{std::string(totalName)}
                                                          : namesOf(model.outputs);
}

float sumAt(const std::vector<Subject::Colors>& outputs, int channel, std::size_t index) {
    float sum = 0;
    for (const Subject::Colors& output : outputs) sum += output[channel][index];
    return sum;
}

/// ∫ S |φ|/π dω_i and the rest of the albedo, by the sine of the inclination.
class Averages {
  public:
    Averages(Device& device, const Subject& subject) {
        constexpr std::size_t phis = 48, thetas = 192;
        Samples grid;
        grid.set("phi", Column::tabulate(0, phis, [](double i) { return 180 * (i + 0.5) / phis; }));
        grid.set("theta_i", Column::tabulate(1, thetas, [](double i) { return 180 * (i + 0.5) / thetas - 90; }));
        grid.set("theta_o", Column::tabulate(2, count, [](double i) {
                     return toDegrees(std::asin(reach * (2 * i / (count - 1) - 1)));
                 }));
        Job job(device, Precision::single);
        const std::vector<Subject::Colors> values = subject.evaluate(job, grid, lightOutputs(subject.model()));
        for (std::size_t row = 0; row < thetas * count; ++row) {
            const auto weight =
                static_cast<float>(cosDegrees(grid["theta_i"].values()[row % thetas]) * 2 * pi * pi / (phis * thetas));
            for (int c = 0; c < 3; ++c) {
                for (std::size_t i = 0; i < phis; ++i) {
                    const float light = weight * sumAt(values, c, row * phis + i),
                                ahead = (static_cast<float>(i) + 0.5f) / phis;
                    forward_.points[row / thetas][c] += ahead * light;
                    backward_.points[row / thetas][c] += (1 - ahead) * light;
                }
            }
        }
    }

    struct Pair {
        float forward, backward;
    };

    Pair at(float sine, int channel) const {
        const float place = 0.5f + 0.5f * sine / reach;
        return {forward_.at(place, channel), backward_.at(place, channel)};
    }

  private:
    static constexpr std::size_t count = 13;
    static constexpr float reach = 0.98f;
    Curve<float, count> forward_, backward_;
};

/// What one light is to one vertex, whatever the model.
struct Lighting {
    float sinLight;
    float back, ahead;  ///< the spread light's shape, for a unit of the backward and of the forward average
    float unblocked, hasFibersBehind, fibers;
};

/// A run of vertices along axis 0, with the lights along axis 1.
struct Batch {
    std::size_t first, count;
    Samples directions;
    std::vector<float> sinViews;
    std::vector<Lighting> lighting;
};

Batch batchOf(const Lock& lock, std::size_t first, const Stage& stage, const std::vector<FiberCounts>& counts) {
    const std::size_t count = std::min(pointsPerBatch, lock.vertices.size() - first), lights = stage.lights.size();
    const Vector3 view = Basis::toward(stage.camera).forward;
    std::vector<Vector3> toLights;
    for (const Light& light : stage.lights) toLights.push_back(light.direction());
    Batch batch{first, count, {}, std::vector<float>(count), std::vector<Lighting>(count * lights)};
    std::vector<double> thetaO(count), thetaI(count * lights), phi(count * lights);
    const auto inclination = [](double sine) {
        return Angle<float>{static_cast<float>(sine), static_cast<float>(safeSqrt(1 - sqr(sine)))};
    };

#pragma omp parallel for
    for (std::size_t i = 0; i < count; ++i) {
        const Vector<float>& along = lock.vertices[first + i].tangent;
        const Vector3 tangent{along.x, along.y, along.z};
        const Angle<float> o = inclination(std::clamp(dot(tangent, view), -1.0, 1.0));
        batch.sinViews[i] = o.sin;
        thetaO[i] = std::clamp(toDegrees(std::asin(o.sin)), -90.0, 90.0);
        for (std::size_t l = 0; l < lights; ++l) {
            const Angle<float> in = inclination(std::clamp(dot(tangent, toLights[l]), -1.0, 1.0));
            const auto turn = std::atan2(static_cast<float>(dot(tangent, cross(view, toLights[l]))),
                                         static_cast<float>(dot(view, toLights[l])) - in.sin * o.sin);
            thetaI[l * count + i] = std::clamp(toDegrees(std::asin(in.sin)), -90.0, 90.0);
            phi[l * count + i] = toDegrees(turn);
            const float spread = hair::longitudinal(in, o, spreadVariance) * static_cast<float>(0.5 / pi),
                        fibers = counts[l].toward[first + i];
            batch.lighting[l * count + i] = {in.sin,
                                             spread * (1 + std::cos(turn)),
                                             spread * (1 - std::cos(turn)),
                                             std::exp(-fibers),
                                             1 - std::exp(-counts[l].away[first + i]),
                                             fibers};
        }
    }
    const Shape shape = Shape::along(0, count).with(1, lights);
    batch.directions.set("theta_o", Column::along(0, std::move(thetaO)));
    batch.directions.set("theta_i", {shape, std::move(thetaI)});
    batch.directions.set("phi", {shape, std::move(phi)});
    return batch;
}

class FiberShading {
  public:
    FiberShading(Device& device, const Model& model, const Request& request)
        : device_(device), subject_(model, request), averages_(device, subject_) {
        const std::vector<double> densities = findModel("hair.dual-slab").constantValues();
        densities_ = {static_cast<float>(densities[0]), static_cast<float>(densities[1])};
    }

    void shade(const Batch& batch, const Stage& stage, const std::vector<FiberCounts>& counts,
               std::vector<float>& colors) const {
        Job job(device_, Precision::single);
        const std::size_t lights = stage.lights.size();
        const auto single = lights > 0 ? subject_.evaluate(job, batch.directions, lightOutputs(subject_.model()))
                                       : std::vector<Subject::Colors>();
#pragma omp parallel for
        for (std::size_t i = 0; i < batch.count; ++i) {
            for (int c = 0; c < 3; ++c) {
                const Averages::Pair own = averages_.at(batch.sinViews[i], c);
                float open = 0;
                for (std::size_t a = lights; a < counts.size(); ++a)
                    open += transmitted(own, counts[a].toward[batch.first + i]);
                double radiance = stage.ambient[c] * (own.forward + own.backward) * open / ambientBearings.size();
                for (std::size_t l = 0, at = i; l < lights; ++l, at += batch.count)
                    radiance += stage.lights[l].irradiance[c] * scattered(batch.lighting[at], sumAt(single, c, at), c);
                colors[3 * (batch.first + i) + c] = static_cast<float>(radiance);
            }
        }
    }

  private:
    /// A model that makes light would make a sum of its bounces run away.
    static float passing(const Averages::Pair& averages) { return std::min(averages.forward, 0.97f); }

    float transmitted(const Averages::Pair& averages, float fibers) const {
        return hair::DualSlab()(hair::DualSlab::Arguments<float>{passing(averages), averages.backward, fibers},
                                densities_)[0];
    }

    float scattered(const Lighting& light, float single, int channel) const {
        const Averages::Pair averages = averages_.at(light.sinLight, channel);
        const float all = transmitted(averages, light.fibers);
        const float returned = densities_.backwardDensity * light.hasFibersBehind *
                               hair::backscatter(passing(averages), std::min(averages.backward, 1 - passing(averages)));
        return light.unblocked * single +
               (all - light.unblocked) * (averages.backward * light.back + averages.forward * light.ahead) +
               all * returned * light.back;
    }

    Device& device_;
    Subject subject_;
    Averages averages_;
    hair::DualSlab::Constants<float> densities_{};
};

std::vector<Rendering> draw(Device& device, const std::vector<Model>& models, const Request& request,
                            const Stage& stage) {
    std::vector<FiberShading> shaders;
    for (const Model& model : models) shaders.emplace_back(device, model, request);

    const Lock lock = combedLock(stage.strands, stage.curl);
    const std::size_t lights = stage.lights.size();
    std::vector<FiberCounts> counts(lights + ambientBearings.size());
#pragma omp parallel for schedule(dynamic)
    for (std::size_t i = 0; i < counts.size(); ++i)
        counts[i] = i < lights ? countFibers(lock, stage.lights[i].bearing, lightCell)
                               : countFibers(lock, ambientBearings[i - lights], ambientCell);

    std::vector colors(models.size(), std::vector<float>(3 * lock.vertices.size()));
    for (std::size_t first = 0; first < lock.vertices.size(); first += pointsPerBatch) {
        const Batch batch = batchOf(lock, first, stage, counts);
        for (std::size_t m = 0; m < models.size(); ++m) shaders[m].shade(batch, stage, counts, colors[m]);
    }
    return paintStrands(lock, colors, stage);
}

bool hasAllLight(const Model& model) {
    const auto has = [&](const Output& lobe) {
        return lobe.name == totalName || findNamed(model.outputs, lobe.name) != nullptr;
    };
    return findNamed(model.outputs, totalName) != nullptr ||
           (model.baked && std::all_of(model.baked->outputs.begin(), model.baked->outputs.end(), has));
}

bool isFiber(const Model& model) {
    // What stands in for the paths through a whole volume of hair is no fiber.
    const bool isVolume = model.isStochastic || (model.against && model.against->isStochastic);
    return hasAllLight(model) && !isVolume && inputWith(model, Role::lightElevation) != nullptr &&
           inputWith(model, Role::lightAzimuth) != nullptr &&
           std::none_of(model.pinned.begin(), model.pinned.end(), [](const Setting& pin) {
               return pin.name == "theta_i" || pin.name == "theta_o" || pin.name == "phi";
           });
}

}  // namespace

Scene hairScene() {
    return {.name = "hair",
            .exactModel = "hair.chiang",
            .draws = "a model of a whole fiber",
            .takes = isFiber,
            .draw = draw,
            .stage = {.lights = {{{14, 22}, {11, 11, 11}}, {{-150, 10}, {5, 5, 5}}}, .ambient = {0.2, 0.2, 0.2}},
            .material = loadMaterial("brown").settings};
}

}  // namespace kerato::scene
