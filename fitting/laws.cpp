#include "fitting/laws.h"

#include <algorithm>

#include "fitting/sampling.h"
#include "model/error.h"
#include "optics/angle.h"
#include "optics/quadrature.h"

namespace kerato {
namespace {

/// Nodes from `low` to `high` in degrees that crowd about `peak`, with their weights in radians.
std::vector<QuadratureNode> crowdedAbout(double peak, double low, double high) {
    std::vector<QuadratureNode> nodes;
    for (const double end : {low, high})
        forEachPanel(std::abs(end - peak), 0.02, 30.0, [&](const QuadraturePanel<double>& panel) {
            for (int i = 0; i < nodesPerPanel; ++i)
                nodes.push_back({peak + std::copysign(panel.position(i), end - peak), toRadians(panel.weight(i))});
        });
    return nodes;
}

Column positionsOf(int axis, const std::vector<QuadratureNode>& nodes) {
    return Column::tabulate(axis, nodes.size(), [&](double i) { return nodes[static_cast<std::size_t>(i)].position; });
}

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
    const std::vector<QuadratureNode> azimuths = crowdedAbout(180, 0, 360);
    double greatest = 0;
    for (const double view : {0, 20, 40, 60, 70, 80, 85, 89}) {
        const std::vector<QuadratureNode> polars = crowdedAbout(view, 0, 90);
        Samples samples = materials(inputs, 8);
        samples.set("theta_o", view);
        samples.set("phi", positionsOf(azimuthAxis, azimuths));
        samples.set("theta_i", positionsOf(elevationAxis, polars));
        const Column total = totalOf(device, model, samples);
        for (auto value = total.values().begin(); value != total.values().end();) {
            double albedo = 0;
            for (const QuadratureNode& polar : polars) {
                const double ring = polar.weight * sinDegrees(polar.position);
                for (const QuadratureNode& azimuth : azimuths) albedo += *value++ * azimuth.weight * ring;
            }
            greatest = std::max(greatest, albedo);
        }
    }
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
