#include "files/fit_file.h"

#include "files/input_file.h"
#include "files/json.h"
#include "model/error.h"

namespace kerato {

std::string fitToText(const Fit& fit, const Comparison& comparison) {
    // A choice among the model's own inputs picks the form that the constants belong to.
    Settings choices = comparison.inputs.settingsOf<std::string>();
    std::erase_if(choices, [&](const Setting& choice) { return findNamed(fit.model.inputs, choice.name) == nullptr; });
    return toText({{"format", jsonFormat},
                   {"model", fit.model.catalogName()},
                   {"constants", constantsToJson(fit.model)},
                   {"choices", toJson(choices)},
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
                   {"after", toJson(fit.after)}});
}

Model readFit(const std::filesystem::path& path) {
    Model model;
    readJson(path.string(), readSmallFile(path), [&](const Json& file) {
        if (file.contains("axes")) throw InputError("it describes a texture; name the texture itself");
        model = modelFromJson(file, path.string());
        for (const Setting& choice : settingsFromJson(file.value("choices", Json::object()))) {
            Input& input = requireNamed(model.inputs, "input", choice.name);
            input.check(choice.value);
            input.fallback = choice.value;
        }
    });
    if (!model.published) model.published = std::make_shared<Model>(model);
    model.name = path.string();
    model.summary = model.catalogName() + " with fitted constants";
    return model;
}

}  // namespace kerato
