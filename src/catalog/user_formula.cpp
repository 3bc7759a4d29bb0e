#include "catalog/user_formula.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "model/named.h"
#include "model/parser.h"
#include "shader/tracer.h"

namespace kerato {
namespace {

/// The names that a formula uses, in the order in which it first does.
struct Names {
    std::vector<std::string> inputs, constants;
};

std::optional<std::size_t> positionOf(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

Names namesIn(const std::string& text, const std::vector<Input>& inputs, const std::vector<std::string>& declared) {
    Names names;
    Vocabulary vocabulary{.find = {}, .advice = "a constant is a letter such as a or c2, or has a value in --start"};
    for (const Input& input : inputs)
        if (input.choices.empty() && !input.isImage) vocabulary.suggestions.push_back(input.name);
    vocabulary.find = [&](const std::string& name) -> std::optional<Traced> {
        const bool isInput = positionOf(vocabulary.suggestions, name).has_value();
        const bool isLetter = name.find_first_not_of("0123456789", 1) == std::string::npos;
        if (!isInput && !isLetter && (!positionOf(declared, name) || findNamed(inputs, name) != nullptr)) return {};
        std::vector<std::string>& kind = isInput ? names.inputs : names.constants;
        if (!positionOf(kind, name)) kind.push_back(name);
        return Traced::variable(0);
    };
    parseFormula(text, vocabulary);

    constexpr std::size_t mostInputs = Interpreted::maxInputs;
    if (names.inputs.empty())
        throw InputError("the formula uses no input, so it is the same everywhere; the inputs are {}",
                         fmt::join(vocabulary.suggestions, ", "));
    if (names.inputs.size() > mostInputs || names.constants.size() > maxConstants)
        throw InputError("the formula has {} inputs and {} constants, but the limits are {} and {}",
                         names.inputs.size(), names.constants.size(), mostInputs, maxConstants);
    return names;
}

/// With the constants numbered first, and then the inputs. What the text means thus never depends on their values.
Graph graphOf(const std::string& text, const Names& names) {
    const auto find = [&](const std::string& name) -> std::optional<Traced> {
        const auto input = positionOf(names.inputs, name), constant = positionOf(names.constants, name);
        return Traced::variable(static_cast<int>(input ? names.constants.size() + *input : constant.value()));
    };
    return Graph(std::vector{parseFormula(text, {find})});
}

Program programOf(const Graph& graph, const Names& names) {
    Program program =
        Program::compile(graph, static_cast<int>(names.constants.size()), static_cast<int>(names.inputs.size()));
    if (program.slots.all > Interpreted::maxSlots)
        throw InputError("the formula holds {} values at once, but the limit is {}", program.slots.all,
                         Interpreted::maxSlots);
    return program;
}

/// With no model to convert it for, a stand-in is an input like any other.
void keepOnly(std::vector<Input>& inputs, const std::vector<std::string>& used) {
    std::erase_if(inputs, [&](const Input& input) { return !positionOf(used, input.name); });
    for (Input& input : inputs) {
        input.standsFor.reset();
        input.refines.clear();
    }
}

void standInFor(Model& model, const Model& reference, const std::string& output) {
    const auto has = [&](Role role) { return inputWith(model, role) != nullptr; };
    model.outputs = {reference.outputs[reference.outputIndex(output)]};
    model.axes = reference.axes;
    model.domain = reference.domain;
    model.against = std::make_shared<Model>(reference);
    model.objective =
        has(Role::lightElevation) && has(Role::lightAzimuth) ? Objective::misplacedLight : reference.objective;
    model.isLight = reference.isLight;
}

}  // namespace

Model formulaModel(const std::string& text, const Model* reference, const std::string& output,
                   const std::vector<std::string>& declared) {
    Model model{.name = std::string(formulaName),
                .summary = text,
                .inputs = reference != nullptr ? reference->inputs : allInputs(),
                .outputs = {{output, "the formula's value"}},
                .origin = std::string(formulaName),
                .typed = text,
                .constantsAre = "starting"};
    const Names names = namesIn(text, model.inputs, declared);
    if (reference != nullptr)
        standInFor(model, *reference, output);
    else
        keepOnly(model.inputs, names.inputs);
    // No two start alike, since terms of the same form would then move as one for good.
    for (const std::string& name : names.constants)
        model.constants.push_back({name, "", 1 - static_cast<double>(model.constants.size()) / 100, {-1e30, 1e30}});

    const Graph graph = graphOf(text, names);
    const Expression expression = [graph](std::span<const Traced> inputs, std::span<const Traced> constants) {
        std::vector variables(constants.begin(), constants.end());
        variables.insert(variables.end(), inputs.begin(), inputs.end());
        return graph.with(variables);
    };
    model.formula = [=, inputs = model.inputs, program = programOf(graph, names)](Job& job, const Samples& s) {
        Fields fields;
        for (const std::string& name : names.inputs) {
            if (!s.has(name))
                throw InputError("the formula uses {}, which has no value here; give {}", name, flagOf(name));
            fields.push_back(job.upload(findNamed(inputs, name)->isAngle() ? map(toRadians, s[name]) : s[name]));
        }
        return Call(job.upload(program), fields, expression);
    };
    model.trace = [=](Tracer& shader) {
        std::vector<Traced> inputs;
        for (const std::string& name : names.inputs) inputs.push_back(shader[name]);
        return expression(inputs, shader.constants());
    };
    return model;
}

}  // namespace kerato
