// Kajiya-Kay. It has no published constants, so these are plain starting values for a fit to a material.
#include <fmt/format.h>

#include "catalog/entries.h"
#include "catalog/hair_inputs.h"
#include "catalog/uploader.h"

namespace kerato::catalog {
namespace {

/// In the order of hair::KajiyaKay::Constants.
std::vector<Constant> constants() {
    std::vector<Constant> all;
    const auto addColor = [&](const std::string& name, const std::string& meaning, double value) {
        for (const std::string channel : {"red", "green", "blue"})
            all.push_back(
                {fmt::format("{}_{}", name, channel), fmt::format("{}, {}", meaning, channel), value, {0, 10}});
    };
    addColor("diffuse", "color of the diffuse term", 0.002);
    all.insert(all.end(),
               {{"primary_shift", "shift of the white highlight; positive is toward the root", 0.05, {-1, 1}},
                {"primary_width", "a tenth of its exponent; larger is narrower", 5, {0.05, 1000}},
                {"primary_intensity", "its height", 0.02, {0, 10}},
                {"secondary_shift", "shift of the colored highlight", -0.1, {-1, 1}},
                {"secondary_width", "a tenth of its exponent", 1, {0.05, 1000}}});
    addColor("secondary", "color of that highlight", 0.01);
    return all;
}

constexpr auto call = [](auto& x) {
    return x.shade(hair::KajiyaKay{x.template choice<hair::KajiyaKay::Form>("form")},
                   {x.upload(x["shift_map"]), channelWeights(x)});
};

}  // namespace

void addKajiyaKay(std::vector<Model>& models) {
    const auto exact = earlier(models, "hair.chiang");
    std::vector<Input> inputs = hairInputs({"theta_i", "theta_o", "phi"});
    inputs.push_back({"shift_map", "shift", "a shift map's value, added to both shifts", "", -1, 1, 0.0});
    inputs.push_back({.name = "form",
                      .symbol = "form",
                      .meaning = "highlights about the halfway vector, or the mirror cone of 1989",
                      .fallback = "halfway",
                      .choices = {"halfway", "cone"}});
    models.push_back(withShader(
        {.name = "hair.kajiya-kay",
         .summary = "a diffuse term and two shifted highlights, for hair lit from the front; fit it to a material",
         .source = "Kajiya and Kay 1989, Rendering Fur with Three Dimensional Textures; Scheuermann 2004",
         .inputs = inputs,
         .outputs = {{"diffuse", "sin(T, L)"},
                     {"primary", "the white highlight"},
                     {"secondary", "the colored highlight"},
                     {std::string(totalName), "their sum"}},
         .constants = constants(),
         .axes = exact->axes,
         // Its constants stand for one material, and it has no term for light that comes through.
         .domain = {{"phi", Range{0, 90}},
                    {"theta_o", Range{-60, 60}},
                    {"sigma_a", 0.5},
                    {"beta_m", 0.3},
                    {"beta_n", 0.3},
                    {"theta_i", Range{-90, 90}}},
         .against = exact,
         .objective = Objective::misplacedLight,
         .isRgb = true,
         .constantsAre = "starting"},
        call));
}

}  // namespace kerato::catalog
