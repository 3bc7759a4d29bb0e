// The approximations of eye.caustic.
#include "catalog/eye_caustics.h"

#include "catalog/catalog.h"
#include "catalog/entries.h"
#include "catalog/own_tables.h"
#include "model/named.h"

namespace kerato::catalog {
namespace {

Lit<Column> litOf(Uploader& x) {
    checkEye(x.samples());
    return {map(std::divides(), x["x"], x["iris_radius"]),
            map(std::divides(), x["y"], x["iris_radius"]),
            {map(sinDegrees, x["theta"]), 0, map(cosDegrees, x["theta"])}};
}

Lit<Traced> litOf(Tracer& x) {
    x.note(std::string(eyeSpace) +
           " The result times the light's irradiance and the iris's color, over pi, is the radiance.");
    const Vector<Traced> point = x.vector("iris_point", "on the iris, from its center, in iris radii", {"x", "y"}, 2);
    return {point.x, point.y, x.vector("light", "unit vector from the eye toward the light", {"theta"})};
}

Vector<Field> normalOf(Uploader& x) {
    return x.upload(corneaAt(eyeOf(x.samples()), x["x"], x["y"]).normal);
}

Vector<Traced> normalOf(Tracer& x) {
    return x.vector("normal", "the cornea's unit normal over that point", {});
}

Model approximation(const std::shared_ptr<const Model>& exact, const std::string& name, const std::string& summary,
                    const std::vector<Constant>& constants) {
    Model model{.name = name,
                .summary = summary,
                .source = "kerato, fitted to eye.caustic",
                .inputs = exact->inputs,
                .outputs = exact->outputs,
                .constants = constants,
                .axes = exact->axes,
                .domain = exact->domain,
                .against = exact,
                .objective = Objective::misplacedLight,
                .constantsAre = "shipped"};
    std::erase_if(model.inputs, [](const Input& x) {
        return x.name == "wavelength" || x.name == "rays" || x.name == "light_radius";
    });
    return model;
}

Model fast(const std::shared_ptr<const Model>& exact) {
    const Model model = approximation(
        exact, "eye.caustic-fast", "a closed form for the shadow and the focus; fitted to Navarro's eye",
        shipped("eye.caustic-fast",
                {{"limbus_sharpness", "of the limbus's shadow", {2, 100}},
                 {"limbus_reach", "squared radius of the lit disc, for a light on the axis", {0.5, 2}},
                 {"limbus_reach_side", "what a light at the side adds to that", {-2, 2}},
                 {"limbus_shift", "how it moves from the light, for a light on the axis", {-2, 2}},
                 {"limbus_shift_side", "what a light at the side adds to that", {-2, 2}},
                 {"terminator", "how far inside the fade the center lies", {1, 8}},
                 {"terminator_radial", "its fall with the radius squared, for a light on the axis", {-8, 8}},
                 {"terminator_radial_side", "what a light at the side adds to that", {-8, 8}},
                 {"terminator_toward", "its rise toward the light, for a light on the axis", {-8, 8}},
                 {"terminator_toward_side", "what a light at the side adds to that", {-8, 8}},
                 {"center", "irradiance at the center, for a light on the axis", {0, 3}},
                 {"center_side", "what a light at the side adds to that", {-3, 3}},
                 {"radial", "its fall with the radius squared, for a light on the axis", {-3, 3}},
                 {"radial_side", "what a light at the side adds to that", {-3, 3}},
                 {"toward", "its slope toward the light, for a light on the axis", {-3, 3}},
                 {"toward_side", "what a light at the side adds to that", {-3, 3}},
                 {"curve", "its curvature along the light", {-3, 3}}}));
    return withShader(model, [](auto& x) { return x.call(eye::FastCaustic(), fastCausticArguments(x, litOf(x))); });
}

Model table(const std::shared_ptr<const Model>& exact) {
    Model model = approximation(exact, "eye.caustic-table", "a volume of 128 KiB, baked for the eye that is given",
                                {{"gain", "factor on the table", 1, {0, 2}}});
    model.source = "kerato, baked from eye.caustic";
    model.inputs.push_back(filterInput());
    return withShader(model, [](auto& x) { return x.call(eye::TabulatedCaustic(), {causticTexelAt(x, litOf(x))}); });
}

Model mask(const std::shared_ptr<const Model>& exact) {
    Model model =
        approximation(exact, "eye.caustic-mask", "one picture of the caustic, turned toward the light",
                      shipped("eye.caustic-mask", {{"frontal", "irradiance for a light on the axis", {0, 3}},
                                                   {"strength", "factor on the picture", {0, 5}},
                                                   {"fade", "power of 1 - cos theta that fades it in", {0.1, 5}}}));
    model.inputs.push_back(causticMapInput());
    return withShader(model, [](auto& x) {
        const auto lit = litOf(x);
        return x.call(eye::MaskedCaustic(), {x.upload(lit.light.z), causticMaskAt(x, lit)});
    });
}

Model unreal(const std::shared_ptr<const Model>& exact) {
    Model model = approximation(
        exact, "eye.caustic-unreal", "Unreal's iris term: a lobe about a bent normal",
        {{"base", "share of the plain cosine", 0.8, {0, 3}},
         {"gain", "factor on the lobe", 0.2, {0, 3}},
         {"grazing_power", "its exponent for a light from the side", 12, {0.01, 64}},
         {"frontal_power", "its exponent for a light on the axis", 1, {0.01, 64}},
         {"concavity_scale", "the bend is this times the radius, to a power; an artist's value", concavityScale.usual,
          concavityScale.bounds},
         {"concavity_power", "that power; an artist's value", concavityPower.usual, concavityPower.bounds}});
    model.source = "Unreal Engine's eye shading model";
    model.constantsAre = "published";
    return withShader(model, [](auto& x) {
        const auto lit = litOf(x);
        return x.call(eye::UnrealIris(), {x.upload(lit.radius()), normalOf(x), x.upload(lit.light)});
    });
}

}  // namespace

std::shared_ptr<const Texture> causticVolume(const FixedEye& eye) {
    return kept("caustic", eye.key, [&] {
        using Table = eye::TabulatedCaustic;
        const Model& exact = findModel("eye.caustic");
        const double radius = *findNamed(eye.settings, "iris_radius")->as<double>();
        Settings given = eye.settings;
        given.insert(given.end(),
                     {{"x", Axis{-radius, radius, Table::size[0]}}, {"y", Axis{0, radius, Table::size[1]}}});
        Samples samples = resolvePoints(exact, {given}).samples();
        samples.set("theta", Column::tabulate(2, Table::size[2],
                                              [](double i) { return Table::thetaAt(i / (Table::size[2] - 1)); }));
        return textureOf("caustic", {sharpened(tabulate(exact, samples, {"irradiance"}).front())});
    });
}

void addEyeCaustics(std::vector<Model>& models) {
    const auto exact = earlier(models, "eye.caustic");
    models.insert(models.end(), {fast(exact), table(exact), mask(exact), unreal(exact)});
}

}  // namespace kerato::catalog
