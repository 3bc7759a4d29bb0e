#include <iostream>

#include "cli/commands.h"
#include "files/dialects.h"
#include "files/json.h"
#include "files/material.h"
#include "files/toml.h"
#include "io/input_file.h"
#include "model/error.h"
#include "model/named.h"
#include "report/tables.h"
#include "shader/source.h"

namespace kerato::cli {
namespace {

/// A table's fixed value, or else the default. A stand-in has none, since it is used only when given.
std::optional<Value> defaultOf(const Model& model, const Input& input) {
    if (const Setting* pin = findNamed(model.pinned, input.name)) return pin->value;
    if (const Setting* preset = findNamed(model.preset, input.name)) return preset->value;
    return input.standsFor ? std::nullopt : input.fallback;
}

Settings ownDomain(const Model& model) {
    Settings domain = model.domain;
    std::erase_if(domain, [&](const Setting& range) {
        return findNamed(model.inputs, range.name) == nullptr &&
               (!model.against || findNamed(model.against->inputs, range.name) == nullptr);
    });
    return domain;
}

Json jsonOf(const Model& model) {
    Json json{{"format", jsonFormat}, {"name", model.name}, {"summary", model.summary}, {"source", model.source}};
    for (const Input& input : model.inputs) {
        const std::optional<Value> fallback = defaultOf(model, input);
        Json entry{
            {"name", input.name}, {"meaning", input.meaning}, {"default", fallback ? toJson(*fallback) : Json()}};
        if (input.isImage)
            entry["image"] = true;
        else if (input.choices.empty())  // An end that is infinite is written as null.
            entry.update({{"unit", input.unit},
                          {"min", input.low},
                          {"max", input.high},
                          {"rgb", input.channels == Channels::oneOrRgb}});
        else
            entry["choices"] = input.choices;
        if (input.standsFor) entry["stands_for"] = input.standsFor->input;
        json["inputs"].push_back(entry);
    }
    for (const Output& output : model.outputs)
        json["outputs"].push_back({{"name", output.name}, {"meaning", output.meaning}});
    json["constants"] = Json::array();
    for (const Constant& c : model.constants)
        json["constants"].push_back({{"name", c.name},
                                     {"meaning", c.meaning},
                                     {"value", c.value},
                                     {"min", c.bounds.low},
                                     {"max", c.bounds.high},
                                     {"free", c.isFree}});
    const std::optional<Cost> cost = shaderCost(model);
    json.update({{"cost", cost ? toJson(*cost) : Json()},
                 {"against", model.against ? Json(model.against->name) : Json()},
                 {"axes", toJson(model.axes)},
                 {"domain", toJson(ownDomain(model))},
                 {"fixed", toJson(model.pinned)}});
    return json;
}

std::string textOf(const Model& model) {
    TextTable inputs{{"input", "default", "allowed", "meaning"}}, outputs{{"output", "meaning"}},
        constants{{"constant", "value", "bounds", "meaning"}};
    for (const Input& input : model.inputs) {
        const std::optional<Value> fallback = defaultOf(model, input);
        const bool isPinned = findNamed(model.pinned, input.name) != nullptr;
        inputs.push_back(
            {flagOf(input.name), fallback ? toString(*fallback) : "",
             isPinned ? "only that"
                      : input.allowed() + (input.channels == Channels::oneOrRgb && !input.isImage ? ", or R,G,B" : ""),
             input.meaning + (input.standsFor ? "; sets " + input.standsFor->input : "")});
    }
    for (const Output& output : model.outputs) outputs.push_back({output.name, output.meaning});
    for (const Constant& c : model.constants)
        constants.push_back({c.name, fmt::format("{:.6g}", c.value), toString(c.bounds),
                             c.meaning + (c.isFree ? "" : "; fitted only if named by --free")});

    TextTable defaults{{"default domain", describe(ownDomain(model))}};
    if (!model.axes.empty())
        defaults.insert(defaults.begin(), {model.baked ? "axes" : "default axes", describe(model.axes)});
    if (model.against) defaults.push_back({"measured against", model.against->name});
    if (const std::optional<Cost> cost = shaderCost(model))
        defaults.push_back(
            {"cost of its shader", fmt::format("{} operations: {}", cost->operations(), describe(*cost))});
    return fmt::format("{}: {}\n{}\n\n{}\n{}\n{}{}", model.name, model.summary, model.source, aligned(inputs),
                       aligned(outputs), model.constants.empty() ? "" : aligned(constants) + '\n', aligned(defaults));
}

Json translationsToJson(const Settings& material) {
    Json json;
    for (const auto& [renderer, parameters, lost] : translations(material)) {
        for (const Setting& parameter : parameters)
            json[renderer]["parameters"][parameter.name] = parameterOf(parameter.value);
        json[renderer]["lost"] = lost;
    }
    return json;
}

std::string translationsToText(const Settings& material) {
    std::string text;
    for (const auto& [renderer, parameters, lost] : translations(material)) {
        text += fmt::format("\nrenderer = \"{}\"\n{}", renderer, tomlOf(parameters));
        if (!lost.empty()) text += fmt::format("# It has no place for {}.\n", fmt::join(lost, ", "));
    }
    return text;
}

std::string shown(const Material& material, bool asJson) {
    if (asJson)
        return toText({{"format", jsonFormat},
                       {"name", material.name},
                       {"summary", material.description},
                       {"inputs", toJson(material.settings)},
                       {"renderers", translationsToJson(material.settings)}});
    return fmt::format("{}: {}\n\n{}{}", material.name,
                       material.description.empty() ? "a material" : material.description, tomlOf(material.settings),
                       translationsToText(material.settings));
}

/// As text, it is a recipe's file.
std::string shown(const Recipe& recipe, bool asJson) {
    Json json{
        {"format", jsonFormat}, {"name", recipe.name}, {"summary", recipe.description}, {"source", recipe.source}};
    std::string text = fmt::format("format = {}\ndescription = {}\nsource = {}\n", jsonFormat,
                                   Json(recipe.description).dump(), Json(recipe.source).dump());
    for (const RecipeTable& table : recipe.tables) {
        describeTable(table, {}, {}, table.format);
        Json keys = toJson(table);
        json["tables"].push_back(keys);
        keys["name"] = table.name.substr(std::min(recipe.name.size() + 1, table.name.size()));
        text += "\n[[table]]\n";
        for (const auto& [key, value] : keys.items())
            if (value.is_string() ? !value.get<std::string>().empty() : !value.empty())
                text += fmt::format("{} = {}\n", key, inlineToml(value));
    }
    return asJson ? toText(json) : text;
}

std::string shown(const Model& model, bool asJson) {
    if (!asJson)
        return holdsMaterial(model) && !model.published ? shown(loadMaterial(model.name), false) : textOf(model);
    Json json = jsonOf(model);
    if (holdsMaterial(model)) json["renderers"] = translationsToJson(model.preset);
    return toText(json);
}

}  // namespace

int runShow(const std::string& name, bool asJson) {
    if (isRecipe(name)) {
        std::cout << shown(loadRecipe(name), asJson);
    } else if (isMaterial(name)) {
        std::cout << shown(loadMaterial(name), asJson);
    } else if (const auto material = nearestName(name, namesOf(builtInMaterials()));
               material && extensionOf(name).empty()) {
        throw unknownName("material", name, {*material});
    } else {
        std::cout << shown(loadModel(name), asJson);
    }
    return 0;
}

}  // namespace kerato::cli
