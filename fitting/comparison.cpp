#include "fitting/comparison.h"

#include <algorithm>
#include <limits>

#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

std::vector<std::string> sharedOutputs(const Model& model, const Model& reference,
                                       const std::vector<std::string>& asked) {
    std::vector<std::string> shared;
    for (const Output& output : model.outputs)
        if (findNamed(reference.outputs, output.name) != nullptr) shared.push_back(output.name);
    if (shared.empty())
        throw InputError("{} and {} have no output in common: one has {}, the other {}", model.name, reference.name,
                         fmt::join(namesOf(model.outputs), ", "), fmt::join(namesOf(reference.outputs), ", "));
    for (const std::string& name : asked)
        if (std::find(shared.begin(), shared.end(), name) == shared.end())
            throw InputError("'{}' is not an output of both {} and {}; {}", name, model.name, reference.name,
                             suggestion(name, shared));
    if (asked.empty() && std::count(shared.begin(), shared.end(), totalName) > 0)
        std::erase_if(shared, [&](const std::string& name) { return !findNamed(model.outputs, name)->isInTotal; });
    if (!asked.empty())
        std::erase_if(shared, [&](const std::string& name) {
            return std::find(asked.begin(), asked.end(), name) == asked.end();
        });
    const std::vector<std::string>& position = reference.position.outputs;
    const auto isShared = [&](const std::string& name) {
        return std::find(shared.begin(), shared.end(), name) != shared.end();
    };
    return !position.empty() && std::all_of(position.begin(), position.end(), isShared) ? position : shared;
}

}  // namespace

std::vector<std::string> Candidate::headlineOutputs() const {
    const bool hasTotal = std::find(outputs.begin(), outputs.end(), totalName) != outputs.end();
    return hasTotal ? std::vector{std::string(totalName)} : outputs;
}

Comparison Comparison::of(const std::vector<Model>& models, const std::optional<Model>& against, const Request& request,
                          const std::vector<std::string>& outputs) {
    if (!against && !models.front().against)
        throw InputError("{} stands in for no other model; name one with --against", models.front().name);
    const Model& reference = against ? *against : *models.front().against;

    std::vector<Candidate> candidates;
    std::vector<const Model*> all;
    for (const Model& model : models) {
        candidates.push_back({model, sharedOutputs(model, reference, outputs)});
        all.push_back(&model);
    }
    all.push_back(&reference);
    const Inputs inputs = resolveDomain(all, request);
    const auto isIntegrated = [&](const Setting& setting) {
        const Role role = inputs.input(setting.name).role;
        return role != Role::parameter && (role != Role::radius || setting.as<Range>() != nullptr);
    };
    for (const Setting& setting : inputs.settings())
        for (const Model* model : all)
            if (isIntegrated(setting) && findNamed(model->inputs, setting.name) == nullptr)
                throw InputError("{} does not take {}, so it is not the same quantity as the others", model->name,
                                 setting.name);
    return {candidates, reference, inputs};
}

bool Comparison::isDistance() const {
    return std::all_of(candidates.begin(), candidates.end(),
                       [&](const Candidate& c) { return c.outputs == reference.position.outputs; });
}

std::size_t Comparison::affordableSamples() const {
    if (!reference.isStochastic && !reference.isCostly) return std::numeric_limits<std::uint32_t>::max();
    Samples samples = inputs.samples();
    for (const Setting& range : inputs.settingsOf<Range>())
        samples.set(range.name, inputs.input(range.name).within(*range.as<Range>(), 0.5));
    const double nanoseconds = reference.isStochastic ? 4e9 : 14e9;
    return static_cast<std::size_t>(std::max(nanoseconds / reference.nanosecondsPerSample(samples), 64.0));
}

Comparison Comparison::headlines() const {
    Comparison narrowed = *this;
    for (Candidate& candidate : narrowed.candidates) candidate.outputs = candidate.headlineOutputs();
    return narrowed;
}

}  // namespace kerato
