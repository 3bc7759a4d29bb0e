#include "files/json.h"

#include "catalog/catalog.h"
#include "catalog/user_formula.h"
#include "files/map_file.h"
#include "fitting/unknowns.h"
#include "model/error.h"
#include "model/named.h"
#include "model/text.h"

namespace kerato {
namespace {

Json toJson(const Error& error) {
    return {{"rms", error.rms},
            {"max", error.max},
            {"misplaced_light", error.misplacedLight},
            {"energy_gain", error.energyGain},
            {"worst",
             {{"inputs", kerato::toJson(error.worstPoint)}, {"value", error.worstValue}, {"exact", error.worstExact}}}};
}

void requireObject(const Json& json) {
    if (!json.is_object()) throw InputError("expected names with values, but found a JSON {}", json.type_name());
}

/// The file's model, with the constants that it starts from.
Model baseModel(const Json& file, const Settings& constants) {
    const std::string name = lowerCase(member(file, "model").get<std::string>());
    if (name != formulaName) return findModel(name);
    const Json &formula = member(file, "formula"), &reference = member(formula, "inputs_of");
    return formulaModel(member(formula, "text").get<std::string>(),
                        reference.is_null() ? nullptr : &findModel(reference.get<std::string>()),
                        member(formula, "output").get<std::string>(), namesOf(constants));
}

}  // namespace

Json toJson(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* rgb = std::get_if<Rgb>(&value)) return *rgb;
    if (const auto* image = std::get_if<Image>(&value)) return {{"image", image->path}};
    return toString(value);
}

Json toJson(const Settings& settings) {
    Json object = Json::object();
    for (const Setting& setting : settings) object[setting.name] = toJson(setting.value);
    return object;
}

Json toJson(const ModelErrors& errors) {
    Json object = toJson(errors.overall);
    object["misplaced_light_50"] = errors.median;
    object["misplaced_light_95"] = errors.percentile95;
    object["samples"] = errors.samples;
    for (const Error& output : errors.outputs) object["outputs"][output.name] = toJson(output);
    return object;
}

Json toJson(const Cost& cost) {
    return {{"operations", cost.operations()},
            {"arithmetic", cost.arithmetic},
            {"transcendentals", cost.transcendentals},
            {"texture_reads", cost.textureReads},
            {"texture_bytes", cost.textureBytes}};
}

Json fileOf(const Model& model, const Json& rest) {
    Json file{{"format", jsonFormat}, {"model", model.catalogName()}};
    if (!model.typed.empty()) {
        const Model* reference = model.against.get();
        while (reference != nullptr && reference->catalogName() == formulaName) reference = reference->against.get();
        file["formula"] = {{"text", model.typed},
                           {"inputs_of", reference != nullptr ? Json(reference->catalogName()) : Json()},
                           {"output", model.outputs.front().name}};
    }
    file.update(rest);
    return file;
}

Json constantsToJson(const Model& model) {
    Json object = Json::object();
    for (const Constant& constant : model.constants) object[constant.name] = constant.value;
    return object;
}

std::optional<double> numberIn(const Json& value) {
    if (value.is_string()) return parseNumber(trimmed(value.get_ref<const std::string&>()));
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

Settings settingsFromJson(const Json& object) {
    requireObject(object);
    Settings settings;
    for (const auto& [key, value] : object.items()) {
        const std::string name = canonicalName(key);
        const bool isList = value.is_array() && std::all_of(value.begin(), value.end(), numberIn);
        if (value.is_number())
            settings.push_back({name, value.get<double>()});
        else if (isList && value.size() == 3)
            settings.push_back({name, Rgb{*numberIn(value[0]), *numberIn(value[1]), *numberIn(value[2])}});
        else if (isList && value.size() == 2)
            settings.push_back({name, Range{*numberIn(value[0]), *numberIn(value[1])}});
        else if (value.is_object() && value.contains("image"))
            settings.push_back({name, imageAt(name, value["image"].get<std::string>())});
        else if (value.is_string())
            settings.push_back(parseSetting(name, value.get<std::string>()));
        else
            throw InputError("{} must be a number, a list of three numbers or a name", key);
    }
    return settings;
}

void checkFormat(const Json& file) {
    if (const Json& format = member(file, "format"); numberIn(format) != jsonFormat)
        throw InputError("its format is {}, but this kerato reads {}",
                         format.is_number() ? format.dump() : "not a number", jsonFormat);
}

Model modelFromJson(const Json& file, const std::string& name) {
    checkFormat(file);
    const Settings constants = settingsFromJson(member(file, "constants"));
    const Model published = baseModel(file, constants);
    Model model = published;
    model.origin = published.name;
    for (const Setting& setting : constants) {
        Constant scale{setting.name, {}, 1, scaleBounds};
        if (findNamed(model.inputs, setting.name) != nullptr) {
            model.preset.push_back(setting);
        } else if (setting.name == scaleName && findNamed(model.constants, scaleName) == nullptr) {
            scale.set(setting.value);
            model.measuredScale = scale.value;
        } else {
            requireNamed(model.constants, "constant", setting.name).set(setting.value);
        }
    }
    if (!model.typed.empty()) {
        for (const Constant& constant : model.constants)
            if (findNamed(constants, constant.name) == nullptr)
                throw InputError("its formula uses {}, which is not among its constants", constant.name);
    } else if (model.constantValues() != published.constantValues()) {
        model.name = name;
        model.published = std::make_shared<Model>(published);
    }
    return model;
}

std::string toText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void readJson(const std::string& name, std::string_view text, const std::function<void(const Json&)>& read) {
    try {
        read(Json::parse(text, nullptr, true, /*ignore_comments=*/true));
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw InputError("{}: {}", name, message.substr(message.find("] ") + 2));  // after "[json.exception.…] "
    } catch (const InputError& error) {
        throw InputError("{}: {}", name, error.what());
    }
}

const Json* findMember(const Json& object, const char* key) {
    requireObject(object);
    for (auto item = object.begin(); item != object.end(); ++item)
        if (canonicalName(item.key()) == key) return &*item;
    return nullptr;
}

void refuseOtherKeys(const Json& object, const std::vector<std::string>& known) {
    requireObject(object);
    for (const auto& [key, value] : object.items()) {
        const std::string name = canonicalName(key);
        if (std::find(known.begin(), known.end(), name) == known.end()) throw unknownName("key", key, known);
        if (findMember(object, name.c_str()) != &value) throw InputError("{} is given twice", name);
    }
}

const Json& member(const Json& object, const char* key) {
    if (const Json* found = findMember(object, key)) return *found;
    throw InputError("it has no \"{}\"", key);
}

}  // namespace kerato
