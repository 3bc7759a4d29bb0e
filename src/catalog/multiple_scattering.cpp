// Light that meets more than one fiber: the truth, and what stands in for it.
#include "catalog/azimuthal_solver.h"
#include "catalog/entries.h"
#include "catalog/hair_inputs.h"
#include "catalog/path_batches.h"
#include "catalog/slab_solver.h"
#include "catalog/uploader.h"
#include "hair/accuracy.h"
#include "hair/color.h"
#include "model/named.h"

namespace kerato::catalog {
namespace {

constexpr const char* zinkePaper =
    "Zinke et al. 2008, Dual Scattering Approximation for Fast Multiple Scattering in Hair";

std::vector<Input> inputsOfSlab() {
    std::vector<Input> inputs = inputsOfFiberAt("theta_o");
    inputs.insert(inputs.begin() + 1, {{.name = "phi_o",
                                        .symbol = "φ_o",
                                        .meaning = "the view's azimuth from the slab's normal",
                                        .unit = "degrees",
                                        .low = -89,
                                        .high = 89,
                                        .fallback = 0.0,
                                        .widens = {{"phi", Range{-180, 180}}},
                                        .isGeometry = true},
                                       {.name = "depth",
                                        .symbol = "depth",
                                        .meaning = "how many fibers a ray along the slab's normal meets on average",
                                        .unit = "fibers",
                                        .high = 200,
                                        .fallback = 10.0,
                                        .spacing = Spacing::logarithmic}});
    return inputs;
}

/// The standard domain's views and absorptions, and then these.
Settings slabDomain(const Settings& more) {
    Settings domain = standardDomain();
    std::erase_if(domain,
                  [](const Setting& setting) { return setting.name != "theta_o" && setting.name != "sigma_a"; });
    domain.insert(domain.end(), more.begin(), more.end());
    return domain;
}

Call dualScatteringCall(Job& job, const Samples& s, const std::string& inclination) {
    const auto panelWidth = [&](double r, double tt, double trt) {
        const auto width = [&](double beta) {
            return hair::panelWidthForForwardShare(hair::azimuthalDeviation(beta), job.tolerance());
        };
        return std::min({width(r), width(tt), width(trt)});
    };
    const Column panels =
        map(panelWidth, ofLobe(s, "beta_n", hair::R), ofLobe(s, "beta_n", hair::TT), ofLobe(s, "beta_n", hair::TRT));
    return {hair::DualScattering(),
            {fiber(job, s, cosTheta(job, s[inclination])), job.upload(panels), radians(job, s["tilt"]),
             variances(job, s), deviations(job, s), tints(job, s)}};
}

Model dualScattering() {
    return withAzimuthalCost(
        {.name = "hair.dual-scattering",
         .summary = "the forward and backward averages of hair.chiang, from which a shader builds multiple scattering",
         .source = zinkePaper,
         .inputs = inputsOfFiberAt("theta"),
         .outputs = {{"forward", "a_f: the integral of S |phi| / pi"},
                     {"backward", "a_b: the integral of S (1 - |phi| / pi)"},
                     {"forward_shift", "mean shift of the forward light, in radians toward the tip"},
                     {"backward_shift", "the same of the backward light"},
                     {"forward_variance", "mean variance of the forward light, in radians squared"},
                     {"backward_variance", "the same of the backward light"},
                     {"backscatter", "A_b: what comes back from the fibers behind"},
                     {"backscatter_shift", "its shift, in radians"},
                     {"backscatter_deviation", "its deviation, in radians"}},
         .axes = {{"theta", Axis{0, 90, 64}}, {"beta_n", Axis{0.1, 1, 64}}, {"sigma_a", Axis{0, 4, 64}}},
         .domain = {{"theta", Range{0, 80}}, {"sigma_a", Range{0.05, 6}}, {"beta_n", Range{0.2, 0.8}}},
         .isLight = false,
         .formula = [](Job& job, const Samples& s) { return dualScatteringCall(job, s, "theta"); }},
        hair::Detector::logistic, 2.5);
}

Model multiple() {
    std::vector<Input> inputs = inputsOfSlab();
    for (Input light : hairInputs({"theta_i", "phi"})) {
        light.fallback.reset();
        light.meaning += "; with no light given, all are summed";
        inputs.push_back(light);
    }
    inputs.push_back(pathsInput(1 << 16));
    return {.name = "hair.multiple",
            .summary = "a slab of parallel hair.chiang fibers, path traced: the truth for multiple scattering",
            .source = "d'Eon et al. 2013, Importance Sampling for Physically-Based Hair Fiber Models",
            .inputs = inputs,
            .outputs = {{"reflected", "light from the view's side of the slab"},
                        {"transmitted", "light from the far side; summed over all lights, the unscattered too"},
                        {"multiple", "the part of both that met two fibers or more"},
                        {"reflected_error", "standard error of reflected"},
                        {"transmitted_error", "standard error of transmitted"},
                        {"multiple_error", "standard error of multiple"},
                        {"events", "fibers met by the average path"}},
            .axes = {{"theta_o", Axis{-90, 90, 13}}, {"depth", Axis{0, 15, 16}}},
            .domain = slabDomain({}),
            .isStochastic = true,
            .solver = solveSlab,
            .nanosecondsPerSample = slabNanoseconds};
}

constexpr Rgb lumaWeights{0.3, 0.59, 0.11};

Traced lumaOf(const Traced& color) {
    return dot(color, Traced(lumaWeights));
}

Column lumaOf(const Column& color) {
    const auto channel = [&](std::uint32_t c) {
        return color.slice({0, 0, 0, 0, c, 0}, color.shape().with(channelAxis, 1));
    };
    return map(
        [](double r, double g, double b) { return lumaWeights[0] * r + lumaWeights[1] * g + lumaWeights[2] * b; },
        channel(0), channel(1), channel(2));
}

constexpr auto karisDiffuseCall = [](auto& x) {
    // C = exp(−4σ), held above zero so that its ratio to the luma is defined.
    const auto logColor = map(
        []<class T>(const T& sigma) { return named("log_color", max(-4 * sigma, hair::logColor(T(0)))); }, x.sigma());
    const auto luma = lumaOf(map([](const auto& logarithm) { return exp(logarithm); }, logColor));
    const auto logLuma = map([](const auto& value) { return named("log_luma", log(value)); }, luma);
    return x.call(hair::KarisDiffuse(), {x.angle("theta_i"), x.azimuth().cos, x.upload(logColor), x.upload(logLuma),
                                         x.upload(x["scatter"]), x.upload(x["shadow"])});
};

Model karisDiffuse(const std::shared_ptr<const Model>& truth) {
    std::vector<Input> inputs = hairInputs({"theta_i", "theta_o", "phi", "sigma_a", "beta_n"});
    inputs.insert(inputs.end(), {{"scatter", "scatter", "the artist's amount of it", "", 0, 1, 1.0},
                                 {"shadow", "shadow", "1 in full light; shadow deepens the hue", "", 0, 1, 1.0}});
    return withShader(
        {.name = "hair.karis-diffuse",
         .summary = "Unreal's diffuse stand-in for multiple scattering",
         .source = karisTalk,
         .inputs = inputs,
         .outputs = {{"multiple", "light that met two fibers or more"},
                     {std::string(totalName), "the same, as it has no other lobe"}},
         .constants = {{"gain", "factor on the whole term", 1, {0, 10}},
                       {"color_power", "power of the base color", 0.5, {0.05, 8}},
                       {"wrap", "added to n.L", 1, {-1, 4}},
                       {"wrap_scale", "factor on that sum", 0.25, {0, 2}},
                       {"tangent_share", "share of 1 - |T.L| in the blend", 0.33, {0, 1}}},
         .axes = {{"theta_i", Axis{-90, 90, 64}}, {"phi", Axis{0, 180, 64}}},
         // Light from behind the slab is in shadow, which an engine handles apart.
         .domain = slabDomain({{"phi", Range{0, 90}}, {"theta_i", Range{-90, 90}}, {"depth", 30.0}, {"paths", 4096.0}}),
         .against = truth,
         .objective = Objective::misplacedLight},
        karisDiffuseCall);
}

Call dualSlabCall(Job& job, const Samples& s) {
    const Call averages = dualScatteringCall(job, s, "theta_o");
    const Fields shares = job.run(averages, averages.shape(),
                                  Wanted().set(hair::DualScattering::forward).set(hair::DualScattering::backward));
    const Column fibers = map([](double depth, double phi) { return depth / cosDegrees(phi); }, s["depth"], s["phi_o"]);
    return {hair::DualSlab(),
            {shares[hair::DualScattering::forward], shares[hair::DualScattering::backward], job.upload(fibers)}};
}

/// A shader does not integrate, so it takes the two averages from a table.
std::vector<Traced> dualSlabShader(Tracer& x) {
    const auto average = [&](const std::string& name) {
        return x.parameter(name, "that output of hair.dual-scattering at the view's theta, from a baked table", 3);
    };
    return x.call(hair::DualSlab(),
                  {average("forward"), average("backward"), named("fibers", x["depth"] / cos(x["phi_o"]))});
}

Model dualSlab(const std::shared_ptr<const Model>& truth) {
    return {.name = "hair.dual-slab",
            .summary = "what dual scattering makes of the slab of hair.multiple",
            .source = zinkePaper,
            .inputs = inputsOfSlab(),
            .outputs = {*findNamed(truth->outputs, "transmitted"), *findNamed(truth->outputs, "multiple")},
            .constants = {{"forward_density", "d_f, on light that has passed through fibers", 0.7, {0, 2}},
                          {"backward_density", "d_b, on the backscatter", 0.7, {0, 2}}},
            .axes = truth->axes,
            .domain = slabDomain({{"depth", Range{1, 30}}, {"beta_n", Range{0.2, 0.8}}}),
            .against = truth,
            .objective = Objective::misplacedLight,
            .formula = dualSlabCall,
            .trace = dualSlabShader,
            .nanosecondsPerSample = [](const Samples&) { return 300.0; }};
}

Model chiangColor(const std::shared_ptr<const Model>& truth) {
    std::vector<Constant> constants;
    for (const double coefficient : hair::colorPolynomial<double>())
        constants.push_back({fmt::format("c{}", constants.size()),
                             fmt::format("coefficient of beta_n to the power {}", constants.size()),
                             coefficient,
                             {-100, 100}});
    return withShader({.name = "hair.chiang-color",
                       .summary = "the color of deep hair, by the mapping behind the color input",
                       .source = chiangPaper,
                       .inputs = hairInputs({"sigma_a", "beta_n"}),
                       .outputs = {*findNamed(truth->outputs, "reflected")},
                       .constants = constants,
                       .axes = {{"sigma_a", Axis{0, 4, 64}}, {"beta_n", Axis{0.1, 1, 64}}},
                       .domain = slabDomain({{"depth", 100.0}, {"beta_n", Range{0.2, 0.8}}}),
                       .against = truth,
                       .objective = Objective::misplacedLight},
                      [](auto& x) {
                          const auto root = map([](const auto& sigma) { return sqrt(sigma); }, x.sigma());
                          return x.call(hair::ChiangColor(), {x.upload(root), x.upload(x["beta_n"])});
                      });
}

}  // namespace

void addMultipleScattering(std::vector<Model>& models) {
    const auto truth = std::make_shared<const Model>(multiple());
    models.insert(models.end(), {dualScattering(), *truth, karisDiffuse(truth), dualSlab(truth), chiangColor(truth)});
}

}  // namespace kerato::catalog
