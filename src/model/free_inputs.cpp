#include "model/free_inputs.h"

#include <algorithm>
#include <stdexcept>

#include "model/named.h"

namespace kerato {

Model withFreeInputs(const Model& model, const std::optional<Model>& against, const Request& request) {
    if (!against && !model.against) return model;
    const Model& reference = against ? *against : *model.against;
    const auto isSpokenFor = [&](const std::string& name) {
        return findNamed(reference.inputs, name) != nullptr || findNamed(request.given, name) != nullptr ||
               findNamed(request.material, name) != nullptr;
    };
    Model freed = model;
    for (const Input& input : model.inputs) {
        if (!input.isFittable || !input.fallback || isSpokenFor(input.name)) continue;
        const Setting* preset = findNamed(model.preset, input.name);
        const auto* start = std::get_if<double>(preset != nullptr ? &preset->value : &*input.fallback);
        if (start != nullptr) freed.constants.push_back({input.name, input.meaning, *start, {input.low, input.high}});
    }
    if (freed.constants.size() == model.constants.size()) return model;

    const auto isFreed = [&](const auto& item) { return findNamed(freed.constants, item.name) != nullptr; };
    std::erase_if(freed.inputs, isFreed);
    std::erase_if(freed.preset, isFreed);
    freed.constantsAre = "starting";
    freed.published = nullptr;
    freed.trace = {};
    freed.formula = [formula = model.formula, names = namesOf(freed.constants),
                     first = static_cast<int>(model.constants.size())](Job& job, Samples samples) {
        // Each goes in as a number that no argument could be, and is known by it when it comes out.
        const auto marker = [](int constant) { return -1e30 * (constant + 1); };
        for (int i = first; i < std::ssize(names); ++i) samples.set(names[i], marker(i));
        Call call = formula(job, samples);
        for (int i = first; i < std::ssize(names); ++i) {
            const auto argument = std::find_if(call.arguments.begin(), call.arguments.end(),
                                               [&](const Field& field) { return field.uniform == marker(i); });
            if (argument == call.arguments.end())
                throw std::logic_error("a fittable input must reach its formula unchanged");
            argument->constant = i;
        }
        return call;
    };
    return freed;
}

}  // namespace kerato
