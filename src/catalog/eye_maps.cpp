#include "catalog/eye_maps.h"

#include "catalog/catalog.h"
#include "catalog/entries.h"
#include "catalog/own_tables.h"
#include "eye/patterns.h"
#include "model/named.h"

namespace kerato::catalog {
namespace {

using Columns = std::vector<Column>;
using Pattern = double (*)(double, double);

/// Its default table is an image of this many texels a side, with u and v at their centers.
Model mapModel(const std::string& name, const std::string& summary, unsigned side, const std::vector<Output>& outputs,
               const std::function<Columns(Job&, const Samples&)>& compute) {
    const Axis centers = Axis::centers(side);
    return {.name = name,
            .summary = summary,
            .inputs = textureCoordinates(),
            .outputs = outputs,
            .axes = {{"u", centers}, {"v", centers}},
            .domain = {{"u", Range{0, 1}}, {"v", Range{0, 1}}},
            .isLight = false,
            .solver =
                [compute](Job& job, const Samples& s, const Wanted&) {
                    Fields fields;
                    for (const Column& column : compute(job, s)) fields.push_back(job.upload(column));
                    return fields;
                },
            // It is computed on the host, so a GPU would not help.
            .nanosecondsPerSample = [](const Samples&) { return 0.0; }};
}

Model ofTheEyeball(Model model) {
    model.inputs.push_back(eyeballRadiusInput());
    model.inputs = withEyeGeometry(model.inputs);
    return model;
}

Model gray(const std::string& name, const std::string& summary, unsigned side, Pattern pattern) {
    return mapModel(name, summary, side, {{"value", "gray"}},
                    [=](Job&, const Samples& s) { return Columns{map(pattern, s["u"], s["v"])}; });
}

/// `color` takes the values of two patterns, and a channel.
Model colored(const std::string& name, const std::string& summary, unsigned side, const Output& output,
              double (*color)(double, double, int), Pattern first, Pattern second) {
    Model model = mapModel(name, summary, side, {output}, [=](Job&, const Samples& s) {
        return Columns{map([&](double a, double b, double c) { return color(a, b, static_cast<int>(c)); },
                           map(first, s["u"], s["v"]), map(second, s["u"], s["v"]), colorColumn({0, 1, 2}))};
    });
    model.isRgb = true;
    return model;
}

Columns surface(Job& /*job*/, const Samples& s) {
    const SurfacePoint point = eyeballAt(s, s["u"], s["v"]);
    return {point.normal.x, point.normal.y, point.normal.z, point.position.z};
}

Columns midPlane(Job& /*job*/, const Samples& s) {
    return {map([](double z, double depth, double radius) { return std::max(z + depth, 0.0) / (2 * radius); },
                eyeballAt(s, s["u"], s["v"]).position.z, s["iris_depth"], s["eyeball_radius"])};
}

Columns axisInTangentSpace(Job& /*job*/, const Samples& s) {
    const Vector<Column> n = eyeballAt(s, s["u"], s["v"]).normal;
    const auto encoded = [](double x, double y, double z, double channel) {
        const Vector<double> normal{x, y, z}, tangent = normalized(Vector<double>{z, 0, -x});
        return 0.5 +
               0.5 * std::array{tangent.z, cross(normal, tangent).z, normal.z}.at(static_cast<std::size_t>(channel));
    };
    return {map(encoded, n.x, n.y, n.z, colorColumn({0, 1, 2}))};
}

Columns mask(Job& /*job*/, const Samples& s) {
    checkEye(s);
    const auto value = [](double u, double v, double limbus, double radius, double width) {
        return eye::irisMask(std::hypot(u - 0.5, v - 0.5), limbus / (2 * radius), width);
    };
    return {map(value, s["u"], s["v"], s["limbus_radius"], s["eyeball_radius"], s["limbus_color_width"])};
}

Model causticMap(const std::vector<Model>& models) {
    const auto exact = earlier(models, "eye.caustic");
    Model model = mapModel(
        "eye.caustic-map", "eye.caustic over the iris's disc, for a light at 70 degrees on the +x side", 128,
        exact->outputs, [exact](Job& job, Samples s) {
            for (const char* input : {"light_radius", "rays"})
                s.set(input, std::get<double>(*findNamed(exact->inputs, input)->fallback));
            s.set("theta", eye::MaskedCaustic::degrees);
            s.set("x", map([](double u, double radius) { return (2 * u - 1) * radius; }, s["u"], s["iris_radius"]));
            s.set("y",
                  map([](double v, double radius) { return std::abs(1 - 2 * v) * radius; }, s["v"], s["iris_radius"]));
            return Columns{job.download(evaluate(*exact, job, s, {0}).front())};
        });
    model.inputs = withEyeGeometry(model.inputs);
    model.nanosecondsPerSample = [exact](const Samples&) {
        return exact->nanosecondsPerSample(resolvePoints(*exact, {}).samples());
    };
    return model;
}

}  // namespace

std::shared_ptr<const Texture> bakedMap(const std::string& input,
                                        const std::function<double(const std::string&)>& dimension) {
    const Model& model = findModel("eye." + flagOf(input).substr(2));
    Settings given;
    std::vector<double> key;
    for (const Input& needed : model.inputs) {
        if (needed.isGeometry) continue;
        key.push_back(dimension(needed.name));
        given.push_back({needed.name, key.back()});
    }
    return kept(input, key, [&] {
        Texture texture =
            textureOf(input, tabulate(model, resolveTable(model, {given}).samples(), namesOf(model.outputs)));
        texture.isImage = true;
        return texture;
    });
}

Input limbusColorWidthInput() {
    return {"limbus_color_width",
            "limbus color width",
            "of the transition from the iris's color to the sclera's",
            "",
            0.001,
            0.2,
            0.035};
}

Input causticMapInput() {
    return imageInput("caustic_map", "your own picture of the caustic, in place of eye.caustic-map");
}

void addEyeMaps(std::vector<Model>& models) {
    Model tangent = ofTheEyeball(
        mapModel("eye.tangent-map", "the eye's axis in the surface's tangent space, for finding the eye's frame", 256,
                 {{"axis", "encoded as a normal map is, from 0 to 1"}}, axisInTangentSpace));
    tangent.isRgb = true;
    Model irisMask = ofTheEyeball(mapModel("eye.iris-mask", "1 over the cornea and 0 over the sclera", 256,
                                           {{"mask", "with a smooth limbus"}}, mask));
    irisMask.inputs.push_back(limbusColorWidthInput());
    models.insert(
        models.end(),
        {ofTheEyeball(mapModel("eye.surface", "the front of the eyeball, for making its mesh", 256,
                               {{"normal_x", "of the unit normal"},
                                {"normal_y", "of the unit normal"},
                                {"normal_z", "of the unit normal"},
                                {"height", "z, in mm from the apex"}},
                               surface)),
         ofTheEyeball(mapModel("eye.mid-plane-map", "how far the surface lies above the plane of the iris", 256,
                               {{"height", "in eyeball diameters"}}, midPlane)),
         tangent, irisMask, causticMap(models),
         colored(
             "eye.wet-normal-map", "ripples of the tear film, as sine waves that tile", 64,
             {"normal", "encoded from 0 to 1, with green toward +y"}, eye::ripplePattern,
             [](double u, double) { return u; }, [](double, double v) { return v; }),
         gray("eye.iris-map", "an illustrative iris with its pupil, whose disc fills the map", 512, eye::irisPattern),
         colored("eye.sclera-map", "illustrative veins, over the whole eyeball", 512, {"color", "a factor on white"},
                 eye::scleraColor, eye::mottlePattern, eye::veinPattern),
         gray("eye.noise-map", "smooth noise from 0 to 1, which mottles the blood's tint", 128, eye::noisePattern)});
}

}  // namespace kerato::catalog
