#include "files/material.h"

#include "catalog/catalog.h"
#include "data/built_in.h"
#include "files/dialects.h"
#include "files/fit_file.h"
#include "files/json.h"
#include "files/map_file.h"
#include "files/toml.h"
#include "io/input_file.h"
#include "model/error.h"
#include "model/named.h"
#include "model/text.h"

namespace kerato {
namespace {

/// Families share names and not ranges: a metal's eta is no hair's.
void checkSomeModelTakes(const Setting& setting, const Settings& material) {
    std::exception_ptr firstRefusal;
    for (const Model& model : allModels()) {
        if (findNamed(model.inputs, setting.name) == nullptr) continue;
        try {
            resolvePoints(model, {{}, material});
            return;
        } catch (const InputError&) {
            if (!firstRefusal) firstRefusal = std::current_exception();
        }
    }
    std::rethrow_exception(firstRefusal);
}

void check(const Settings& settings) {
    const std::vector<std::string> known = namesOf(allInputs());
    for (const Setting& setting : settings) {
        if (std::find(known.begin(), known.end(), setting.name) == known.end())
            throw unknownName("input", setting.name, known);
        if (setting.as<Range>() != nullptr || setting.as<Axis>() != nullptr)
            throw InputError("{} is {}, but a material holds fixed values", setting.name, toString(setting.value));
    }
    for (const Setting& setting : settings) checkSomeModelTakes(setting, settings);
}

/// A map that does not lie beside its material is looked for in the current folder.
void findMapBeside(const std::filesystem::path& material, Setting& setting) {
    const auto* image = setting.as<Image>();
    std::error_code absent;
    if (image != nullptr && std::filesystem::exists(material.parent_path() / image->path, absent))
        setting.value = imageAt(setting.name, (material.parent_path() / image->path).string());
}

Material fromJson(const std::string& name, std::string_view text) {
    Material material{name, {}, {}};
    readJson(name, text, [&](const Json& file) {
        if (!file.is_object()) throw InputError("a material is a set of input names with values");
        std::optional<std::string> renderer;
        Json values = Json::object();
        for (const auto& [key, value] : file.items()) {
            if (canonicalName(key) == "description")
                material.description = value.is_null() ? "" : value.get<std::string>();
            else if (canonicalName(key) == "renderer")
                renderer = lowerCase(value.get<std::string>());
            else
                values[key] = value;
        }
        material.settings = renderer ? fromRenderer(*renderer, settingsFromJson(values)) : settingsFromJson(values);
        for (Setting& setting : material.settings) findMapBeside(name, setting);
        if (material.settings.empty()) throw InputError("it sets no input");
        try {
            check(material.settings);
        } catch (const InputError& error) {
            throw InputError("{}{}", renderer ? "in kerato's terms, " : "", error.what());
        }
    });
    return material;
}

Material fromFit(const std::string& path) {
    const Model model = readFit(path);
    if (!holdsMaterial(model))
        throw InputError("{} is a fit of constants and holds no material; give it as the model", path);
    return {path, "fitted to measurements", materialOf(model)};
}

}  // namespace

const std::vector<Material>& builtInMaterials() {
    static const std::vector<Material> materials = [] {
        std::vector<Material> all;
        for (const data::File& file : data::materials()) {
            const std::string name(file.name);
            all.push_back(fromJson(name, tomlAsJson(name, file.text)));
        }
        return all;
    }();
    return materials;
}

Material loadMaterial(const std::string& nameOrPath) {
    const std::string extension = extensionOf(nameOrPath);
    if (extension.empty()) return requireNamed(builtInMaterials(), "material", lowerCase(nameOrPath));
    if (extension == ".json" && !isMaterial(nameOrPath)) return fromFit(nameOrPath);
    if (extension == ".json") return fromJson(nameOrPath, readSmallFile(nameOrPath));
    if (extension == ".toml") return fromJson(nameOrPath, tomlAsJson(nameOrPath, readSmallFile(nameOrPath)));
    throw InputError("the material {} must be a .toml or .json file, or one of {}", nameOrPath,
                     fmt::join(namesOf(builtInMaterials()), ", "));
}

bool holdsMaterial(const Model& model) {
    return std::any_of(model.preset.begin(), model.preset.end(), [&](const Setting& setting) {
        const std::string& quantity = findNamed(model.inputs, setting.name)->quantity();
        return quantity == "sigma_a" || quantity == "eta" || quantity == "kd";
    });
}

bool isMaterial(const std::string& nameOrPath) {
    const std::string extension = extensionOf(nameOrPath);
    if (extension != ".json")
        return extension == ".toml" || findNamed(builtInMaterials(), lowerCase(nameOrPath)) != nullptr;
    bool namesModel = false;
    readJson(nameOrPath, readSmallFile(nameOrPath),
             [&](const Json& file) { namesModel = file.is_object() && findMember(file, "model") != nullptr; });
    return !namesModel;
}

}  // namespace kerato
