#include "engine/shader_export.h"

#include "catalog/catalog.h"
#include "files/measurements_file.h"
#include "model/error.h"
#include "model/named.h"
#include "report/tables.h"
#include "texture/load_model.h"

namespace kerato {
namespace {

/// What was asked for, or what the model was fitted to, or the exact model whose form it was asked to take.
std::optional<Model> referenceFor(const Model& model, const std::optional<std::string>& against,
                                  const Settings& given) {
    if (against && isMeasurementsFile(*against))
        throw InputError("a shader's error is measured against a model; `kerato compare` takes measurements");
    if (against) return loadModel(*against);
    if (findNamed(allModels(), model.fittedTo) != nullptr) return findModel(model.fittedTo);
    if (!model.fittedTo.empty() && !isMeasurementsFile(model.fittedTo))
        return std::filesystem::exists(model.fittedTo) ? std::optional(loadModel(model.fittedTo)) : std::nullopt;
    for (const Model& exact : allModels())
        for (const Setting& choice : given)
            if (const Setting* own = findNamed(exact.domain, choice.name);
                own != nullptr && choice.as<std::string>() != nullptr && own->value == choice.value)
                return exact;
    return model.against ? std::optional(*model.against) : std::nullopt;
}

/// With any choice of form that the reference makes, as in `compare`.
Request requestAgainst(const std::optional<Model>& reference, Request request, const Model& model) {
    for (const Setting& choice : reference ? reference->domain : Settings())
        if (choice.as<std::string>() != nullptr && findNamed(model.preset, choice.name) == nullptr)
            request.material.push_back(choice);
    return request;
}

/// At what the shader has folded in, and for a fit, where it was made.
Comparison comparisonFor(Model model, const Model& reference, Request request, const Shader& shader,
                         std::vector<std::string> outputs) {
    if (!model.fittedOver.empty()) model.domain = model.fittedOver;
    for (const Setting& setting : shader.fixed) {
        std::erase_if(request.given, [&](const Setting& given) { return given.name == setting.name; });
        request.given.push_back(setting);
    }
    std::erase_if(outputs, [&](const std::string& name) { return findNamed(reference.outputs, name) == nullptr; });
    return Comparison::of({model}, reference, request, outputs).headlines();
}

}  // namespace

ShaderExport::ShaderExport(const Model& model, const std::optional<std::string>& against, const Request& request,
                           const ShaderOptions& options)
    : model_(model),
      reference_(referenceFor(model, against, request.given)),
      request_(requestAgainst(reference_, request, model)),
      outputs_(options.outputs),
      shader_(traceShader(model, request_, options)) {}

std::string ShaderExport::measureError(const DeviceChoice& choice, const Progress& progress) const {
    if (!reference_) return {};
    const Comparison comparison = comparisonFor(model_, *reference_, request_, shader_, outputs_);
    const auto device = makeDevice(choice, measuringSeconds(comparison));
    const Measure measure(comparison);
    const ModelErrors errors = measureErrors(*device, comparison, resolveLights(*device, comparison), progress).front();
    return fmt::format("Error in {} against {}: {} {} (95th percentile {}), over {}. Angles here are in degrees.",
                       fmt::join(comparison.candidates.front().outputs, ", "), comparison.reference.name,
                       measure.text(errors.overall.misplacedLight), measure.name, measure.text(errors.percentile95),
                       describe(comparison.inputs.settings()));
}

}  // namespace kerato
