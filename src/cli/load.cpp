// From the names on a command line to models and materials.
#include "catalog/user_formula.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "files/material.h"
#include "files/measurements_file.h"
#include "fitting/unknowns.h"
#include "model/error.h"
#include "model/named.h"

namespace kerato::cli {

Request CommonArguments::request() const {
    return {given, material ? loadMaterial(*material).settings : Settings()};
}

Request CommonArguments::requestFor(const std::vector<Model>& models, std::vector<std::string> inputs) const {
    Request asked = request();
    for (const Model& model : models)
        for (const Input& input : model.inputs) inputs.push_back(input.name);
    const auto isSet = [&](const std::string& input) { return findNamed(asked.material, input) != nullptr; };
    if (material && std::none_of(inputs.begin(), inputs.end(), isSet))
        tell("{} takes nothing that {} sets{}", fmt::join(namesOf(models), " or "), *material,
             models.front().constants.empty() ? "" : "; fit its constants to that material");
    return asked;
}

std::vector<Model> loadModels(const std::vector<std::string>& names, std::size_t limit) {
    if (names.size() > limit) throw InputError("{} models are given, but the limit is {}", names.size(), limit);
    std::vector<Model> models;
    std::transform(names.begin(), names.end(), std::back_inserter(models), loadModel);
    return models;
}

void tellUnusedColumns(const Model& model, const std::vector<std::string>& columns) {
    if (!columns.empty())
        tell("{} has no input named {}, so that was not used", model.name, fmt::join(columns, " or "));
}

Model FitArguments::load() const {
    if (model.empty() == !formula)
        throw InputError("name a model or give --formula{}", formula ? ", but not both" : "");
    if (!formula) return loadModel(model);
    if (!against) throw InputError("a formula stands in for nothing yet; name a model or measurements with --against");
    if (outputs.size() > 1) throw InputError("a formula has one output, but {} are named", outputs.size());

    std::vector<std::string> declared = options.free;
    for (const Settings* settings : {&options.start, &options.bounds})
        for (const Setting& setting : *settings) declared.push_back(setting.name);
    std::string output = outputs.empty() ? std::string(totalName) : outputs.front();
    if (isMeasurementsFile(*against)) {
        std::erase(declared, scaleName);  // It is the measurements' own.
        return formulaModel(*formula, nullptr, output, declared);
    }

    const Model reference = loadModel(*against);
    if (outputs.empty() && reference.outputs.size() == 1) output = reference.outputs.front().name;
    if (outputs.empty() && findNamed(reference.outputs, output) == nullptr)
        throw InputError("a formula has one output; name one of {} with --outputs",
                         fmt::join(namesOf(reference.outputs), ", "));
    return formulaModel(*formula, &reference, output, declared);
}

Measurements loadMeasurements(const std::string& path, const Model& model, const CommonArguments& arguments) {
    Measurements measurements = readMeasurements(path, model, arguments.outputs);
    tellUnusedColumns(model, measurements.ignored);
    return measurements;
}

Comparison loadComparison(const std::vector<Model>& models, const std::optional<Model>& against,
                          const CommonArguments& arguments) {
    Comparison comparison = Comparison::of(models, against, arguments.request(), arguments.outputs);
    for (const Setting& setting : arguments.given)
        if (setting.as<Axis>() != nullptr) tell("{} is taken as a range; kerato chooses the samples", setting.name);
    return comparison;
}

}  // namespace kerato::cli
