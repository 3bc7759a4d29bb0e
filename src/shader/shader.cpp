#include "shader/shader.h"

#include <algorithm>

#include "model/named.h"
#include "shader/names.h"
#include "shader/tracer.h"

namespace kerato {
namespace {

/// Whether a fit was made at one value of the input, other than by default. It holds for no other.
bool wasNarrowed(const Model& model, const Input& input) {
    const Setting* fitted = findNamed(model.fittedOver, input.name);
    if (fitted == nullptr || fitted->as<Range>() != nullptr || input.isGeometry) return false;
    const Setting* usual = model.against ? findNamed(model.against->domain, input.quantity()) : nullptr;
    return usual != nullptr || fitted->value != input.fallback;
}

/// The inputs that the user or a fit gave one value, and the rest of such a stand-in's family.
std::vector<std::string> fixedInputs(const Model& model, const Request& request, const Inputs& inputs) {
    const auto isSet = [&](const Input& input) {
        const std::array layers{&request.given, &request.material, &model.preset, &model.pinned};
        return std::any_of(layers.begin(), layers.end(), [&](auto* layer) { return findNamed(*layer, input.name); });
    };
    std::vector<std::string> fixed;
    for (const Setting& setting : inputs.settings()) {
        const Input& input = inputs.input(setting.name);
        if (setting.as<Range>() == nullptr && (isSet(input) || input.standsFor || wasNarrowed(model, input)))
            fixed.push_back(setting.name);
    }
    return fixed;
}

std::vector<int> chosenOutputs(const Model& model, const std::vector<std::string>& asked) {
    if (!asked.empty()) {
        std::vector<int> indices = outputIndices(model, asked);
        std::sort(indices.begin(), indices.end());
        indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
        return indices;
    }
    const bool isWhole = !model.baked && findNamed(model.outputs, totalName) != nullptr;
    return outputIndices(model, isWhole ? std::vector{std::string(totalName)} : namesOf(model.outputs));
}

bool uses(const Graph& graph, Operation operation, int index) {
    for (int i = 0; i < graph.size(); ++i)
        if (graph[i].operation == operation && graph[i].index == index) return true;
    return false;
}

}  // namespace

Cost Shader::cost() const {
    Cost total = costOf(graph);
    for (const TextureBinding& binding : textures) total.textureBytes += binding.isRead ? binding.texture->bytes() : 0;
    return total;
}

Shader traceShader(const Model& model, const Request& request, const ShaderOptions& options) {
    if (!model.trace)
        throw InputError("{} is exact, and has no shader; export an approximation of it, or a table that `bake` made",
                         model.name);
    // A fit to measurements holds the directions that they were taken at, which a shader must not.
    Model unaimed = model;
    unaimed.preset = materialOf(model);
    if (!model.fittedOver.empty()) unaimed.domain = model.fittedOver;
    const Inputs inputs = resolveDomain({&unaimed}, request);
    Tracer tracer(unaimed, inputs, fixedInputs(unaimed, request, inputs), options);
    const std::vector<Traced> all = model.trace(tracer);

    if (options.tangent == Tangent::tipToRoot && !tracer.shadesHair())
        throw InputError("the shader of {} takes no tangent", model.name);

    std::vector<Output> outputs;
    std::vector<Traced> results;
    for (const int index : chosenOutputs(model, options.outputs)) {
        outputs.push_back(model.outputs[index]);
        results.push_back(all[index]);
    }
    Shader shader{entryPointOf(model, options.name),
                  tracer.parameters(),
                  tracer.textures(),
                  outputs,
                  Graph(results),
                  tracer.folded(),
                  false};
    shader.isRgb = tracer.shadesHair() ||
                   std::any_of(results.begin(), results.end(), [](const Traced& r) { return r.term().width > 1; });
    shader.notes = tracer.notes();
    shader.firstRow = options.firstRow;
    std::erase_if(shader.parameters, [&](const Parameter& parameter) {
        return !uses(shader.graph, Operation::variable, parameter.value.term().index);
    });
    for (int index = 0; index < std::ssize(shader.textures); ++index)
        shader.textures[index].isRead = uses(shader.graph, Operation::sample, index);
    return shader;
}

std::optional<Cost> shaderCost(const Model& model, const Settings& settings) {
    if (!model.trace) return {};
    Model varying = model;
    varying.fittedOver.clear();
    if (!model.typed.empty() && model.against) varying.domain = model.against->domain;
    Request request;
    std::erase_if(varying.preset, [](const Setting& setting) { return setting.as<std::string>() == nullptr; });
    for (const Setting& setting : settings)
        if ((setting.as<std::string>() != nullptr || setting.as<Image>() != nullptr) &&
            findNamed(model.inputs, setting.name) != nullptr)
            request.given.push_back(setting);
    return traceShader(varying, request, {}).cost();
}

}  // namespace kerato
