// Rough surfaces: GGX, the models that stand in for it, and the albedo of each.
#include "catalog/entries.h"
#include "catalog/surface_arguments.h"
#include "catalog/surface_inputs.h"
#include "model/named.h"

namespace kerato::catalog {
namespace {

using surface::Classic;

constexpr const char* walterPaper =
    "Walter et al. 2007, Microfacet Models for Refraction through Rough Surfaces; Heitz 2014";

Output specularLobe() {
    return {"specular", "reflected by one facet"};
}

Model ggx() {
    Model model =
        brdfModel("surface.ggx", "GGX with exact masking and Fresnel, anisotropy and rough transmission", walterPaper,
                  {"phi_o", "roughness", "roughness_y", "eta", "k", "eta_outside"},
                  {specularLobe(), {"transmitted", "refracted by one facet, from a light inside the medium"}});
    model.formula = [](Job& job, const Samples& s) {
        Uploader x(job, s);
        return Call(surface::Ggx(), {viewOf(x), lightOf(x), alphasOf(x), indexOf(x)});
    };
    return model;
}

Model ggxTerms() {
    std::vector<Input> inputs = surfaceInputs({"theta", "roughness", "roughness_y"});
    inputs.insert(inputs.begin() + 1, azimuthFromTangent());
    return {
        .name = "surface.ggx-terms",
        .summary = "GGX's distribution of facets, and Smith's masking",
        .source = walterPaper,
        .inputs = inputs,
        .outputs = {{"distribution", "D, for facets that face this way"}, {"masking", "G1, for a view from this way"}},
        .axes = {{"theta", Axis{0, 90, 128}}, {"roughness", Axis{0.1, 1, 64}}},
        .domain = {{"theta", Range{0, 90}}},
        .isLight = false,
        .formula = [](Job& job, const Samples& s) {
            Uploader x(job, s);
            return Call(surface::GgxTerms(), {x.upload(x.direction("theta", "phi")), alphasOf(x)});
        }};
}

/// 1 less the albedo of a surface that reflects everything. A smooth one loses too little for a float to hold.
Column lostAt(const Uploader& from, const std::string& theta) {
    Job job(from.device(), Precision::reference);
    Uploader x(job, from.samples());
    const Column cosine = map([](double degrees) { return std::abs(cosDegrees(degrees)); }, x[theta]);
    const auto [scale, bias] =
        x.run(surface::SplitSum{surface::Masking::correlated}, {x.upload(cosine), alphasOf(x).x});
    return map([](double a, double b) { return saturate(1 - a - b); }, x.download(scale), x.download(bias));
}

std::array<Column, 2> compensationMeans(const Uploader& from) {
    Job job(from.device(), Precision::reference);
    Uploader x(job, from.samples());
    const auto [lost, kept] = x.run(surface::CompensationMeans(), {alphasOf(x).x, indexOf(x)});
    return {x.download(lost), x.download(kept)};
}

Model compensatedGgx(const std::shared_ptr<const Model>& single) {
    Model model =
        brdfModel("surface.ggx-compensated", "GGX's reflection, with a lobe for the light that meets several facets",
                  "Kulla and Conty 2017, Revisiting Physically Based Shading at Imageworks",
                  {"roughness", "eta", "k", "eta_outside"}, {specularLobe(), {"multiple", "reflected by several"}});
    model.against = single;
    model.formula = [](Job& job, const Samples& s) {
        Uploader x(job, s);
        const Field alpha = alphasOf(x).x;
        const auto [lost, kept] = compensationMeans(x);
        return Call(surface::CompensatedGgx(),
                    {viewOf(x), lightOf(x), alpha, indexOf(x), x.upload(lostAt(x, "theta_o")),
                     x.upload(lostAt(x, "theta_i")), x.upload(lost), x.upload(kept)});
    };
    return model;
}

template <class Source>
auto fastGgxArguments(Source& x) {
    const auto directions = directionsOf(x);
    auto whiteAlbedo = x.upload(1.0);
    if (x.template choice<bool>("compensation")) {
        const auto sums =
            x.run(WithConstants<surface::FastDfg>(), {{x.upload(cosViewOf(x, directions)), x.upload(x["roughness"])},
                                                      constantsOf<surface::FastDfg>(x, "surface.dfg-fast")});
        whiteAlbedo = x.upload(
            map([](const auto& a,
                   const auto& b) { return named("white_albedo", max(a + b, std::decay_t<decltype(a)>(0.1))); },
                x.download(sums[0]), x.download(sums[1])));
    }
    return surface::FastGgx::Arguments<decltype(whiteAlbedo)>{directions, x.upload(map(alphaOf, x["roughness"])),
                                                              x.upload(f0Of(x)), whiteAlbedo};
}

Model fastGgx(const std::shared_ptr<const Model>& exact) {
    Model model = brdfModel("surface.ggx-fast", "GGX with Schlick's Fresnel and the joint Smith approximation",
                            "Karis 2013, Real Shading in Unreal Engine 4; Turquin 2019",
                            {"roughness", "eta", "k", "eta_outside", "compensation"}, {specularLobe()});
    model.domain.push_back({"roughness", Range{0.3, 1}});
    model.against = exact;
    return withShader(model, [](auto& x) { return x.call(surface::FastGgx(), fastGgxArguments(x)); });
}

bool hasHighlight(Classic::Kind kind) {
    return kind == Classic::Kind::phong || kind == Classic::Kind::blinnPhong;
}

template <class Source>
auto classicArguments(Source& x, Classic::Kind kind) {
    const auto input = [&](const char* name, bool isTaken = true) {
        return isTaken ? x.upload(x[name]) : x.upload(0.0);
    };

    const auto directions = directionsOf(x);
    return Classic::Arguments<decltype(input("kd"))>{
        directions, input("ka"), input("kd"), input("ks", hasHighlight(kind)), input("exponent", hasHighlight(kind))};
}

template <class Source>
Classic classicOf(Source& x, Classic::Kind kind) {
    return {kind, kind == Classic::Kind::lambert ? Classic::Form::classic : x.template choice<Classic::Form>("form")};
}

Model classic(Classic::Kind kind, const std::string& name, const std::string& summary, const std::string& source,
              std::initializer_list<std::string_view> inputs, const std::shared_ptr<const Model>& against) {
    Model model = brdfModel(name, summary, source, inputs,
                            {{"ambient", "radiance for a unit ambient light; no part of the total"},
                             {"diffuse", "the diffuse lobe"},
                             {"specular", hasHighlight(kind) ? "the highlight" : "zero, as it has no highlight"}});
    model.against = against;
    if (hasHighlight(kind))
        findNamed(model.inputs, "form")->fallback = "normalized";
    else
        findNamed(model.inputs, "kd")->fallback = 1.0;
    return withShader(model, [kind](auto& x) { return x.call(classicOf(x, kind), classicArguments(x, kind)); });
}

/// In the order of the input `of`, which ends with the kinds of Classic.
enum class Integrated : unsigned char { ggx, compensated, fast, firstClassic };

Call albedoCall(Job& job, const Samples& s) {
    Uploader x(job, s);
    const auto model = s.choice<Integrated>("of");
    if (model == Integrated::ggx)
        return {surface::GgxAlbedo(), {viewOf(x), alphasOf(x), indexOf(x), {}, {.uniform = 1}}};
    const Field alpha = alphasOf(x).x;
    if (model == Integrated::compensated) {
        const Column kept = compensationMeans(x)[1];
        return {
            surface::GgxAlbedo(),
            {viewOf(x), {alpha, alpha}, indexOf(x), x.upload(map(std::multiplies(), kept, lostAt(x, "theta_o"))), {}}};
    }
    if (model == Integrated::fast) return {surface::Albedo<surface::FastGgx>(), {fastGgxArguments(x), alpha}};

    const auto kind = static_cast<Classic::Kind>(static_cast<int>(model) - static_cast<int>(Integrated::firstClassic));
    const Column width = map([](double exponent) { return 1 / std::sqrt(exponent + 1); }, s["exponent"]);
    return {surface::Albedo<Classic>{classicOf(x, kind)}, {classicArguments(x, kind), x.upload(width)}};
}

Model albedo() {
    std::vector<Input> inputs = surfaceInputs({"theta_o", "phi_o", "roughness", "roughness_y", "eta", "k",
                                               "eta_outside", "compensation", "ka", "kd", "ks", "exponent", "form"});
    inputs.insert(inputs.begin(), {.name = "of",
                                   .symbol = "of",
                                   .meaning = "the surface model; an input that it lacks has no effect",
                                   .fallback = "ggx",
                                   .choices = {"ggx", "ggx-compensated", "ggx-fast", "lambert", "half-lambert", "phong",
                                               "blinn-phong"}});
    for (Input& input : inputs) input.isFittable = false;
    return {.name = "surface.albedo",
            .summary = "the directional albedo of a surface model: its integral over all lights",
            .inputs = inputs,
            .outputs = {{"reflected", "over the lights above the surface"},
                        {"transmitted", "over those behind it, as flux"},
                        {std::string(totalName), "their sum"}},
            .axes = {{"theta_o", Axis{0, 90, 32}}, {"roughness", Axis{0.05, 1, 32}}},
            .domain = {{"theta_o", Range{0, 85}}},
            .isCostly = true,
            .formula = albedoCall,
            .nanosecondsPerSample = [](const Samples&) { return 21e4; }};
}

}  // namespace

void addSurfaceBrdfs(std::vector<Model>& models) {
    using Kind = Classic::Kind;
    const auto exact = std::make_shared<const Model>(ggx());
    const auto lambert =
        std::make_shared<const Model>(classic(Kind::lambert, "surface.lambert", "the same radiance in every direction",
                                              "Lambert 1760, Photometria", {"ka", "kd"}, {}));
    models.insert(
        models.end(),
        {*exact, compensatedGgx(exact), ggxTerms(), albedo(), fastGgx(exact), *lambert,
         classic(Kind::halfLambert, "surface.half-lambert", "Lambert's cosine wrapped around the back, and squared",
                 "Mitchell, McTaggart and Green 2006, Shading in Valve's Source Engine", {"ka", "kd", "form"}, lambert),
         classic(Kind::phong, "surface.phong", "a highlight about the mirror direction",
                 "Phong 1975, Illumination for Computer Generated Pictures", {"ka", "kd", "ks", "exponent", "form"},
                 exact),
         classic(Kind::blinnPhong, "surface.blinn-phong", "a highlight about the halfway vector",
                 "Blinn 1977, Models of Light Reflection for Computer Synthesized Pictures",
                 {"ka", "kd", "ks", "exponent", "form"}, exact)});
}

}  // namespace kerato::catalog
