#include <iostream>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "files/input_file.h"
#include "files/output_files.h"
#include "model/error.h"
#include "report/tables.h"
#include "shader/source.h"

namespace kerato::cli {
namespace {

Language languageOf(const std::string& path) {
    for (std::size_t i = 0; i < languageNames.size(); ++i)
        if (extensionOf(path) == fmt::format(".{}", languageNames[i])) return static_cast<Language>(i);
    throw InputError("the shader's file is {}, but its name must end in .{}", path, fmt::join(languageNames, ", ."));
}

/// A fit is measured where it was made, and a choice that the shader took holds whatever the reference prefers.
std::optional<Comparison> comparisonFor(const ExportArguments& arguments, Model model, const Shader& shader) {
    std::optional<Model> against;
    if (const Model* fittedTo = findNamed(allModels(), model.fittedTo)) against = *fittedTo;
    if (arguments.against) against = loadModel(*arguments.against);
    if (!against && !model.against) return {};
    if (!model.fittedOver.empty()) model.domain = model.fittedOver;

    const Model& reference = against ? *against : *model.against;
    Request request = arguments.request();
    for (const Setting& setting : shader.fixed)
        if (setting.as<std::string>() != nullptr && findNamed(request.given, setting.name) == nullptr)
            request.given.push_back(setting);
    std::vector<std::string> outputs = arguments.outputs;
    std::erase_if(outputs, [&](const std::string& name) { return findNamed(reference.outputs, name) == nullptr; });
    return Comparison::of({model}, reference, request, outputs).headlines();
}

std::string measuredError(const Comparison& comparison, const DeviceChoice& choice) {
    const auto device = makeDevice(choice, measuringSeconds(comparison));
    ProgressBar bar("measuring");
    const ModelErrors errors = measureErrors(*device, comparison, resolveLights(*device, comparison), bar).front();
    return fmt::format("Error in {} against {}: {} {} (95th percentile {}), over {}. Angles here are in degrees.",
                       fmt::join(comparison.candidates.front().outputs, ", "), comparison.reference.name,
                       percent(errors.overall.misplacedLight),
                       comparison.reference.isLight ? "misplaced light" : "relative error",
                       percent(errors.misplacedLight95), describe(comparison.inputs.settings()));
}

}  // namespace

int runExport(const ExportArguments& arguments) {
    const Language language = languageOf(arguments.path);
    const Model model = loadModel(arguments.model);
    ShaderOptions options = arguments.options;
    options.outputs = arguments.outputs;
    const Shader shader = traceShader(model, arguments.requestFor(model), options);
    const std::string source = sourceOf(shader, language);
    const std::optional<Comparison> comparison = comparisonFor(arguments, model, shader);

    OutputFiles files;
    std::ofstream& file = files.open(arguments.path);
    Provenance provenance{fmt::format("{}: {}", model.name, model.summary), {}, {}};
    for (const TextureBinding& binding : shader.textures) {
        const Texture& texture = *binding.texture;
        const auto beside = std::filesystem::path(arguments.path).replace_extension(texture.name + ".exr");
        if (texture.file.empty()) writeExr(files.open(beside), beside, texture);
        provenance.textureFiles.push_back(texture.file.empty() ? beside.filename().string() : texture.file);
    }
    if (!shader.fixed.empty()) provenance.paragraphs.push_back("Its constants hold " + describe(shader.fixed) + '.');
    const std::string error = comparison ? measuredError(*comparison, arguments.device) : "";
    if (comparison) provenance.paragraphs.push_back(error);
    provenance.paragraphs.push_back(fmt::format("Exported by kerato {}.{}", KERATO_VERSION,
                                                model.source.empty() ? "" : " Source: " + model.source + '.'));
    file << headerOf(shader, provenance) << source;

    const std::vector<std::filesystem::path> written = files.commit();
    std::cout << fmt::format("{}: {}({})\n", arguments.path, shader.name, fmt::join(namesOf(shader.parameters), ", "));
    for (std::size_t i = 1; i < written.size(); ++i) std::cout << written[i].string() << ": its texture\n";
    std::cout << fmt::format("Cost: {}.\n", describe(shader.cost())) << error << (comparison ? "\n" : "");
    return 0;
}

}  // namespace kerato::cli
