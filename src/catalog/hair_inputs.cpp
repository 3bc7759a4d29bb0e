#include "catalog/hair_inputs.h"

#include <limits>

#include "hair/color.h"
#include "hair/roughness.h"
#include "shader/tracer.h"

namespace kerato::catalog {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

Input inclination(std::string name, std::string symbol, std::string meaning) {
    return {std::move(name), std::move(symbol), std::move(meaning), "degrees", -90, 90, 0.0};
}

std::vector<Input> directions() {
    Input light = inclination("theta_i", "θ_i", "the light's angle from the normal plane, positive toward the tip");
    light.role = Role::lightElevation;
    Input view = inclination("theta_o", "θ_o", "the view's angle from the normal plane, positive toward the tip");
    view.spacing = Spacing::sine;
    std::vector<Input> inputs{light,
                              view,
                              inclination("theta", "θ", "the ray's angle from the normal plane"),
                              {.name = "phi",
                               .symbol = "φ",
                               .meaning = "the angle around the fiber from view to light; 0 is on the light's side",
                               .unit = "degrees",
                               .low = -1e5,
                               .high = 1e5,
                               .fallback = 0.0,
                               .role = Role::lightAzimuth},
                              {.name = "h",
                               .symbol = "h",
                               .meaning = "offset across the fiber; without it, the average over all offsets",
                               .unit = "radii",
                               .low = -1,
                               .high = 1,
                               .widens = {{"phi", Range{-180, 180}}}}};
    for (Input& input : inputs) input.isGeometry = true;
    return inputs;
}

std::vector<Input> fiber() {
    const StandIn forBetaM{"beta_m", "roughness",
                           [](const Samples& s) { return map(hair::betaMFromKarisRoughness, s["roughness"]); }};
    return {{"eta", "η", "index of refraction", "", 1, 3, 1.55},
            {"beta_m", "β_m", "roughness along the fiber", "", hair::leastRoughness, 1, 0.3},
            {.name = "roughness",
             .symbol = "r",
             .meaning = "Karis's roughness, whose square is the deviation of R in radians",
             .low = 0.05,
             .high = 2.29,
             .standsFor = forBetaM},
            {"beta_n", "β_n", "roughness around the fiber", "", hair::leastRoughness, 1, 0.3},
            {"tilt", "tilt", "tilt of the cuticle scales; positive moves R toward the root", "degrees", -15, 15, 2.0},
            {.name = "detector",
             .symbol = "D",
             .meaning = "the shape that roughness spreads a ray into",
             .fallback = "logistic",
             .choices = {"logistic", "gaussian"}}};
}

/// `absorption` takes Samples or a Tracer.
template <class Absorption>
StandIn forAbsorption(const char* family, Absorption absorption) {
    return {"sigma_a", family, absorption, absorption};
}

Column colorFor(const Samples& /*samples*/, const Rgb& rgb) {
    return colorColumn(rgb);
}

Traced colorFor(const Tracer& /*shader*/, const Rgb& rgb) {
    return Traced(rgb);
}

std::vector<Input> colors() {
    const StandIn amounts = forAbsorption("eumelanin", [](auto& s) {
        return map([](const auto&... x) { return hair::absorptionFromPigments(x...); }, s["eumelanin"],
                   s["pheomelanin"], colorFor(s, hair::pbrtPigments.brown), colorFor(s, hair::pbrtPigments.red));
    });
    const StandIn fractions = forAbsorption("melanin", [](auto& s) {
        return map([](const auto&... x) { return hair::absorptionFromMelanin(x...); }, s["melanin"], s["redness"],
                   colorFor(s, hair::blenderPigments.brown), colorFor(s, hair::blenderPigments.red));
    });
    const StandIn look = forAbsorption("color", [](auto& s) {
        return map([](const auto&... x) { return hair::absorptionFromColor(x...); }, s["color"], s["beta_n"]);
    });
    const StandIn base = forAbsorption("base_color", [](auto& s) {
        return map([](const auto& color) { return hair::absorptionFromBaseColor(color); }, s["base_color"]);
    });
    const auto color = [](const char* name, const char* meaning, double high, std::optional<Value> fallback,
                          Channels channels, const StandIn& standsFor) {
        return Input{.name = name,
                     .symbol = symbolOf(name),
                     .meaning = meaning,
                     .high = high,
                     .fallback = std::move(fallback),
                     .channels = channels,
                     .standsFor = standsFor};
    };
    return {
        {.name = "sigma_a",
         .symbol = "σ_a",
         .meaning = "absorption",
         .unit = "per radius",
         .high = unbounded,
         .fallback = 0.5,
         .spacing = Spacing::logarithmic,
         .channels = Channels::oneOrRgb},
        color("eumelanin", "amount of brown pigment, as in pbrt and Mitsuba", unbounded, 0.0, Channels::makesRgb,
              amounts),
        color("pheomelanin", "amount of red pigment, as in pbrt and Mitsuba", unbounded, 0.0, Channels::makesRgb,
              amounts),
        color("melanin", "darkness, as in Blender", 1, {}, Channels::makesRgb, fractions),
        color("redness", "the red pigment's share of melanin, as in Blender", 1, 0.0, Channels::makesRgb, fractions),
        color("color", "linear color of a head of hair, after multiple scattering (Chiang)", 1, {}, Channels::oneOrRgb,
              look),
        color("base_color", "linear color after two passes through one fiber (Karis)", 1, {}, Channels::oneOrRgb,
              base)};
}

std::vector<Input> lobeInputs() {
    std::vector<Input> inputs;
    for (const Output& lobe : lobeOutputs(3)) {
        const std::string ofLobe = lobe.name == "trt" ? " of trt and the residual" : " of " + lobe.name;
        inputs.push_back({"beta_m_" + lobe.name, "β_{m," + lobe.name + "}", "a separate beta_m" + ofLobe, "",
                          hair::leastRoughness, 1});
        inputs.back().refines = "beta_m";
        inputs.push_back({"beta_n_" + lobe.name, "β_{n," + lobe.name + "}", "a separate beta_n" + ofLobe, "",
                          hair::leastRoughness, 1});
        inputs.back().refines = "beta_n";
        inputs.push_back({.name = "tint_" + lobe.name,
                          .symbol = "tint_{" + lobe.name + "}",
                          .meaning = "a factor on the light" + ofLobe,
                          .high = 1,
                          .channels = Channels::oneOrRgb});
    }
    return inputs;
}

}  // namespace

