#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "engine/kit.h"
#include "engine/shader_export.h"
#include "engine/web_page.h"
#include "io/output_files.h"
#include "model/error.h"
#include "model/text.h"

namespace kerato::cli {
namespace {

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
    const std::vector<Model> models = loadModels(arguments.models, maxModelsOnPage);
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
    const ShaderExport exported(model, arguments.against, arguments.requestFor({model}), options);
    const Shader& shader = exported.shader();
    checkTextureOption(arguments, model, shader);
    const std::string error = exported.measureError(arguments.device, ProgressBar("measuring"));

    OutputFiles files;
    if (engine != nullptr)
        writeKit(files, arguments.path, *engine, shader, provenanceOf(model, shader, error));
    else
        writeShader(files, arguments.path, language, shader, provenanceOf(model, shader, error));
    const std::vector<std::filesystem::path> written = files.commit();

    std::cout << fmt::format("{}: {}\n", written.front().string(), shader.name);
    for (std::size_t i = 1; i < written.size(); ++i)
        std::cout << written[i].string() << (imageFormatOf(written[i]) ? ": its texture\n" : "\n");
    std::cout << fmt::format("Cost: {}.\n", describe(shader.cost())) << error << (error.empty() ? "" : "\n");
    if (engine != nullptr) std::cout << engine->tested << '\n';
    return 0;
}

}  // namespace kerato::cli
