// Karis's approximation and its parts, with the constants that he published.
#include "catalog/entries.h"
#include "catalog/hair_inputs.h"
#include "catalog/uploader.h"
#include "model/named.h"

namespace kerato::catalog {
namespace {

using Constants = std::vector<Constant>;

// The bounds keep each term's meaning, and keep exp(a cos φ + b) within a float.
Constants distributionTT() {
    return {{"a", "sharpness of TT around the fiber", -3.65, {-40, 0}},
            {"b", "log of TT's height at 90 degrees", -3.98, {-60, 5}}};
}

Constants distributionTRT() {
    return {{"a", "sharpness of TRT around the fiber", 17, {0, 60}},
            {"b", "log of TRT's height at 90 degrees", -16.78, {-60, 5}}};
}

Constants offsetTT() {
    return {{"a", "TT's offset: constant term", 0.6, {0, 2}}, {"b", "TT's offset: term in cos phi", 0.8, {0, 2}}};
}

Constants etaPrime() {
    return {{"a", "eta prime: term in 1 / cos theta", 1.19, {0.1, 4}},
            {"b", "eta prime: term in cos theta", 0.36, {0, 4}}};
}

/// In the order of hair::Karis::Constants. With looser bounds, a fit to the total turns R or TRT into a second TT, and
/// a highlight is lost.
Constants wholeModel() {
    Constants all{
        {"f0", "reflectance at normal incidence, from an index of 1.55", normalReflectance(1.55), {0.03, 0.1}},
        {"shift_r", "shift of R at a tilt of 2 degrees", -0.07, {-0.5, 0}},
        {"shift_tt", "shift of TT at a tilt of 2 degrees", 0.035, {0, 0.5}},
        {"shift_trt", "shift of TRT at a tilt of 2 degrees", 0.12, {0, 0.5}},
        {"width_r", "width of R over roughness squared", 1, {0.05, 10}},
        {"width_tt", "width of TT over roughness squared", 0.5, {0.05, 10}},
        {"width_trt", "width of TRT over roughness squared", 2, {1, 10}},
        {"gain_r", "factor on R's cos(phi/2)", 0.25, {0.1, 0.4}},
        {"backlit", "share of R that is left when the light is behind", 0.5, {0, 1}}};
    const auto addPart = [&](const std::string& prefix, const Constants& part, bool isFree = true) {
        for (const Constant& c : part) all.push_back({prefix + c.name, c.meaning, c.value, c.bounds, isFree});
    };
    addPart("tt_", distributionTT());
    all.push_back({"tt_path", "power of the base color in TT", 0.5, {0, 4}});
    addPart("h_", offsetTT());
    // These keep h below 1, where TT's Fresnel term has a root to take.
    findNamed(all, "h_a")->bounds = {0, 0.6};
    findNamed(all, "h_b")->bounds = {0.8, 1.4};
    addPart("trt_", distributionTRT());
    all.push_back({"trt_path", "power of the base color in TRT", 0.8, {0.5, 4}});
    all.push_back({"trt_cosine", "cosine of the offset at which TRT takes Fresnel", 0.5, {0, 1}});
    addPart("eta_", etaPrime(), false);
    return all;
}

constexpr auto wholeModelCall = [](auto& x) {
    const auto roughnessSquared =
        x.has("roughness")
            ? map([](const auto& r) { return named("deviation", sqr(hair::flooredRoughness(r))); }, x["roughness"])
            : map([](const auto& beta) { return hair::longitudinalDeviationOf(hair::flooredRoughness(beta)); },
                  x["beta_m"]);
    return x.shade(hair::Karis{x.template choice<hair::Karis::Highlight>("highlight")},
                   {x.upload(x.sigma()), x.upload(roughnessSquared), x.upload(x.radians("tilt"))});
};

Model whole(const std::vector<Model>& models) {
    const auto exact = earlier(models, "hair.chiang");
    std::vector<Input> inputs = hairInputs({"theta_i", "theta_o", "phi", "eta", "sigma_a", "beta_m", "beta_n", "tilt"});
    inputs.push_back({.name = "highlight",
                      .symbol = "M_R",
                      .meaning = "R along the fiber: Karis's Gaussian, or the energy-conserving M",
                      .fallback = "gaussian",
                      .choices = {"gaussian", "exact"}});
    return withShader({.name = "hair.karis",
                       .summary = "the real-time hair model of Unreal; it ignores eta and beta_n, and has no residual",
                       .source = karisTalk,
                       .inputs = inputs,
                       .outputs = lobeOutputs(5),
                       .constants = wholeModel(),
                       .axes = exact->axes,
                       .domain = standardDomain(),
                       .against = exact,
                       .objective = Objective::misplacedLight},
                      wholeModelCall);
}

Model logisticTarget() {
    return {.name = "karis.logistic",
            .summary = "the logistics that the published constants of karis.d-tt and karis.d-trt were fitted to",
            .source = karisTalk,
            .inputs = hairInputs({"phi"}),
            .outputs = {{"tt", "scale 0.35, about 180 degrees"}, {"trt", "0.75 of scale 0.15, about 0"}},
            .axes = {{"phi", Axis{0, 180, 64}}},
            .domain = azimuthalDomain(),
            .formula = [](Job& job, const Samples& s) { return Call(hair::KarisLogistic(), {phiRadians(job, s)}); }};
}

Model distribution(const std::vector<Model>& models, const std::string& lobe, Constants constants) {
    return withShader({.name = "karis.d-" + lobe,
                       .summary = "exp(a cos phi + b) for the distribution of " + lobe + " around the fiber",
                       .source = karisTalk,
                       .inputs = hairInputs({"phi"}),
                       .outputs = {{lobe, "density per radian"}},
                       .constants = std::move(constants),
                       .axes = {{"phi", Axis{0, 180, 64}}},
                       .domain = azimuthalDomain(),
                       .against = earlier(models, "hair.distribution")},
                      [](auto& x) { return x.call(hair::KarisDistribution(), {x.azimuth().cos}); });
}

/// An approximation with the inputs, outputs and defaults of the exact term that it replaces.
Model replacing(const std::shared_ptr<const Model>& exact, std::string name, std::string summary, Constants constants) {
    Model model = *exact;
    model.name = std::move(name);
    model.summary = std::move(summary);
    model.source = karisTalk;
    model.constants = std::move(constants);
    model.against = exact;
    return model;
}

Model offsetPart(const std::vector<Model>& models) {
    const Model model = replacing(earlier(models, "hair.h-tt"), "karis.h-tt",
                                  "cos(phi/2) (1 + (a - b cos phi) / eta_prime) for TT's offset", offsetTT());
    return withShader(model, [](auto& x) {
        return x.call(hair::KarisOffset(),
                      {x.upload(x.cosTheta("theta")), x.upload(map(contrastOf, x["eta"])), x.azimuth()});
    });
}

Model etaPrimePart(const std::vector<Model>& models) {
    const Model model = replacing(earlier(models, "hair.eta-prime"), "karis.eta-prime",
                                  "a / cos theta + b cos theta for the Bravais index; it ignores eta", etaPrime());
    return withShader(model, [](auto& x) { return x.call(hair::KarisEtaPrime(), {x.upload(x.cosTheta("theta"))}); });
}

}  // namespace

void addKaris(std::vector<Model>& models) {
    models.insert(models.end(), {whole(models), distribution(models, "tt", distributionTT()),
                                 distribution(models, "trt", distributionTRT()), offsetPart(models),
                                 etaPrimePart(models), logisticTarget()});
}

}  // namespace kerato::catalog
