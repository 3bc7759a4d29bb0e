#include "catalog/surface_inputs.h"

#include "surface/frame.h"

namespace kerato::catalog {
namespace {

Input angle(const std::string& name, const std::string& symbol, const std::string& meaning, double low, double high,
            Role role = Role::parameter) {
    return {.name = name,
            .symbol = symbol,
            .meaning = meaning,
            .unit = "degrees",
            .low = low,
            .high = high,
            .fallback = 0.0,
            .role = role,
            .isGeometry = true};
}

Input color(const std::string& name, const std::string& symbol, const std::string& meaning, double low, double high,
            std::optional<Value> fallback) {
    return {.name = name,
            .symbol = symbol,
            .meaning = meaning,
            .low = low,
            .high = high,
            .fallback = std::move(fallback),
            .channels = Channels::oneOrRgb};
}

Input fittable(Input input) {
    input.isFittable = true;
    return input;
}

std::vector<Input> definitions() {
    Input viewAzimuth = angle("phi_o", "φ_o", "the view's azimuth from the tangent", -1e5, 1e5);
    viewAzimuth.widens = {{"phi", Range{-180, 180}}};
    Input f0 = color("f0", "F_0", "reflectance at normal incidence, in air and with k at 0", 0, 1, {});
    f0.standsFor = {"eta", "f0", [](const Samples& s) {
                        return map([](double f) { return (1 + std::sqrt(f)) / std::max(1 - std::sqrt(f), 1e-4); },
                                   s["f0"]);
                    }};
    return {angle("theta_i", "θ_i", "the light's angle from the normal; past 90 it is behind the surface", 0, 180,
                  Role::lightPolar),
            angle("theta_o", "θ_o", "the view's angle from the normal", 0, 90),
            angle("phi", "φ", "the angle around the normal from view to light; 180 is the mirror direction", -1e5, 1e5,
                  Role::lightAzimuth),
            viewAzimuth,
            angle("theta", "θ", "the angle from the normal", 0, 90),
            {"roughness", "roughness", "perceptual: GGX's alpha is its square", "", surface::leastRoughness, 1, 0.5},
            {"roughness_y", "roughness_y", "a separate roughness across the tangent", "", surface::leastRoughness, 1},
            color("eta", "η", "index of refraction behind the surface", 0.02, 50, 1.5),
            f0,
            color("k", "k", "a conductor's extinction coefficient", 0, 50, 0.0),
            {"eta_outside", "η_{outside}", "index of refraction on the view's side", "", 1, 4, 1.0},
            color("ka", "k_a", "reflectance for ambient light", 0, 1, 0.0),
            fittable(color("kd", "k_d", "diffuse reflectance", 0, 1, 0.5)),
            fittable(color("ks", "k_s", "specular reflectance", 0, 10, 0.5)),
            fittable({"exponent", "n", "of the highlight; larger is narrower", "", 0.5, 2048, 32.0}),
            {.name = "form",
             .symbol = "form",
             .meaning = "as first published, or scaled so that it gains no energy",
             .fallback = "classic",
             .choices = {"classic", "normalized"}},
            {.name = "compensation",
             .symbol = "compensation",
             .meaning = "whether to give back the light that meets several facets",
             .fallback = "off",
             .choices = {"off", "on"}}};
}

}  // namespace

std::vector<Input> surfaceInputs(std::initializer_list<std::string_view> names) {
    static const std::vector<Input> all = definitions();
    return selectInputs(all, names);
}

Input azimuthFromTangent() {
    return angle("phi", "φ", "the azimuth from the tangent, which is +x", -1e5, 1e5);
}

Model brdfModel(const std::string& name, const std::string& summary, const std::string& source,
                std::initializer_list<std::string_view> inputs, std::vector<Output> lobes) {
    std::vector<Input> all = surfaceInputs({"theta_i", "theta_o", "phi"});
    for (const Input& input : surfaceInputs(inputs)) all.push_back(input);
    lobes.insert(lobes.end(), {{"brdf", "the total over the light's cosine", false},
                               {std::string(totalName), "the sum of the lobes, with the light's cosine"}});
    return {.name = name,
            .summary = summary,
            .source = source,
            .inputs = all,
            .outputs = lobes,
            .axes = {{"theta_i", Axis{0, 85, 64}}, {"theta_o", Axis{0, 85, 64}}, {"phi", Axis{0, 180, 64}}},
            .domain = {{"phi", Range{0, 180}}, {"theta_i", Range{0, 90}}, {"theta_o", Range{0, 75}}},
            .objective = Objective::misplacedLight};
}

}  // namespace kerato::catalog
