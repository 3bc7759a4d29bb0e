#include "files/fit_file.h"

#include "files/json.h"
#include "io/input_file.h"
#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

Settings settingsAt(const Json& file, const char* key) {
    const Json* settings = findMember(file, key);
    return settings != nullptr ? settingsFromJson(*settings) : Settings();
}

/// The default domain, at the values that the fit was made at where that domain has no range.
Settings domainAtFit(const Model& model) {
    Settings domain = model.domain;
    for (const Setting& setting : model.fittedOver) {
        const Input* input = findNamed(model.inputs, setting.name);
        if (input == nullptr) input = findNamed(model.against->inputs, setting.name);
        if (input == nullptr || setting.as<Range>() != nullptr) continue;
        const auto isRanged = [&](const Model& of) {
            const Setting* usual = findNamed(of.domain, input->refines.empty() ? input->quantity() : input->refines);
            return usual != nullptr && usual->as<Range>() != nullptr;
        };
        if (isRanged(model) || isRanged(*model.against)) continue;
        std::erase_if(domain, [&](const Setting& usual) { return usual.name == setting.name; });
        domain.push_back(setting);
    }
    return domain;
}

}  // namespace

std::string fitToText(const Fit& fit, const Comparison& comparison) {
    // A choice picks the form that the constants belong to, and an input that could have been fitted goes with the
    // rest.
    Settings choices = comparison.inputs.settings();
    std::erase_if(choices, [&](const Setting& setting) {
        const Input* input = findNamed(fit.model.inputs, setting.name);
        return input == nullptr || setting.as<Range>() != nullptr || (input->choices.empty() && !input->isFittable);
    });
    return toText(fileOf(fit.model, {{"constants", constantsToJson(fit.model)},
                                     {"inputs", toJson(choices)},
                                     {"against", comparison.reference.name},
                                     {"domain", toJson(comparison.inputs.settings())},
                                     {"outputs", comparison.candidates.front().headlineOutputs()},
                                     {"objective", objectiveNames.at(static_cast<std::size_t>(fit.objective))},
                                     {"free", fit.free},
                                     {"at_bound", fit.atBound},
                                     {"samples", fit.samples},
                                     {"iterations", fit.iterations},
                                     {"converged", fit.converged},
                                     {"published", constantsToJson(*fit.model.published)},
                                     {"before", toJson(fit.before)},
                                     {"after", toJson(fit.after)}}));
}

std::string fitToText(const MeasuredFit& fit, const Measurements& measurements) {
    Json constants = constantsToJson(fit.model), uncertainties = Json::object();
    Settings fixed = materialOf(fit.model);
    for (const auto& [unknown, value, uncertainty] : fit.estimates) {
        if (unknown.channel < 0) {
            constants[unknown.name] = value;
            uncertainties[unknown.name] = uncertainty;
        } else {
            constants[unknown.name].push_back(value);
            uncertainties[unknown.name].push_back(uncertainty);
        }
        std::erase_if(fixed, [&name = unknown.name](const Setting& setting) { return setting.name == name; });
    }
    if (fit.model.measuredScale != 1) constants[scaleName] = fit.model.measuredScale;
    return toText(fileOf(fit.model, {{"constants", constants},
                                     {"uncertainties", uncertainties},
                                     {"inputs", toJson(fixed)},
                                     {"against", measurements.name},
                                     {"outputs", Json::array({measurements.output})},
                                     {"rows", measurements.rows()},
                                     {"skipped", measurements.skipped},
                                     {"noise", fit.noise},
                                     {"outliers", fit.outliers},
                                     {"iterations", fit.iterations},
                                     {"converged", fit.converged},
                                     {"before", toJson(fit.before)},
                                     {"after", toJson(fit.after)}}));
}

std::ostream& openFit(OutputFiles& files, const std::filesystem::path& path) {
    if (extensionOf(path) != ".json")
        throw InputError("the fit's file is {}, but its name must end in .json", path.string());
    return files.open(path);
}

Model readFit(const std::filesystem::path& path) {
    Model model;
    readJson(path.string(), readSmallFile(path), [&](const Json& file) {
        if (findMember(file, "axes") != nullptr) throw InputError("it describes a texture; name the texture itself");
        model = modelFromJson(file, path.string());
        Settings preset = std::exchange(model.preset, {});
        for (const Setting& input : settingsAt(file, "inputs")) preset.push_back(input);
        resolvePoints(model, {preset});
        model.preset = preset;
        if (const Json* against = findMember(file, "against")) model.fittedTo = against->get<std::string>();
        model.fittedOver = settingsAt(file, "domain");
        if (!model.typed.empty() && !model.fittedOver.empty())
            model.domain = model.fittedOver;
        else if (model.against)
            model.domain = domainAtFit(model);
        for (const Setting& input : model.preset)
            if (input.as<Axis>() != nullptr)
                throw InputError("{} is {}, but a fit holds fixed values", input.name, toString(input.value));
    });
    model.name = path.string();
    model.summary = (model.typed.empty() ? model.catalogName() : model.typed) + " with fitted constants";
    return model;
}

}  // namespace kerato
