// From the names on a command line to models and materials.
#include "catalog/catalog.h"
#include "catalog/user_formula.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "files/fit_file.h"
#include "files/material.h"
#include "files/measurements_file.h"
#include "io/input_file.h"
#include "model/error.h"
#include "model/text.h"
#include "texture/recipe_model.h"
#include "texture/table_model.h"

namespace kerato::cli {

Request CommonArguments::request() const {
    return {given, material ? loadMaterial(*material).settings : Settings()};
}

Request CommonArguments::requestFor(const Model& model) const {
    Request asked = request();
    const auto applies = [&](const Setting& setting) { return findNamed(model.inputs, setting.name) != nullptr; };
    if (material && std::none_of(asked.material.begin(), asked.material.end(), applies))
        tell("{} takes nothing that {} sets{}", model.name, *material,
             model.constants.empty() ? "" : "; fit its constants to that material");
    return asked;
}

Model loadModel(const std::string& nameOrPath) {
    const std::string extension = extensionOf(nameOrPath);
    if (imageFormatOf(nameOrPath)) return loadTableModel(nameOrPath);
    if (extension == ".json") return readFit(nameOrPath);
    if (isMeasurementsFile(nameOrPath))
        throw InputError("{} is not a model; measurements go after --against", nameOrPath);
    if (isRecipe(nameOrPath))
        throw InputError("{0} is a recipe and not a model; bake it, or give it as `compare --recipe {0}`", nameOrPath);
    if (isMaterial(nameOrPath))
        throw InputError("{0} is a material and not a model; give it as --material {0}", nameOrPath);
    std::error_code ignored;
    if (findNamed(allModels(), lowerCase(nameOrPath)) == nullptr &&
        std::filesystem::is_regular_file(nameOrPath, ignored))
        throw InputError("{} is not a model; a file must be a baked texture or a .json fit", nameOrPath);
    if (const auto recipe = extension.empty() ? nearestName(nameOrPath, namesOf(builtInRecipes())) : std::nullopt;
        recipe && !nearestName(nameOrPath, namesOf(allModels())))
        throw unknownName("model or recipe", nameOrPath, {*recipe});
    return findModel(lowerCase(nameOrPath));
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

Request requestForTables(const std::vector<RecipeTable>& tables, const CommonArguments& arguments) {
    for (const Setting& setting : arguments.given)
        if (std::none_of(tables.begin(), tables.end(),
                         [&](const RecipeTable& table) { return takes(table, setting.name); }))
            throw InputError("{} is not an input of {}", setting.name, fmt::join(namesOf(tables), " or "));
    return arguments.request();
}

Measurements loadMeasurements(const std::string& path, const Model& model, const CommonArguments& arguments) {
    Measurements measurements = readMeasurements(path, model, arguments.outputs);
    if (!measurements.ignored.empty())
        tell("{} has no input named {}, so that was not used", model.name, fmt::join(measurements.ignored, " or "));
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
