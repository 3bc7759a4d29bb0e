// kerato's own approximations of the whole fiber. `scripts/refit` makes their constants.
#include <nlohmann/json.hpp>

#include "catalog/entries.h"
#include "catalog/hair_inputs.h"
#include "catalog/lut_volumes.h"
#include "catalog/uploader.h"
#include "data/built_in.h"

namespace kerato::catalog {
namespace {

/// A constant but for its value, which is in data/constants.
struct Declaration {
    std::string name, meaning;
    Range bounds;
};

Model approximation(const std::vector<Model>& models, const std::string& name, const std::string& summary,
                    const std::vector<Declaration>& declarations) {
    const auto exact = earlier(models, "hair.chiang");
    const auto values = nlohmann::json::parse(requireNamed(data::constants(), "fit", name).text).at("constants");
    std::vector<Constant> constants;
    for (const auto& [constant, meaning, bounds] : declarations)
        constants.push_back({constant, meaning, values.at(constant).get<double>(), bounds});
    return {.name = name,
            .summary = summary,
            .source = "kerato, fitted to hair.chiang",
            .inputs = hairInputs({"theta_i", "theta_o", "phi", "eta", "sigma_a", "beta_m", "beta_n", "tilt"}),
            .outputs = lobeOutputs(5),
            .constants = constants,
            .axes = exact->axes,
            .domain = standardDomain(),
            .against = exact,
            .objective = Objective::misplacedLight,
            .constantsAre = "shipped"};
}

Model lut(const std::vector<Model>& models) {
    std::vector<Declaration> constants{{"knee", "where M's Bessel term turns to falling as a root", {0.05, 5}}};
    for (int power = 0; power < 5; ++power)
        constants.push_back(
            {fmt::format("bessel_{}", power), fmt::format("its polynomial: coefficient {}", power), {-10, 10}});
    Model model = approximation(models, "hair.lut",
                                "N from two volumes of 64 KiB that serve every color, and M in closed form", constants);
    model.inputs.push_back({.name = "table",
                            .symbol = "table",
                            .meaning = "the exact model whose N the volumes hold",
                            .fallback = "chiang",
                            .choices = {"chiang", "deon"}});
    model.inputs.push_back({.name = "filter",
                            .symbol = "filter",
                            .meaning = "the weights between texels: exact, or rounded to 8 bits as a GPU's are",
                            .fallback = "exact",
                            .choices = {"exact", "gpu"}});
    return withShader(model, [](auto& x) {
        const bool isDeon = x.template choice<bool>("table");
        const LutVolumes volumes =
            lutVolumes(x.fixed("eta"), isDeon ? hair::Detector::gaussian : hair::Detector::logistic);
        const std::vector at{map([](const auto& c) { return hair::Lut::alongPhi(c); }, x.cosHalfPhi()),
                             isDeon ? x.cosThetaD() : x.cosTheta("theta_o"),
                             map([](const auto& beta) { return hair::Lut::alongRoughness(beta); }, x["beta_n"])};
        const auto n = x.lookUp(volumes.lobes, at, x.weights("filter")),
                   path = x.lookUp(volumes.paths, at, x.weights("filter"));
        return x.shade(hair::Lut(), {x.upload(x.sigma()),
                                     x.upload(x["beta_m"]),
                                     x.upload(x.radians("tilt")),
                                     {n[0], n[1], n[2], n[3]},
                                     {path[0], path[1], path[2], path[3]}});
    });
}

}  // namespace

void addRealTimeHair(std::vector<Model>& models) {
    models.insert(models.end(), {lut(models)});
}

}  // namespace kerato::catalog