std::vector<Input> hairInputs(std::initializer_list<std::string_view> names) {
    static const std::vector<Input> all = [] {
        std::vector<Input> inputs;
        for (const std::vector<Input>& group : {directions(), fiber(), colors(), lobeInputs()})
            inputs.insert(inputs.end(), group.begin(), group.end());
        return inputs;
    }();
    return selectInputs(all, names);
}

std::vector<Input> inputsOfFiberAt(std::string_view inclination) {
    return hairInputs({inclination, "eta", "sigma_a", "beta_m", "beta_n", "tilt", "beta_m_*", "beta_n_*", "tint_*"});
}

std::vector<Output> lobeOutputs(int count) {
    std::vector<Output> outputs{{"r", "reflected at the surface"},
                                {"tt", "transmitted through the fiber"},
                                {"trt", "reflected once inside"},
                                {"residual", "reflected twice or more inside"},
                                {std::string(totalName), "the sum of the lobes"}};
    outputs.resize(count);
    return outputs;
}

Settings standardDomain() {
    const double steepestView = toDegrees(std::asin(0.985));
    return {{"phi", Range{0, 180}},      {"theta_i", Range{-90, 90}},  {"theta_o", Range{-steepestView, steepestView}},
            {"sigma_a", Range{0.05, 6}}, {"beta_m", Range{0.15, 0.6}}, {"beta_n", Range{0.2, 0.8}}};
}

Settings azimuthalDomain() {
    return {{"phi", Range{0, 180}}, {"theta", Range{0, 80}}};
}

}  // namespace kerato::catalog
