// Any text is either refused with an InputError, or can be differentiated, run and printed.
#include <cstdint>
#include <cstdlib>

#include "expression/gradient.h"
#include "expression/program.h"
#include "model/named.h"
#include "model/parser.h"
#include "shader/source.h"

namespace kerato {
namespace {

void exercise(std::string_view text) {
    const std::vector<Parameter> parameters{
        {"a", "", Traced::variable(0, "a")},         {"b", "", Traced::variable(1, "b")},
        {"c2", "", Traced::variable(2, "c2")},       {"phi", "", Traced::variable(3, "phi"), true},
        {"theta", "", Traced::variable(4, "theta")}, {"sigma_a", "", Traced::variable(5, "sigma_a", 3)}};
    const auto find = [&](const std::string& name) {
        const Parameter* parameter = findNamed(parameters, name);
        return parameter != nullptr ? std::optional(parameter->value) : std::nullopt;
    };
    const std::vector value{parseFormula(text, {find, {"phi", "theta", "sigma_a"}})};

    const std::vector constants{parameters[0].value, parameters[1].value, parameters[2].value};
    const Program program = Program::compile(Graph(gradient(value.front(), constants)), 3, 3);
    std::vector<double> slots(program.slots.all, 0.5);
    execute<double, 1>(program.code(), [&](std::size_t slot, int /*lane*/) -> double& { return slots.at(slot); });

    const Shader shader{"kerato_formula", parameters, {}, {{"total", ""}}, Graph(value), {}, true};
    for (const Language language : {Language::hlsl, Language::glsl, Language::wgsl})
        if (sourceOf(shader, language).find("__") != std::string::npos) std::abort();
}

}  // namespace
}  // namespace kerato

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        kerato::exercise({reinterpret_cast<const char*>(data), size});
    } catch (const kerato::InputError& error) {
        if (*error.what() == '\0') std::abort();
    }
    return 0;
}
