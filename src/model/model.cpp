#include "model/model.h"

#include <algorithm>

#include "model/error.h"
#include "model/named.h"

namespace kerato {

void Constant::set(const Value& number) {
    const auto* given = std::get_if<double>(&number);
    if (given == nullptr || !(*given >= bounds.low && *given <= bounds.high))
        throw InputError("{} is {}, but must be from {} to {}", name, toString(number), bounds.low, bounds.high);
    value = *given;
}

std::vector<double> Model::constantValues() const {
    std::vector<double> values;
    values.reserve(constants.size());
    for (const Constant& constant : constants) values.push_back(constant.value);
    return values;
}

int Model::outputIndex(std::string_view output) const {
    if (const Output* whole = findNamed(outputs, output.substr(0, output.find('.')));
        whole != nullptr && whole->name != output)
        throw InputError("an output comes with all its channels; ask for {}", whole->name);
    return static_cast<int>(&requireNamed(outputs, "output", output) - outputs.data());
}

std::vector<int> outputIndices(const Model& model, const std::vector<std::string>& outputs) {
    std::vector<int> indices;
    indices.reserve(outputs.size());
    for (const std::string& output : outputs) indices.push_back(model.outputIndex(output));
    return indices;
}

const Input* inputWith(const Model& model, Role role) {
    const auto found =
        std::find_if(model.inputs.begin(), model.inputs.end(), [&](const Input& input) { return input.role == role; });
    return found != model.inputs.end() ? &*found : nullptr;
}

Settings materialOf(const Model& model) {
    Settings material = model.preset;
    std::erase_if(material, [&](const Setting& setting) { return findNamed(model.inputs, setting.name)->isGeometry; });
    return material;
}

Settings madeFor(const Model& model) {
    Settings values;
    for (const Settings& layer : {model.fittedOver, materialOf(model), model.pinned})
        for (const Setting& setting : layer)
            if (setting.as<Range>() == nullptr) values.push_back(setting);
    return values;
}

Samples withStandInsConverted(const Model& model, Samples samples) {
    for (const Input& input : model.inputs)
        if (input.standsFor && samples.has(input.name) && !samples.has(input.standsFor->input))
            samples.set(input.standsFor->input, input.standsFor->convert(samples));
    return samples;
}

Fields evaluate(const Model& model, Job& job, const Samples& samples, const std::vector<int>& outputs) {
    Wanted wanted;
    for (const int output : outputs) wanted.set(output);

    const Samples converted = withStandInsConverted(model, samples);
    Fields all;
    if (model.solver) {
        all = model.solver(job, converted, wanted);
    } else {
        const Call call = model.formula(job, converted);
        all = job.run(call, call.shape(), wanted, model.constantValues());
    }

    Fields fields;
    for (const int output : outputs) fields.push_back(job.expand(all[output], samples.shape()));
    return fields;
}

}  // namespace kerato
