#include "scene/traced_eye.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "catalog/eye_maps.h"
#include "cpu/cpu_device.h"
#include "model/named.h"

namespace kerato::scene {
namespace {

/// The sclera overlaps the cornea's rim by this share of its radius, and the iris darkens over this share of its own.
constexpr double limbusWidth = 0.09, ringWidth = 0.16;

/// The share of an even sky that reaches the iris, past the sclera around it.
constexpr double skyOnIris = 0.8;

/// Each channel of a map at these coordinates.
std::vector<std::span<const float>> lookedUp(Job& job, const Texture& texture, const Column& u, const Column& v) {
    std::vector<std::span<const float>> channels;
    for (const Field& field : lookUp(job, texture, {u, v})) channels.push_back(job.read<float>(field));
    return channels;
}

}  // namespace

bool isRefraction(const Model& model) {
    return findNamed(model.outputs, "iris_x") != nullptr && findNamed(model.outputs, "iris_y") != nullptr &&
           !model.baked;
}

bool isCaustic(const Model& model) {
    return findNamed(model.outputs, "irradiance") != nullptr && findNamed(model.inputs, "x") != nullptr &&
           findNamed(model.inputs, "theta") != nullptr;
}

TracedEye::TracedEye(Device& device, const EyeSetting& eye, Request request, const Stage& stage)
    : device_(device),
      host_(makeCpuDevice(device.hostThreads())),
      eye_(eye),
      request_(std::move(request)),
      stage_(stage),
      sclera_(device, 12),
      contrast_(sqr(eye.look["eta_cornea"].least()) - 1) {
    lightRadius_ = toRadians(Subject(findModel("eye.caustic"), request_).material()["light_radius"].least());
    Job job(*host_, Precision::single);
    catalog::Uploader maps(job, eye.look);
    irisMap_ = catalog::mapOf(maps, "iris_map");
    scleraMap_ = catalog::mapOf(maps, "sclera_map");
}

/// Over half of the iris, with x toward the light.
const std::vector<Texture>& TracedEye::causticsOf(const Model& model) {
    constexpr std::uint32_t across = 96, along = 2 * across - 1;
    const auto [kept, isNew] = caustics_.try_emplace(model.name);
    const Subject caustic(model, request_);
    for (std::size_t l = 0; isNew && l < eye_.lights.size(); ++l) {
        Samples grid;
        grid.set("x", Column::tabulate(0, along, [&](double i) { return Axis{-eye_.iris, eye_.iris, along}.at(i); }));
        grid.set("y", Column::tabulate(1, across, [&](double i) { return Axis{0, eye_.iris, across}.at(i); }));
        const double theta = anglesOf(eye_.lights[l]).first;
        grid.set("theta", theta);
        Texture& texture = kept->second.emplace_back(Texture{.name = {}, .layout = {grid.shape()}, .channels = 3});
        texture.texels.resize(3 * grid.shape().count());
        if (theta > findNamed(model.inputs, "theta")->high) continue;
        Job job(device_, Precision::single);
        const Subject::Colors values = caustic.evaluate(job, grid, {"irradiance"}).front();
        for (std::size_t i = 0; i < texture.texels.size(); ++i) texture.texels[i] = values.at(i % 3)[i / 3];
    }
    return kept->second;
}

std::vector<Rgb> TracedEye::irisRadiance(std::span<const Hit> hits, const Model& model) {
    Job job(device_, Precision::single), host(*host_, Precision::single);
    const std::vector<Subject::Colors> landing =
        Subject(isRefraction(model) ? model : findModel("eye.refraction"), request_)
            .evaluate(job, eye_.pointsAt(hits), {"iris_x", "iris_y"});
    const auto onIris = [&](int axis) {
        return Column::tabulate(0, hits.size(),
                                [&](double i) { return landing[axis][1][static_cast<std::size_t>(i)] / eye_.iris; });
    };
    const Column x = onIris(0), y = onIris(1);
    const auto inMap = [&, pupil = eye_.look["pupil_scale"].least()](int coordinate) {
        const eye::IrisCoordinates unrefracted{eye::IrisCoordinates::Method::off};
        return map(
            [&](double s, double t) {
                return unrefracted(
                    eye::IrisCoordinates::Arguments<double>{s, t, 0, {}, {}, 0, 1, 1, pupil})[coordinate];
            },
            x, y);
    };
    const auto pattern = lookedUp(host, *irisMap_, inMap(2), inMap(3));

    std::vector<std::vector<std::span<const float>>> irradiances;
    const std::vector<Texture>& caustics = causticsOf(isCaustic(model) ? model : findModel("eye.caustic"));
    for (std::size_t l = 0; l < caustics.size(); ++l) {
        const Angle<double> turn = angleOf(toRadians(anglesOf(eye_.lights[l]).second));
        irradiances.push_back(lookedUp(
            host, caustics[l], map([&](double s, double t) { return 0.5 + 0.5 * (s * turn.cos + t * turn.sin); }, x, y),
            map([&](double s, double t) { return std::abs(t * turn.cos - s * turn.sin); }, x, y)));
    }

    std::vector<Rgb> radiance(hits.size());
    const Column& color = eye_.look["iris_color"];
#pragma omp parallel for
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const double ring =
            1 - 0.9 * smoothstep(1 - ringWidth, 1.0, std::sqrt(sqr(x.values()[i]) + sqr(y.values()[i])));
        for (std::uint32_t c = 0; c < 3; ++c) {
            double light = skyOnIris * stage_.ambient[c];
            for (std::size_t l = 0; l < irradiances.size(); ++l)
                light += stage_.lights[l].irradiance[c] * irradiances[l][c][i] / pi;
            radiance[i][c] = color.at({0, 0, 0, 0, c, 0}) * pattern[c][i] * ring * light;
        }
    }
    return radiance;
}

