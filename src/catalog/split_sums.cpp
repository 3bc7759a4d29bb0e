// The split sum of image-based lighting, and its closed forms.
#include "catalog/entries.h"
#include "catalog/uploader.h"
#include "model/named.h"

namespace kerato::catalog {
namespace {

Model overTheSquare(const std::string& name, const std::string& summary, const std::string& source) {
    const Axis centers = Axis::centers(128);
    return {.name = name,
            .summary = summary,
            .source = source,
            .inputs = {{.name = "n_dot_v",
                        .symbol = "N·V",
                        .meaning = "the cosine of the view's angle from the normal",
                        .high = 1,
                        .fallback = 1.0,
                        .role = Role::planeX,
                        .isGeometry = true},
                       {.name = "roughness",
                        .symbol = "roughness",
                        .meaning = "perceptual: GGX's alpha is its square",
                        .high = 1,
                        .fallback = 0.5,
                        .role = Role::planeY}},
            .outputs = {{"scale", "the albedo is F0 times this, plus the bias"}, {"bias", "the albedo where F0 is 0"}},
            .axes = {{"n_dot_v", centers}, {"roughness", centers}},
            .domain = {{"n_dot_v", Range{0, 1}}, {"roughness", Range{0, 1}}},
            .isLight = false};
}

Model exact() {
    Model model = overTheSquare("surface.dfg", "GGX's albedo with Schlick's Fresnel, as the scale and bias of F0",
                                "Karis 2013, Real Shading in Unreal Engine 4");
    model.inputs.push_back({.name = "visibility",
                            .symbol = "V",
                            .meaning = "Smith's height-correlated masking, its joint approximation, its separable "
                                       "form, or Schlick's with k = alpha/2",
                            .fallback = "correlated",
                            .choices = {"correlated", "joint", "separable", "schlick"}});
    model.formula = [](Job& job, const Samples& s) {
        return Call(surface::SplitSum{s.choice<surface::Masking>("visibility")},
                    {job.upload(s["n_dot_v"]), job.upload(map([](double r) { return sqr(r); }, s["roughness"]))});
    };
    model.nanosecondsPerSample = [](const Samples&) { return 50.0; };
    return model;
}

Model cloth() {
    Model model =
        overTheSquare("surface.dfg-cloth", "the albedo of the cloth lobe in Filament's and Godot's tables",
                      "Estevez and Kulla 2017, Production Friendly Microfacet Sheen BRDF; Neubelt and Pettineo "
                      "2013, Crafting a Next-Gen Material Pipeline for The Order: 1886");
    // Seen edge-on, the albedo grows as one over the roughness.
    findNamed(model.inputs, "roughness")->low = 0.001;
    model.domain.back().value = Range{0.001, 1};
    model.outputs = {{"cloth", "for a white sheen; it passes 1 on smooth cloth that is seen edge-on"}};
    model.formula = [](Job& job, const Samples& s) {
        return Call(surface::ClothAlbedo(),
                    {job.upload(s["n_dot_v"]), job.upload(map([](double r) { return sqr(r); }, s["roughness"]))});
    };
    model.nanosecondsPerSample = [](const Samples&) { return 400.0; };
    return model;
}

template <class F>
Model closedForm(Model model, const std::vector<Model>& models, const std::vector<Constant>& constants) {
    model.constants = constants;
    model.against = earlier(models, "surface.dfg");
    return withShader(model, [](auto& x) { return x.call(F(), {x.upload(x["n_dot_v"]), x.upload(x["roughness"])}); });
}

Model fast(const std::vector<Model>& models) {
    Model model = overTheSquare("surface.dfg-fast", "the split sum in closed form", "kerato, fitted to surface.dfg");
    model.constantsAre = "shipped";
    return closedForm<surface::FastDfg>(
        model, models,
        shipped(model.name,
                {{"horizon_onset", "alpha over N.V at which the horizon starts to cut the lobe", {0, 0.5}},
                 {"horizon_width", "squared N.V over alpha near which the cut is deepest", {0.1, 10}},
                 {"horizon_steep", "how the cut flattens on a rough surface seen from above", {0, 50}},
                 {"horizon_offset", "the cut at which shadowing is the roughness alone", {0, 0.2}},
                 {"depth_base", "shadowing for each unit of cut, on a smooth surface", {0, 100}},
                 {"depth_rough", "its growth with alpha squared", {0, 100}},
                 {"depth_steep", "its growth with alpha times N.V", {0, 200}},
                 {"loss_smooth", "albedo lost for each unit of shadowing, on a smooth surface", {0, 0.2}},
                 {"loss_rough", "its growth with alpha squared", {0, 1}},
                 {"ceiling", "the albedo at zero shadowing", {0.9, 1.1}},
                 {"fresnel_spread", "how far facet tilt spreads Fresnel reflection toward steep views", {0, 2}},
                 {"fresnel_lift", "how far facet tilt lifts a grazing view", {0, 50}},
                 {"fresnel_onset", "how much slight facet tilt turns the seen facets toward the viewer", {0, 50}},
                 {"fresnel_rough", "its growth with alpha squared", {0, 600}},
                 {"fresnel_grazing", "its further growth at grazing views, as a share of that", {0, 5}}}));
}

Model karis(const std::vector<Model>& models) {
    std::vector<Constant> constants;
    const auto addLine = [&](const std::string& name, const std::string& meaning, double slope, double start) {
        constants.insert(constants.end(), {{name + "_slope", meaning + ": its change with roughness", slope, {-4, 4}},
                                           {name, meaning + ", when smooth", start, {-4, 4}}});
    };
    addLine("peak", "height of the grazing term", -1, 1);
    addLine("floor", "what is added to that term", -0.0275, 0.0425);
    addLine("base_scale", "the scale without it", -0.572, 1.04);
    addLine("base_bias", "the bias without it", 0.022, -0.04);
    constants.insert(constants.end(), {{"falloff", "halvings of the grazing term over n_dot_v", 9.28, {0, 40}},
                                       {"gain", "factor on it", 1.04, {0, 4}}});
    // A change of the floor is one of the bases too.
    for (const char* name : {"floor", "floor_slope"}) findNamed(constants, name)->isFree = false;
    return closedForm<surface::KarisDfg>(overTheSquare("surface.dfg-karis", "Karis's closed form for mobile",
                                                       "Karis 2014, Physically Based Shading on Mobile"),
                                         models, constants);
}

}  // namespace

void addSplitSums(std::vector<Model>& models) {
    models.push_back(exact());
    models.insert(models.end(), {cloth(), fast(models), karis(models)});
}

}  // namespace kerato::catalog
