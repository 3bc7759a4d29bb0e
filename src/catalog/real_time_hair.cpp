// kerato's own approximations of the whole fiber. `scripts/refit` makes their constants.
#include "catalog/hair_inputs.h"
#include "catalog/lut_volumes.h"
#include "catalog/real_time_constants.h"
#include "catalog/uploader.h"

namespace kerato::catalog {
namespace {

Model approximation(const std::vector<Model>& models, const std::string& name, const std::string& summary,
                    const std::vector<Declaration>& declarations) {
    const auto exact = earlier(models, "hair.chiang");
    std::vector<Input> inputs = hairInputs({"theta_i", "theta_o", "phi", "eta", "sigma_a", "beta_m", "beta_n", "tilt"});
    inputs.push_back({.name = "like",
                      .symbol = "like",
                      .meaning = "the exact model whose form it has; against hair.deon, that one",
                      .fallback = "chiang",
                      .choices = {"chiang", "deon"}});
    return {.name = name,
            .summary = summary,
            .source = "kerato, fitted to hair.chiang",
            .inputs = inputs,
            .outputs = lobeOutputs(5),
            .constants = shipped(name, declarations),
            .axes = exact->axes,
            .domain = standardDomain(),
            .against = exact,
            .objective = Objective::misplacedLight,
            .constantsAre = "shipped"};
}

template <class Form>
Model closedForm(const Model& model) {
    return withShader(model, [](auto& x) {
        return x.shade(hair::ClosedForm<Form>{x.template choice<hair::Like>("like")},
                       {x.upload(x.sigma()), x.upload(map(hair::flooredRoughness, x["beta_m"])), x.upload(x["beta_n"]),
                        x.upload(x.radians("tilt"))});
    });
}

Model lut(const std::vector<Model>& models) {
    std::vector<Declaration> constants{{"knee", "where M's Bessel term turns to falling as a root", {0.05, 5}}};
    for (int power = 0; power < 5; ++power)
        constants.push_back(
            {fmt::format("bessel_{}", power), fmt::format("its polynomial: coefficient {}", power), {-10, 10}});
    Model model = approximation(models, "hair.lut",
                                "N from two volumes of 64 KiB that serve every color, and M in closed form", constants);
    model.inputs.push_back(filterInput());
    return withShader(model, [](auto& x) {
        const bool isDeon = x.template choice<hair::Like>("like") == hair::Like::deon;
        const LutVolumes volumes =
            lutVolumes(x.fixed("eta"), isDeon ? hair::Detector::gaussian : hair::Detector::logistic);
        const std::vector at{map([](const auto& c) { return hair::Lut::alongPhi(c); }, x.cosHalfPhi()),
                             isDeon ? x.cosThetaD() : x.cosTheta("theta_o"),
                             map([](const auto& beta) { return hair::Lut::alongRoughness(beta); }, x["beta_n"])};
        const auto n = x.lookUp(volumes.lobes, at, {.weights = x.weights("filter")}),
                   path = x.lookUp(volumes.paths, at, {.weights = x.weights("filter")});
        return x.shade(hair::Lut(), {x.upload(x.sigma()),
                                     x.upload(map(hair::flooredRoughness, x["beta_m"])),
                                     x.upload(x.radians("tilt")),
                                     {n[0], n[1], n[2], n[3]},
                                     {path[0], path[1], path[2], path[3]}});
    });
}

}  // namespace

void addRealTimeHair(std::vector<Model>& models) {
    models.insert(models.end(),
                  {closedForm<hair::Fast>(approximation(
                       models, "hair.fast",
                       "a closed form that costs less than hair.karis; it is fitted at one eta, and has no residual",
                       fastConstants())),
                   closedForm<hair::Accurate>(approximation(
                       models, "hair.accurate", "a closed form with all four lobes; it is fitted at one eta",
                       accurateConstants())),
                   lut(models)});
}

}  // namespace kerato::catalog
