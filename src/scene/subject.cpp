#include "scene/subject.h"

#include <algorithm>

#include "model/named.h"

namespace kerato::scene {

Subject::Subject(const Model& model, const Request& request) : model_(model) {
    Request own = request;
    std::erase_if(own.given, [&](const Setting& setting) { return findNamed(model.inputs, setting.name) == nullptr; });
    for (const Setting& setting : madeFor(model)) own.defaults.push_back(setting);
    model_.preset = materialOf(model);
    material_ = resolvePoints(model_, own).samples();
}

std::vector<Subject::Colors> Subject::evaluate(Job& job, const Samples& points,
                                               const std::vector<std::string>& outputs) const {
    Samples samples = material_;
    samples.include(points.shape());
    for (const auto& [name, column] : points.columns()) {
        const Input* input = findNamed(model_.inputs, name);
        if (input == nullptr) continue;
        const auto clamped = [&](double x) {
            return std::clamp(input->role == Role::lightAzimuth && input->low >= 0 ? std::abs(x) : x, input->low,
                              input->high);
        };
        samples.set(name, model_.baked ? map(clamped, column) : column);
    }

    std::vector<Colors> all;
    const std::size_t count = points.shape().count(), stride = samples.isRgb() ? count : 0;
    for (const Field& field : kerato::evaluate(model_, job, samples, outputIndices(model_, outputs))) {
        const std::span<const float> values = job.read<float>(field);
        all.push_back({values.first(count), values.subspan(stride, count), values.subspan(2 * stride, count)});
    }
    return all;
}

}  // namespace kerato::scene
