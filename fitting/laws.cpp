#include "fitting/laws.h"

#include <algorithm>
#include <numeric>

#include "fitting/sampling.h"
#include "model/named.h"
#include "surface/albedo.h"

namespace kerato {
namespace {

/// Scattered materials along the case axis.
Samples materials(const Inputs& inputs, std::size_t count) {
    Settings parameters = rangesOf(inputs, Role::parameter);
    std::erase_if(parameters, [](const Setting& range) { return range.name == "theta_o"; });
    Samples samples = inputs.samples();
    scatter(samples, inputs, parameters, count, Purpose::testing);
    return samples;
}

Column totalOf(Device& device, const Model& model, const Samples& samples) {
    Job job(device, Precision::single);
    return job.download(evaluate(model, job, samples, {model.outputIndex(totalName)}).front());
}

double greatestAlbedo(Device& device, const Model& model, const Inputs& inputs) {
    const Samples all = materials(inputs, 8);
    double greatest = 0;
    for (PerAxis corner{}; corner[caseAxis] < all.shape().size[caseAxis]; ++corner[caseAxis])
        for (const double view : {0, 20, 40, 60, 70, 80, 85, 89})
            for (const double albedo : albedoAt(device, model, all.slice(corner, all.shape().with(caseAxis, 1)), view))
                greatest = std::max(greatest, albedo);
    return greatest;
}

double asymmetry(Device& device, const Model& model, const Inputs& inputs) {
    constexpr std::size_t count = 1024;
    const auto angles = [](std::size_t dimension, double span) {
        return Column::tabulate(0, count, [=](double i) {
            return span * scatteredFraction(static_cast<std::size_t>(i), count, dimension, Purpose::testing);
        });
    };
    Samples forth = materials(inputs, 8);
    forth.set("theta_i", angles(0, 85));
    forth.set("theta_o", angles(1, 85));
    forth.set("phi", angles(2, 180));
    Samples back = forth;
    back.set("theta_i", forth["theta_o"]);
    back.set("theta_o", forth["theta_i"]);
    // An anisotropic model turns with the view.
    if (findNamed(model.inputs, "phi_o") != nullptr) {
        back.set("phi_o", map(std::plus(), forth["phi_o"], forth["phi"]));
        back.set("phi", map(std::negate(), forth["phi"]));
    }
    const auto brdf = [&](const Samples& s) {
        return map([](double total, double theta) { return total / cosDegrees(theta); }, totalOf(device, model, s),
                   s["theta_i"]);
    };
    const Column there = brdf(forth), floor = 1e-4 * there.greatest() + blackLevel;
    return map([](double a, double b, double least) { return std::abs(a - b) / (std::abs(a) + std::abs(b) + least); },
               there, brdf(back), floor)
        .greatest();
}

}  // namespace

Rgb albedoAt(Device& device, const Model& model, Samples material, double thetaO) {
    // Nodes that resolve the sharpest round highlight resolve any other. A streak needs its own two widths.
    surface::Alpha<double> width{sqr(surface::leastRoughness), sqr(surface::leastRoughness)};
    if (material.has("roughness_y")) width = {sqr(material["roughness"].least()), sqr(material["roughness_y"].least())};
    const double phiO = material.has("phi_o") ? material["phi_o"].least() : 0;
    const Vector<double> view{sinDegrees(thetaO) * cosDegrees(phiO), sinDegrees(thetaO) * sinDegrees(phiO),
                              cosDegrees(thetaO)};

    std::vector<double> thetas, phis, weights;
    surface::forEachHalfway(view, width, [&](const Vector<double>& h, double solidAngle) {
        const Vector<double> light = 2 * dot(view, h) * h - view;
        if (light.z <= 0) return;
        thetas.push_back(toDegrees(std::atan2(std::hypot(light.x, light.y), light.z)));
        phis.push_back(toDegrees(std::atan2(light.y, light.x)) - phiO);
        weights.push_back(4 * dot(view, h) * solidAngle);
    });
    material.set("theta_o", thetaO);
    material.set("theta_i", Column::along(0, thetas));
    material.set("phi", Column::along(0, phis));
    const Column total = totalOf(device, model, material);
    Rgb albedo{};
    for (std::size_t c = 0; c < albedo.size(); ++c)
        albedo[c] = std::inner_product(weights.begin(), weights.end(),
                                       &total.values()[c * total.shape().strides()[channelAxis]], 0.0);
    return albedo;
}

bool isBrdf(const Model& model) {
    const Input* light = findNamed(model.inputs, "theta_i");
    return light != nullptr && light->role == Role::lightPolar && !model.baked &&
           findNamed(model.outputs, totalName) != nullptr;
}

std::optional<Laws> measureLaws(Device& device, const Model& model, const Inputs& inputs) {
    const auto isMaterialPerRow = [&](const Setting& setting) {
        return setting.as<PerRow>() != nullptr && setting.name != "theta_i" && setting.name != "theta_o" &&
               setting.name != "phi";
    };
    if (!isBrdf(model) || std::any_of(inputs.settings().begin(), inputs.settings().end(), isMaterialPerRow)) return {};
    return Laws{asymmetry(device, model, inputs), greatestAlbedo(device, model, inputs)};
}

}  // namespace kerato
