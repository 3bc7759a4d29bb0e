// Light inside the iris and the sclera: the truth, and what stands in for it.
#include "catalog/entries.h"
#include "catalog/eye_inputs.h"
#include "catalog/path_batches.h"
#include "catalog/tissue_solver.h"

namespace kerato::catalog {
namespace {

Input radiusInput() {
    return {.name = "radius",
            .symbol = "r",
            .meaning = "from where the beam enters, for the profile",
            .unit = "mm",
            .low = 0.001,
            .high = 100,
            .fallback = 0.5,
            .spacing = Spacing::logarithmic,
            .role = Role::radius,
            .isGeometry = true};
}

std::vector<Input> layeredInputs() {
    std::vector<Input> inputs{polarAngle("theta", "the light's", 90),
                              polarAngle("view_theta", "for the BRDF, the view's", 90),
                              azimuthAngle("phi", "for the BRDF, with the light at 0, the view's"),
                              {"eta", "η", "index of the tissue over that of its surroundings", "", 1, 3, 1.376}};
    for (int i = 0; i < eye::layerCount; ++i) {
        const std::string which = i == 0 ? " of the top layer" : fmt::format(" of layer {}", i + 1);
        const auto add = [&](const std::string& name, const std::string& symbol, const std::string& meaning, double low,
                             double high, double fallback) {
            inputs.push_back({.name = layerInput(name, i),
                              .symbol = fmt::format("{}_{}", symbol, i + 1),
                              .meaning = meaning + which,
                              .low = low,
                              .high = high,
                              .fallback = fallback,
                              .channels = Channels::oneOrRgb});
        };
        add("albedo", "albedo", "scattering over extinction", 0, 1, 0.9);
        add("optical_depth", "τ", "extinction times thickness", 0, 1000, i == 0 ? 2 : 0);
        add("g", "g", "mean cosine of scattering", -0.99, 0.99, 0.75);
        add("thickness", "d", "thickness", 0.001, 100, 0.5);
        inputs.back().unit = "mm";
        inputs.back().channels = Channels::one;
    }
    for (Input coordinate : textureCoordinates()) {
        coordinate.role = Role::parameter;
        inputs.push_back(coordinate);
    }
    inputs.push_back(imageInput("depth_map", "R, G and B, from 0 to 1, scale the three layers at u and v"));
    return inputs;
}

Model tissue() {
    std::vector<Input> inputs = layeredInputs();
    inputs.insert(inputs.end(), {radiusInput(), pathsInput(1 << 20)});
    return {.name = "eye.tissue",
            .summary = "up to three flat layers of scattering tissue, path traced",
            .source =
                "Wang, Jacques and Zheng 1995, MCML: Monte Carlo modeling of light transport in multi-layered tissues",
            .inputs = inputs,
            .outputs = {{"reflectance", "with the surface's own reflection"},
                        {"transmittance", "with the unscattered light"},
                        {"profile", "scattered light that comes back at the radius, per square mm"},
                        {"brdf", "scattered light toward the view, per steradian, with no cosine"},
                        {"reflectance_error", "standard error of reflectance"},
                        {"transmittance_error", "standard error of transmittance"}},
            .axes = {{"radius", Axis{0.02, 2.56, 128}}},
            .isStochastic = true,
            .solver = solveTissue,
            .nanosecondsPerSample = tissueNanoseconds};
}

/// Illustrative. The stroma scatters as small particles do, which is the blue of an iris with no pigment. The border
/// layer in front of it gains melanin, and the epithelium behind it is black.
Samples irisLayers(const Model& exact, const Samples& s) {
    const Column stroma = Uploader::color({0.23, 0.35, 0.69}), melanin = Uploader::color({0.65, 1.45, 3.0});
    const Column scattering = map([](double amount) { return 0.02 + 0.5 * sqr(amount); }, s["iris_melanin"]);
    const Column border =
        map([](double scatters, double amount, double absorbs) { return scatters + sqr(amount) * absorbs; }, scattering,
            s["iris_melanin"], melanin);
    Samples layers = resolvePoints(exact, {{{"eta", 1.0}, {"g", 0.0}, {"g_2", 0.0}, {"albedo_2", 0.99}}}).samples();
    layers.set("albedo", map(std::divides(), scattering, border));
    layers.set("optical_depth", border);
    layers.set("optical_depth_2", stroma);
    for (const char* input : {"theta", "paths"}) layers.set(input, s[input]);
    return layers;
}

Model iris(const std::shared_ptr<const Model>& exact) {
    return {.name = "eye.iris",
            .summary = "the color of an iris from its melanin, by eye.tissue with illustrative layers",
            .inputs = {{"iris_melanin", "melanin", "0 is blue, 0.3 gray, 0.5 hazel and 1 brown", "", 0, 1, 0.0},
                       polarAngle("theta", "inside the eye, the light's", 90),
                       pathsInput(1 << 20)},
            .outputs = {{"reflectance", "linear"}},
            .axes = {{"iris_melanin", Axis{0, 1, 16}}},
            .domain = {{"iris_melanin", Range{0, 1}}},
            .isRgb = true,
            .isStochastic = true,
            .solver = [exact](Job& job, const Samples& s,
                              const Wanted& wanted) { return solveTissue(job, irisLayers(*exact, s), wanted); },
            .nanosecondsPerSample = [](const Samples& s) { return 12 * s["paths"].greatest(); }};
}

/// The view's way down goes against its own direction, and the light is on the side of +u.
constexpr auto subsurfaceCall = [](auto& x) {
    using V = std::decay_t<decltype(x["eta"])>;
    const V slant = map(
        [](const auto& theta, const auto& eta) {
            const auto inside = eye::refracted(angleOf(theta), eta).theta;
            return inside.sin / inside.cos;
        },
        x.radians("view_theta"), x["eta"]);
    const V cosPhi = map([](const auto& phi) { return named("cos_phi", cos(phi)); }, x.radians("phi"));

    eye::Layers<decltype(x.upload(slant))> layers;
    V depth = 0;
    for (int i = 0; i < eye::layerCount; ++i) {
        V factor = 1;
        if (x.has("depth_map")) {
            const V shift =
                map([](const auto& s, const auto& d, const auto& size) { return named("shift", s * d / size); }, slant,
                    depth, x["map_size"]);
            const V u =
                map([](const auto& at, const auto& s, const auto& c) { return at - s * c; }, x["u"], shift, cosPhi);
            const V v = map([](const auto& at, const auto& s, const auto& phi) { return at + s * sin(phi); }, x["v"],
                            shift, x.radians("phi"));
            factor = map([](const auto& texel) { return named("factor", saturate(texel)); },
                         x.download(x.lookUp(x.image("depth_map"), {u, v})[i]));
            depth = map([](const auto& above, const auto& f,
                           const auto& thickness) { return named("depth", above + f * thickness); },
                        depth, factor, x[layerInput("thickness", i)]);
        }
        layers[i] = {x.upload(x[layerInput("albedo", i)]),
                     x.upload(map(std::multiplies(), factor, x[layerInput("optical_depth", i)])),
                     x.upload(x[layerInput("g", i)]),
                     {}};
    }
    return x.call(eye::Subsurface(),
                  {layers, x.upload(x["eta"]), x.angle("theta"), x.angle("view_theta"), x.upload(cosPhi)});
};

Model subsurface(const std::shared_ptr<const Model>& exact) {
    std::vector<Input> inputs = layeredInputs();
    inputs.push_back({"map_size", "map size", "the width that the depth map covers", "mm", 0.01, 1000, 11.0});
    return withShader(
        {.name = "eye.subsurface",
         .summary = "subsurface texture mapping: single scattering, marched through the layers",
         .source = "Francois, Pattanaik, Bouatouch and Breton 2008, Subsurface Texture Mapping",
         .inputs = inputs,
         .outputs = {exact->outputs[brdf]},
         .constants = {{"gain", "factor on the whole", 1, {0, 50}},
                       {"diffusion", "an even phase function that is added, times the albedo squared", 0, {0, 1}},
                       {"extinction", "the share of scattered light that is lost to the ray", 1, {0.01, 1}}},
         .axes = {{"theta", Axis{0, 90, 64}}, {"view_theta", Axis{0, 90, 64}}},
         .domain = {{"theta", Range{0, 80}}, {"view_theta", Range{0, 80}}, {"phi", Range{0, 180}}, {"paths", 16384.0}},
         .against = exact,
         .objective = Objective::misplacedLight,
         .constantsAre = "starting"},
        subsurfaceCall);
}

Model gaussians(const std::shared_ptr<const Model>& exact) {
    std::vector<Declaration> constants;
    for (int i = 1; i <= eye::Gaussians::count; ++i) {
        constants.push_back({fmt::format("deviation_{}", i), fmt::format("of Gaussian {}, in mm", i), {0.005, 50}});
        for (const char* channel : {"red", "green", "blue"})
            constants.push_back({fmt::format("{}_{}", channel, i), fmt::format("the {} light in it", channel), {0, 1}});
    }
    return withShader({.name = "eye.gaussians",
                       .summary = "the radial profile as four Gaussians; fit it to your tissue",
                       .source = "d'Eon, Luebke and Enderton 2007, Efficient Rendering of Human Skin",
                       .inputs = {radiusInput()},
                       .outputs = {exact->outputs[profile]},
                       .constants = shipped("eye.gaussians", constants),
                       .axes = exact->axes,
                       .domain = {{"radius", Range{0.002, 5}}},
                       .against = exact,
                       .objective = Objective::misplacedLight,
                       .isRgb = true,
                       .constantsAre = "shipped"},
                      [](auto& x) { return x.call(eye::Gaussians(), {x.upload(x["radius"]), channelWeights(x)}); });
}

}  // namespace

void addTissue(std::vector<Model>& models) {
    const auto exact = std::make_shared<const Model>(tissue());
    models.insert(models.end(), {*exact, iris(exact), subsurface(exact), gaussians(exact)});
}

}  // namespace kerato::catalog
