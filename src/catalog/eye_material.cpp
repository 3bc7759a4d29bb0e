// eye.material: its controls, and the order in which its maps are read.
#include "catalog/entries.h"
#include "catalog/eye_caustics.h"

namespace kerato::catalog {
namespace {

enum class CausticMethod : unsigned char { fast, table, mask, unreal, off };

Input control(const std::string& name, const std::string& meaning, double low, double high, const Value& fallback,
              Channels channels = Channels::one) {
    return {.name = name,
            .symbol = symbolOf(name),
            .meaning = meaning,
            .low = low,
            .high = high,
            .fallback = fallback,
            .channels = channels};
}

Input option(const std::string& name, const std::string& meaning, const std::string& fallback,
             const std::vector<std::string>& choices) {
    return {.name = name, .symbol = name, .meaning = meaning, .fallback = fallback, .choices = choices};
}

std::vector<Input> materialInputs() {
    std::vector<Input> inputs = textureCoordinates();
    inputs.insert(
        inputs.end(),
        {polarAngle("theta", "the view's", 180),
         azimuthAngle("phi", "the view's"),
         polarAngle("light_theta", "the light's", 180),
         azimuthAngle("light_phi", "the light's"),
         option("refraction", "how the view finds the iris", "physical", {"off", "parallax", "physical"}),
         option("caustic", "which of the eye.caustic models lights the iris", "fast",
                {"fast", "table", "mask", "unreal", "off"}),
         control("ior", "index of the cornea, for the refraction", 1, 2, enginesEyeIndex),
         control("depth_scale", "factor on the depth of the iris", 0, 3, 1.0),
         control("scale_by_center", "enlarges all the maps about the center", 0.5, 2, 1.0),
         control("iris_uv_radius", "of the iris, in texture coordinates", 0.05, 0.5, 0.235),
         control("pupil_scale", "above 1 the pupil opens", 0.7, 3, 1.0),
         control("iris_color", "linear; eye.iris finds it from melanin", 0, 1, Rgb{0.11, 0.16, 0.26},
                 Channels::oneOrRgb),
         control("iris_brightness", "factor on the iris", 0, 4, 1.0),
         control("iris_roughness", "of the cornea over it", 0.04, 1, 0.1),
         control("iris_specularity", "its reflectance at normal incidence, over 0.08", 0, 1, 0.31),
         control("iris_concavity_scale", "with the unreal caustic, how far the iris's normal is bent",
                 concavityScale.bounds.low, concavityScale.bounds.high, concavityScale.usual),
         control("iris_concavity_power", "and how that grows with the radius", concavityPower.bounds.low,
                 concavityPower.bounds.high, concavityPower.usual),
         control("limbus_dark_scale", "the dark ring is black from 2 over this many iris radii", 0, 4, 2.1),
         control("limbus_power", "larger makes the ring thinner", 1, 32, 8.0),
         limbusColorWidthInput(),
         control("limbus_shading_width", "the same for their shading", 0.001, 0.2, 0.045),
         control("sclera_brightness", "the sclera's diffuse reflectance", 0, 1, 0.7),
         control("sclera_roughness", "of the tear film over it", 0.04, 1, 0.15),
         control("sclera_specularity", "its reflectance at normal incidence, over 0.08", 0, 1, 0.31),
         control("veins", "how much of the sclera's map shows", 0, 1, 0.7),
         control("blood_tint", "redness toward the corners", 0, 1, 0.3),
         control("subsurface", "how far light spreads past the terminator; red goes farthest", 0, 1, 0.4),
         control("flatten_normal", "1 takes out the wet normal's ripple", 0, 1, 0.8),
         control("normal_uv_scale", "width of one tile of that ripple", 0.02, 2, 0.4),
         control("shadow_radius", "where the lids' shadow is full, in texture coordinates", 0.1, 10, 0.9),
         control("shadow_hardness", "the share of that radius that has no shadow", 0, 0.99, 0.4),
         control("environment", "radiance of the surroundings", 0, 1e4, 0.3, Channels::oneOrRgb),
         pictureInput("iris_map", "your own, in place of eye.iris-map"),
         pictureInput("sclera_map", "your own, in place of eye.sclera-map"),
         imageInput("mid_plane_map", "your own, in place of eye.mid-plane-map"),
         imageInput("wet_normal_map", "your own, in place of eye.wet-normal-map"),
         imageInput("noise_map", "your own, in place of eye.noise-map"),
         causticMapInput(),
         pictureInput("environment_map", "a mirror ball seen from +z, as a factor on the reflected environment"),
         pictureInput("matcap", "a MatCap, which is added to the ambient light"),
         filterInput(),
         eyeballRadiusInput()});
    return withEyeGeometry(inputs);
}

template <class V>
struct Pixel {
    V u, v;
    Vector<V> normal, view, light;
};

Pixel<Column> pixelOf(Uploader& x) {
    return {x["u"], x["v"], eyeballAt(x.samples(), x["u"], x["v"]).normal, x.direction("theta", "phi"),
            x.direction("light_theta", "light_phi")};
}

Pixel<Traced> pixelOf(Tracer& x) {
    x.note(std::string(eyeSpace) + " The radiance is ambient, plus direct times the irradiance of each light.");
    const Vector<Traced> uv = x.vector(
        "uv", "the eyeball seen from the front: u = 0.5 + x / diameter, v = 0.5 - y / diameter", {"u", "v"}, 2);
    return {uv.x, uv.y, x.vector("normal", "the mesh's unit normal", {}),
            x.vector("view", "unit vector from the eye toward the camera", {"theta", "phi"}),
            x.vector("light", "unit vector from the eye toward the light", {"light_theta", "light_phi"})};
}

template <class Source, class V>
auto irradianceOnIris(Source& x, const Lit<V>& lit, const Vector<V>& normal) {
    using namespace eye;
    const auto method = x.template choice<CausticMethod>("caustic");
    if (method == CausticMethod::table) return causticTexelAt(x, lit);
    if (method == CausticMethod::off)
        return x.upload(map([](const auto& cosine) { return saturate(cosine); }, lit.light.z));
    if (method == CausticMethod::fast)
        return x.run(WithConstants<FastCaustic>(),
                     {fastCausticArguments(x, lit), constantsOf<FastCaustic>(x, "eye.caustic-fast")})[0];
    if (method == CausticMethod::mask)
        return x.run(WithConstants<MaskedCaustic>(), {{x.upload(lit.light.z), causticMaskAt(x, lit)},
                                                      constantsOf<MaskedCaustic>(x, "eye.caustic-mask")})[0];
    auto constants = constantsOf<UnrealIris>(x, "eye.caustic-unreal");
    constants.concavityScale = x.upload(x["iris_concavity_scale"]);
    constants.concavityPower = x.upload(x["iris_concavity_power"]);
    return x.run(WithConstants<UnrealIris>(),
                 {{x.upload(lit.radius()), x.upload(normal), x.upload(lit.light)}, constants})[0];
}

constexpr auto materialCall = [](auto& x) {
    const auto pixel = pixelOf(x);
    using V = decltype(pixel.u);
    const auto uploaded = [&](const char* input) { return x.upload(x[input]); };
    const auto color = [&](const std::shared_ptr<const Texture>& image, const V& u, const V& v) {
        return x.lookUp(image, {u, v}, {.isColor = true}).front();
    };

    const V px = map([](const auto& u, const auto& scale) { return named("x", (u - 0.5) / scale); }, pixel.u,
                     x["scale_by_center"]);
    const V py = map([](const auto& v, const auto& scale) { return named("y", (0.5 - v) / scale); }, pixel.v,
                     x["scale_by_center"]);
    const V u = map([](const auto& s) { return named("u", 0.5 + s); }, px),
            v = map([](const auto& t) { return named("v", 0.5 - t); }, py);
    const auto maskOf = [&](const char* name, const char* width) {
        return x.upload(map(
            [&](const auto& s, const auto& t, const auto& radius, const auto& w) {
                return named(name, eye::irisMask(named("from_axis", sqrt(sqr(s) + sqr(t))), radius, w));
            },
            px, py, x["iris_uv_radius"], x[width]));
    };
    const auto shadingMask = maskOf("shading_mask", "limbus_shading_width");
    const auto normal = x.upload(pixel.normal), view = x.upload(pixel.view);

    const auto tiled = [](const auto& s, const auto& size) {
        const auto tiles = named("tiles", s / size);
        return tiles - floor(tiles);
    };
    const auto ripple = x.lookUp(mapOf(x, "wet_normal_map"),
                                 {map(tiled, u, x["normal_uv_scale"]), map(tiled, v, x["normal_uv_scale"])});
    const auto wet =
        x.run(eye::WetSurface(), {normal, view, ripple[0], ripple[1], uploaded("flatten_normal"), shadingMask});
    const auto optionalMap = [&](const char* input, int first, double absent) {
        return x.has(input) ? color(x.image(input), x.download(wet[first]), x.download(wet[first + 1]))
                            : x.upload(absent);
    };

    const auto iris =
        x.run(eye::IrisCoordinates{x.template choice<eye::IrisCoordinates::Method>("refraction")},
              {x.upload(px), x.upload(py), x.lookUp(mapOf(x, "mid_plane_map"), {u, v}).front(), normal, view,
               uploaded("depth_scale"), uploaded("ior"), uploaded("iris_uv_radius"), uploaded("pupil_scale")});
    const Lit<V> lit{x.download(iris[0]), x.download(iris[1]), pixel.light};
    const V irisColor = map(std::multiplies(), x["iris_color"],
                            x.download(color(mapOf(x, "iris_map"), x.download(iris[2]), x.download(iris[3]))));
    const V blood = map(std::multiplies(), x["blood_tint"], x.color({0.1, 0.6, 0.6}));
    const V wrap = map([](const auto& amount, const auto& reach) { return named("wrap", amount * reach); },
                       x["subsurface"], x.color({1, 0.7, 0.55}));

    return x.call(eye::EyeShading(), {.x = x.upload(px),
                                      .y = x.upload(py),
                                      .normal = normal,
                                      .wet = {wet[0], wet[1], wet[2]},
                                      .view = view,
                                      .light = x.upload(pixel.light),
                                      .iris = {x.upload(irisColor), uploaded("iris_brightness"),
                                               uploaded("iris_roughness"), uploaded("iris_specularity")},
                                      .sclera = {color(mapOf(x, "sclera_map"), u, v), uploaded("sclera_brightness"),
                                                 uploaded("sclera_roughness"), uploaded("sclera_specularity")},
                                      .irisRadius = x.upload(lit.radius()),
                                      .caustic = irradianceOnIris(x, lit, pixel.normal),
                                      .colorMask = maskOf("color_mask", "limbus_color_width"),
                                      .shadingMask = shadingMask,
                                      .limbusDarkScale = uploaded("limbus_dark_scale"),
                                      .limbusPower = uploaded("limbus_power"),
                                      .veins = uploaded("veins"),
                                      .blood = x.upload(blood),
                                      .noise = x.lookUp(mapOf(x, "noise_map"), {u, v}).front(),
                                      .wrap = x.upload(wrap),
                                      .shadowRadius = uploaded("shadow_radius"),
                                      .shadowHardness = uploaded("shadow_hardness"),
                                      .environment = uploaded("environment"),
                                      .mirrored = optionalMap("environment_map", eye::WetSurface::environmentU, 1),
                                      .matcap = optionalMap("matcap", eye::WetSurface::matcapU, 0)});
};

}  // namespace

void addEyeMaterial(std::vector<Model>& models) {
    models.push_back(
        withShader({.name = "eye.material",
                    .summary = "a whole real-time eye, with the controls of Unreal's",
                    .source = "kerato, after Jimenez, Danvoye and von der Pahlen 2013, Photorealistic Eyes Rendering",
                    .inputs = materialInputs(),
                    .outputs = {{"direct", "radiance for a light of unit irradiance"},
                                {"ambient", "radiance from the environment and the MatCap"},
                                {"albedo", "the diffuse color"}},
                    .axes = {{"u", Axis{0, 1, 512}}, {"v", Axis{0, 1, 512}}},
                    .domain = {{"u", Range{0, 1}}, {"v", Range{0, 1}}},
                    .isRgb = true},
                   materialCall));
}

}  // namespace kerato::catalog