/// What the tear film mirrors. Over the sclera it is uneven, and blurs a light's rim.
Rgb TracedEye::highlightsAt(const Vector3& normal, double cornea) const {
    const Vector3 &view = eye_.camera.forward, mirrored = 2 * dot(normal, view) * normal - view;
    const double blur = lightRadius_ * std::lerp(0.8, 0.1, cornea);
    Rgb radiance = stage_.ambient;
    for (std::size_t l = 0; l < eye_.lights.size(); ++l) {
        const Vector3 miss = mirrored - eye_.lights[l];
        const double seen = 1 - smoothstep(lightRadius_ - blur, lightRadius_ + blur, std::sqrt(dot(miss, miss)));
        for (int c = 0; c < 3; ++c)
            radiance[c] += seen * stage_.lights[l].irradiance[c] / (pi * (sqr(lightRadius_) + 0.2 * sqr(blur)));
    }
    return radiance;
}

void TracedEye::draw(std::span<const Hit> hits, const std::vector<const Model*>& models,
                     const std::vector<Rendering*>& pictures) {
    std::vector<Hit> overIris;
    std::vector<std::size_t> places(hits.size());
    const auto isOverIris = [&](const Hit& hit) { return eye_.isInFront(hit) && fromAxis(hit) < eye_.limbus; };
    for (std::size_t i = 0; i < hits.size(); ++i) {
        places[i] = overIris.size();
        if (isOverIris(hits[i])) overIris.push_back(hits[i]);
    }
    std::vector<std::vector<Rgb>> irises(models.size());
    for (std::size_t m = 0; !overIris.empty() && m < models.size(); ++m) irises[m] = irisRadiance(overIris, *models[m]);

    Job host(*host_, Precision::single);
    const Samples points = eye_.pointsAt(hits);
    const auto veins = lookedUp(host, *scleraMap_, points["u"], points["v"]);
#pragma omp parallel for
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const Hit& hit = hits[i];
        const double cornea = isOverIris(hit) ? 1 - smoothstep(1 - limbusWidth, 1.0, fromAxis(hit) / eye_.limbus) : 0;
        // The tear film fills the crease at the limbus.
        const Vector3 outward = normalized(hit.position - eye_.center),
                      wet = normalized(outward + cornea * (hit.normal - outward));
        const Fresnel<double> film = fresnelEntering(dot(hit.normal, eye_.camera.forward), contrast_);
        const Rgb mirrored = highlightsAt(wet, cornea);
        // The map is of the front, and is stretched without end toward the sides.
        const double mapped = smoothstep(0.0, 0.4, outward.z);
        for (int c = 0; c < 3; ++c) {
            double white = sclera_.albedo(c) * stage_.ambient[c];
            for (std::size_t l = 0; l < eye_.lights.size(); ++l)
                white += stage_.lights[l].irradiance[c] * sclera_.exitance(dot(outward, eye_.lights[l]), c) / pi;
            for (std::size_t m = 0; m < models.size(); ++m) {
                const double inside = std::lerp(white * std::lerp(0.96, veins[c][i], mapped),
                                                cornea > 0 ? irises[m][places[i]][c] : 0, cornea);
                setPixel(*pictures[m], hit, c, film.transmitted * inside + film.reflected * mirrored[c]);
            }
        }
    }
}

}  // namespace kerato::scene
