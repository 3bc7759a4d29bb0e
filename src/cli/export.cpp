#include <iostream>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "files/input_file.h"
#include "files/measurements_file.h"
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
    Request request = arguments.requestFor(model);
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

void checkNotRead(const std::filesystem::path& path, const Shader& shader) {
    std::error_code absent;
    for (const TextureBinding& binding : shader.textures)
        if (std::filesystem::equivalent(path, binding.texture->file, absent))
            throw InputError(
                "a texture of the shader would replace {}, which it also reads; choose another name for the shader",
                path.string());
}

}  // namespace

int runExport(const ExportArguments& arguments) {
    const Language language = languageOf(arguments.path);
    const Model model = loadModel(arguments.model);
    ShaderOptions options = arguments.options;
    options.outputs = arguments.outputs;
    const std::optional<Model> reference = referenceFor(arguments, model);
    const Request request = requestAgainst(reference, arguments, model);
    const Shader shader = traceShader(model, request, options);
    const std::string source = sourceOf(shader, language);
    std::optional<Comparison> comparison;
    if (reference) comparison = comparisonFor(model, *reference, request, shader, arguments.outputs);

    OutputFiles files;
    std::ofstream& file = files.open(arguments.path);
    Provenance provenance{fmt::format("{}: {}", model.name, model.summary), {}, {}};
    for (const TextureBinding& binding : shader.textures) {
        const Texture& texture = *binding.texture;
        const auto beside = std::filesystem::path(arguments.path).replace_extension(texture.name + ".exr");
        if (texture.file.empty() && binding.isRead) {
            checkNotRead(beside, shader);
            writeExr(files.open(beside), beside, texture);
        }
        provenance.textureFiles.push_back(texture.file.empty() ? beside.filename().string() : texture.file);
    }
    if (!shader.fixed.empty())
        provenance.paragraphs.push_back("It is made for these inputs alone: " + describe(shader.fixed) + '.');
    if (!model.fittedTo.empty())
        provenance.paragraphs.push_back(fmt::format(
            "It was fitted to {}{}.", model.fittedTo,
            model.measuredScale == 1 ? ""
                                     : fmt::format(", whose values are {:.6g} times its own", model.measuredScale)));
    const std::string error = comparison ? measuredError(*comparison, arguments.device) : "";
    if (comparison) provenance.paragraphs.push_back(error);
    provenance.paragraphs.push_back(fmt::format("Exported by kerato {}.{}", KERATO_VERSION,
                                                model.source.empty() ? "" : " Source: " + model.source + '.'));
    file << headerOf(shader, provenance) << source;

    const std::vector<std::filesystem::path> written = files.commit();
    std::cout << fmt::format("{}: {}, in {}\n", arguments.path, shader.name,
                             languageNames.at(static_cast<std::size_t>(language)));
    for (std::size_t i = 1; i < written.size(); ++i) std::cout << written[i].string() << ": its texture\n";
    std::cout << fmt::format("Cost: {}.\n", describe(shader.cost())) << error << (comparison ? "\n" : "");
    return 0;
}

}  // namespace kerato::cli
