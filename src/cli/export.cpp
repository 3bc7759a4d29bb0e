#include <iostream>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "engine/kit.h"
#include "engine/web_page.h"
#include "files/measurements_file.h"
#include "io/output_files.h"
#include "model/error.h"
#include "model/text.h"
#include "report/tables.h"

namespace kerato::cli {
namespace {

/// What was asked for, or what the model was fitted to, or the exact model whose form it was asked to take.
std::optional<Model> referenceFor(const ExportArguments& arguments, const Model& model) {
    if (arguments.against && isMeasurementsFile(*arguments.against))
        throw InputError("a shader's error is measured against a model; `kerato compare` takes measurements");
    if (arguments.against) return loadModel(*arguments.against);
    if (findNamed(allModels(), model.fittedTo) != nullptr) return findModel(model.fittedTo);
    if (!model.fittedTo.empty() && !isMeasurementsFile(model.fittedTo))
        return std::filesystem::exists(model.fittedTo) ? std::optional(loadModel(model.fittedTo)) : std::nullopt;
    for (const Model& exact : allModels())
        for (const Setting& choice : arguments.given)
            if (const Setting* own = findNamed(exact.domain, choice.name);
                own != nullptr && choice.as<std::string>() != nullptr && own->value == choice.value)
                return exact;
    return model.against ? std::optional(*model.against) : std::nullopt;
}

/// With any choice of form that the reference makes, as in `compare`.
Request requestAgainst(const std::optional<Model>& reference, const ExportArguments& arguments, const Model& model) {
    Request request = arguments.requestFor({model});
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

std::string measuredError(const Comparison& comparison, const DeviceChoice& choice) {
    const auto device = makeDevice(choice, measuringSeconds(comparison));
    const Measure measure(comparison);
    ProgressBar bar("measuring");
    const ModelErrors errors = measureErrors(*device, comparison, resolveLights(*device, comparison), bar).front();
    return fmt::format("Error in {} against {}: {} {} (95th percentile {}), over {}. Angles here are in degrees.",
                       fmt::join(comparison.candidates.front().outputs, ", "), comparison.reference.name,
                       measure.text(errors.overall.misplacedLight), measure.name, measure.text(errors.misplacedLight95),
                       describe(comparison.inputs.settings()));
}

/// A flag that changes nothing is more likely a slip than a wish.
void checkTextureOption(const ExportArguments& arguments, const Model& model, const Shader& shader) {
    if (!arguments.options.slices) return;
    if (arguments.engine) throw InputError("an engine's kit has the textures that it loads, so leave out --texture");
    if (shader.textures.empty()) throw InputError("the shader of {} reads no texture", model.name);
    if (arguments.options.slices == Slices::volume && model.baked && shader.textures.front().slices == Slices::flat)
        throw InputError("{} has fewer than three axes, so it is no volume", model.name);
}

int exportPage(const ExportArguments& arguments) {
    const ShaderOptions& options = arguments.options;
    if (arguments.against || !arguments.outputs.empty() || !options.name.empty() || options.slices ||
        options.tangent != Tangent::rootToTip)
        throw InputError(
            "the page calls its shaders in its own way, so leave out --against, --outputs, --name, --texture and "
            "--tangent");
    std::vector<Model> models;
    std::transform(arguments.models.begin(), arguments.models.end(), std::back_inserter(models), loadModel);
    OutputFiles files;
    writePage(files, arguments.path, models, models.empty() ? arguments.request() : arguments.requestFor(models));
    files.commit();
    std::cout << "Open " << (std::filesystem::path(arguments.path) / "index.html").string() << '\n';
    return 0;
}

}  // namespace

int runExport(const ExportArguments& arguments) {
    if (arguments.engine && lowerCase(*arguments.engine) == webEngine) return exportPage(arguments);
    if (arguments.models.size() != 1)
        throw InputError("name one model to export; only --engine {} takes {}", webEngine,
                         arguments.models.empty() ? "none" : "several");
    const Engine* engine = arguments.engine ? &findEngine(lowerCase(*arguments.engine)) : nullptr;
    const Language language = engine != nullptr ? engine->language : languageOf(arguments.path);
    const Model model = loadModel(arguments.models.front());
    ShaderOptions options = engine != nullptr ? engine->adapted(arguments.options) : arguments.options;
    options.outputs = arguments.outputs;
    const std::optional<Model> reference = referenceFor(arguments, model);
    const Request request = requestAgainst(reference, arguments, model);
    const Shader shader = traceShader(model, request, options);
    checkTextureOption(arguments, model, shader);
    const std::string error =
        reference
            ? measuredError(comparisonFor(model, *reference, request, shader, arguments.outputs), arguments.device)
            : "";

    OutputFiles files;
    if (engine != nullptr)
        writeKit(files, arguments.path, *engine, shader, provenanceOf(model, shader, error));
    else
        writeShader(files, arguments.path, language, shader, provenanceOf(model, shader, error));
    const std::vector<std::filesystem::path> written = files.commit();

    std::cout << fmt::format("{}: {}\n", written.front().string(), shader.name);
    for (std::size_t i = 1; i < written.size(); ++i)
        std::cout << written[i].string() << (imageFormatOf(written[i]) ? ": its texture\n" : "\n");
    std::cout << fmt::format("Cost: {}.\n", describe(shader.cost())) << error << (reference ? "\n" : "");
    if (engine != nullptr) std::cout << engine->tested << '\n';
    return 0;
}

}  // namespace kerato::cli
