// Smooth boundaries.
#include "catalog/entries.h"
#include "catalog/surface_arguments.h"
#include "catalog/surface_inputs.h"

namespace kerato::catalog {
namespace {

Model ofBoundary(const std::string& name, const std::string& summary, const std::vector<Output>& outputs) {
    return {.name = name,
            .summary = summary,
            .inputs = surfaceInputs({"theta", "eta", "k", "eta_outside"}),
            .outputs = outputs,
            .axes = {{"theta", Axis{0, 90, 256}}},
            .domain = {{"theta", Range{0, 90}}}};
}

Model exactFresnel() {
    Model model = ofBoundary("surface.fresnel", "what a smooth dielectric or conductor reflects, from either side",
                             {{"reflectance", "of unpolarized light"},
                              {"transmittance", "the rest, which a conductor absorbs"},
                              {"s", "reflectance with the field across the plane of incidence"},
                              {"p", "reflectance with the field in that plane"}});
    model.source = "Born and Wolf, Principles of Optics";
    model.formula = [](Job& job, const Samples& s) {
        Uploader x(job, s);
        return Call(surface::Reflectance(), {x.upload(map(cosDegrees, x["theta"])), indexOf(x)});
    };
    return model;
}

Column cosineOf(Uploader& x) {
    return map(cosDegrees, x["theta"]);
}

Traced cosineOf(Tracer& x) {
    return x.isFixed("theta") ? cos(x["theta"]) : x.parameter("cos_theta", "of the angle of incidence, such as V.H", 1);
}

Model schlick(const std::vector<Model>& models) {
    const auto exact = earlier(models, "surface.fresnel");
    Model model = ofBoundary("surface.schlick", "F0 + (1 - F0) (1 - cos theta)^power", {exact->outputs.front()});
    model.source = "Schlick 1994, An Inexpensive BRDF Model for Physically-based Rendering";
    model.constants = {{"power", "of 1 - cos theta", 5, {0.5, 50}}};
    model.against = exact;
    return withShader(model,
                      [](auto& x) { return x.call(surface::Schlick(), {x.upload(cosineOf(x)), x.upload(f0Of(x))}); });
}

Model idealRay(const std::string& name, const std::string& summary, surface::IdealRay::Kind kind, const Output& share) {
    Model model = ofBoundary(
        name, summary,
        {{"x", "of the ray's direction, with the normal along z"}, {"y", "the same"}, {"z", "the same"}, share});
    model.inputs.insert(model.inputs.begin() + 1, azimuthFromTangent());
    model.isLight = false;
    model.formula = [kind](Job& job, const Samples& s) {
        Uploader x(job, s);
        return Call(surface::IdealRay{kind}, {x.upload(x.direction("theta", "phi")), indexOf(x)});
    };
    return model;
}

}  // namespace

void addSurfaceInterfaces(std::vector<Model>& models) {
    using Kind = surface::IdealRay::Kind;
    models.push_back(exactFresnel());
    models.insert(
        models.end(),
        {schlick(models),
         idealRay("surface.mirror", "the ray that a smooth surface reflects", Kind::mirrored,
                  {"reflectance", "the share of the light in it"}),
         idealRay("surface.snell", "the ray that it refracts; all zeros past the critical angle, or in a conductor",
                  Kind::refracted, {"transmittance", "the share of the light in it"})});
}

}  // namespace kerato::catalog
