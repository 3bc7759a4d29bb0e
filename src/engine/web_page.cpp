#include "engine/web_page.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "cpu/cpu_device.h"
#include "data/built_in.h"
#include "files/json.h"
#include "files/material.h"
#include "model/error.h"
#include "model/named.h"
#include "model/text.h"
#include "scene/rays.h"
#include "scene/scene.h"
#include "scene/subject.h"
#include "shader/expression_writer.h"
#include "shader/names.h"
#include "shader/source.h"
#include "texture/table_model.h"
#include "texture/tabulation.h"

namespace kerato {
namespace {

constexpr std::string_view radiansSuffix = "_radians";

const Input* inputOf(const Model& model, std::string_view parameter) {
    if (parameter.ends_with(radiansSuffix)) parameter.remove_suffix(radiansSuffix.size());
    return findNamed(model.inputs, parameter);
}

/// The page draws a shader that lights a mesh, and not a part of one or a table's lookup.
const scene::Scene* sceneOnPage(const Model& model) {
    const bool isPart = findNamed(model.inputs, "x") != nullptr;
    return model.trace && !model.baked && !isPart ? scene::sceneFor(model) : nullptr;
}

/// As half floats. A volume's slices follow one another.
Json textureOf(const TextureBinding& binding) {
    const Texture& texture = *binding.texture;
    const Layout& layout = texture.layout;
    std::string bytes(texture.texels.size() * bytesOf(TexelType::half), '\0');
    pack(texture.texels, TexelType::half, reinterpret_cast<std::byte*>(bytes.data()));
    const bool isVolume = binding.slices == Slices::volume;
    return {{"name", textureName(binding)},
            {"size", isVolume ? Json{layout.sliceWidth(), layout.sliceHeight(), layout.slices()}
                              : Json{layout.width(), layout.height()}},
            {"channels", texture.channels},
            {"texels", base64(bytes)}};
}

Json shaderOf(const Shader& shader) {
    const std::vector<Parameter> controls = shader.controls();
    Json json{{"entry", shader.name},
              {"source", sourceOf(shader, Language::glsl)},
              {"controls", controls.empty() ? Json() : Json(typeName(shader.name, "controls"))},
              {"parameters", Json::array()},
              {"textures", Json::array()}};
    for (const Parameter& parameter : shader.parameters)
        json["parameters"].push_back({{"name", parameter.name},
                                      {"width", parameter.value.term().width},
                                      {"isVector", !parameter.isInput},
                                      {"isControl", findNamed(controls, parameter.name) != nullptr}});
    for (const TextureBinding& binding : shader.textures)
        if (binding.isRead) json["textures"].push_back(textureOf(binding));
    return json;
}

Json channelsOf(const Column& column, int width) {
    Json channels = Json::array();
    for (int c = 0; c < width; ++c) channels.push_back(column.at({0, 0, 0, 0, static_cast<std::uint32_t>(c), 0}));
    return channels;
}

/// What these settings make of the shader's sliders, in the inputs' own units.
Json sliderValues(const Model& model, const Shader& shader, const Request& request) {
    const Samples samples = withStandInsConverted(model, scene::Subject(model, request).material());
    Json values = Json::object();
    for (const Parameter& parameter : shader.parameters) {
        const Input* input = inputOf(model, parameter.name);
        if (!parameter.isInput || input == nullptr) continue;
        // A shader takes F0 in place of an index, and it has no default of its own.
        const Column column =
            samples.has(input->name) ? samples[input->name] : Column(normalReflectance(samples["eta"].least()));
        values[input->name] = channelsOf(column, parameter.value.term().width);
    }
    return values;
}

/// The settings that have no slider, and so are folded in.
Settings withoutSliders(Settings settings, const Model& model, const Shader& shader) {
    std::erase_if(settings, [&](const Setting& setting) {
        const Input* input = findNamed(model.inputs, setting.name);
        return input == nullptr ||
               std::any_of(shader.parameters.begin(), shader.parameters.end(), [&](const Parameter& parameter) {
                   const Input* slider = inputOf(model, parameter.name);
                   return parameter.isInput && slider != nullptr &&
                          (slider == input || slider->name == input->quantity());
               });
    });
    return settings;
}

/// The built-in materials that the sliders can show whole.
Json presetsOf(const Model& model, const Shader& shader) {
    Json presets = Json::object();
    for (const Material& material : builtInMaterials()) {
        if (!withoutSliders(material.settings, model, shader).empty()) continue;
        const Json values = sliderValues(model, shader, {{}, material.settings});
        for (const Setting& setting : material.settings)
            if (const Input* input = findNamed(model.inputs, setting.name))
                presets[material.name][input->quantity()] = values[input->quantity()];
    }
    return presets;
}

/// What multiple scattering takes from a fiber that has no slider for it. One with no absorption passes no light on.
Json fiberOf(const Model& model, const Request& request) {
    const Samples samples = withStandInsConverted(model, scene::Subject(model, request).material());
    return {{"sigma_a", channelsOf(samples.valueOr("sigma_a", 16), 3)},
            {"beta_n", channelsOf(samples.valueOr("beta_n", 0.3), 1)}};
}

Json modelOnPage(const Model& model, std::size_t index, const Request& request) {
    const ShaderOptions options{.name = fmt::format("{}_{}", entryPointOf(model, {}), static_cast<char>('a' + index))};
    const Shader free = traceShader(model, {}, options);
    const Request folded{withoutSliders(request.given, model, free), withoutSliders(request.material, model, free)};
    const Shader shader = traceShader(model, folded, options);

    const scene::Scene& scene = *sceneOnPage(model);
    Json json = shaderOf(shader);
    json.update({{"name", model.name},

                 {"scene", scene.name},
                 {"exact", model.against && scene.takes(*model.against) ? Json(model.against->name) : Json()},
                 {"fiber", fiberOf(model, folded)},
                 {"operations", shader.cost().operations()},
                 {"values", sliderValues(model, shader, request)},
                 {"defaults", sliderValues(model, shader, {})},
                 {"presets", presetsOf(model, shader)},
                 {"flags", Json::array()},
                 {"inputs", Json::array()}});
    for (const Settings* settings : {&folded.material, &folded.given})
        for (const Setting& setting : *settings)
            json["flags"].push_back({{"sets", findNamed(model.inputs, setting.name)->quantity()},
                                     {"words", {flagOf(setting.name), toString(setting.value)}}});
    for (const Parameter& parameter : shader.parameters)
        if (const Input* input = inputOf(model, parameter.name); parameter.isInput && input != nullptr)
            json["inputs"].push_back({{"name", input->name},
                                      {"flag", flagOf(input->name)},
                                      {"meaning", input->meaning},
                                      {"unit", input->unit},
                                      {"min", input->low},
                                      {"max", input->high}});
    return json;
}

/// The forward and backward averages of the exact fiber, whose sum is its albedo.
Model averagesTable() {
    const RecipeTable recipe{.name = "averages",
                             .description = {},
                             .models = {"hair.dual-scattering"},
                             .inputs = {},
                             .axes = {{"theta", 0, 0.99, 12, Mapping::sine},
                                      {"sigma_a", 0, 4, 48, Mapping::squareRoot},
                                      {"beta_n", 0.05, 1, 8}},
                             .channels = {"forward", "backward"}};
    TableDescription table = describeTable(recipe, {}, {}, ImageFormat::ktx2);
    Texture texture = tabulate(*makeCpuDevice(), table);
    return tableModel("averages", table, std::move(texture));
}

/// The shaders that the page's scenes call beside the models.
Json helpers() {
    const auto helper = [](const Model& model, const Settings& given) {
        return shaderOf(traceShader(model, {given}, {}));
    };
    return {{"averages", helper(averagesTable(), {})},
            {"dualSlab", helper(findModel("hair.dual-slab"), {{"phi_o", 0.0}})},
            {"diffuse", helper(findModel("hair.karis-diffuse"), {})}};
}

Json stagesOf(const Request& request) {
    Json stages;
    for (const scene::Scene& scene : scene::allScenes()) {
        const scene::Light& light = scene.stage.lights.front();
        stages[scene.name] = {{"light", {light.bearing.azimuth, light.bearing.elevation}},
                              {"irradiance", light.irradiance[0]},
                              {"ambient", scene.stage.ambient[0]}};
    }
    const Samples eye = scene::Subject(findModel("eye.material"), request).material();
    for (const char* input : {"cornea_radius", "cornea_conic", "limbus_radius", "eyeball_radius"})
        stages["eye"][input] = eye[input].least();
    stages["eye"]["framing"] = scene::eyeFraming;
    stages["sphere"]["framing"] = scene::sphereFraming;
    return stages;
}

}  // namespace

void writePage(OutputFiles& files, const std::filesystem::path& folder, std::vector<Model> models,
               const Request& request) {
    if (models.empty()) std::copy_if(allModels().begin(), allModels().end(), std::back_inserter(models), sceneOnPage);
    for (const Model& model : models)
        if (sceneOnPage(model) == nullptr)
            throw InputError(
                "the page draws approximations of a whole fiber, eye or BRDF, which {} is not; `render` draws exact "
                "models",
                model.name);
    scene::checkGiven(request.given, models, {});

    Json page{{"models", Json::array()},
              {"helpers", helpers()},
              {"stages", stagesOf(request)},
              {"backdrop", scene::backdrop}};
    for (const Model& model : models)
        page["models"].push_back(
            modelOnPage(model, page["models"].size(), scene::withCommonMaterial(request, *sceneOnPage(model), models)));

    files.makeFolder(folder);
    for (const data::File& file : data::web()) files.write(folder / file.name, file.text);
    files.write(folder / "models.js",
                "const PAGE = " + page.dump(-1, ' ', true, Json::error_handler_t::replace) + ";\n");
}

}  // namespace kerato
