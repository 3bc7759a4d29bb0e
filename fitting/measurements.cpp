#include "fitting/measurements.h"

#include <algorithm>

#include "model/error.h"

namespace kerato {

Measurements Measurements::subset(const std::function<bool(std::size_t)>& keep) const {
    const auto kept = [&](const Column& column) {
        std::vector<double> part;
        for (std::size_t i = 0; i < column.values().size(); ++i)
            if (keep(i % rows())) part.push_back(column.values()[i]);
        const Shape shape = column.shape().with(0, part.size() / column.shape().size[channelAxis]);
        return Column(shape, std::move(part));
    };
    Measurements part{name, columns, {}, output, kept(values), skipped};
    for (const auto& [input, column] : samples.columns()) part.samples.set(input, kept(column));
    return part;
}

Samples Measurements::with(const Inputs& inputs) const {
    Samples all = inputs.samples();
    for (const auto& [input, column] : samples.columns()) all.set(input, column);
    all.include(values.shape());
    if (all.shape() != values.shape())
        throw InputError(
            "the model gives RGB here, but {0} has one value a row; give a color of one channel if it takes one, or "
            "the columns {1}.R, {1}.G and {1}.B",
            name, output);
    return all;
}

std::vector<double> predict(Device& device, const Model& model, const Samples& samples, const std::string& output) {
    Job job(device, Precision::single);
    const std::span<const float> values =
        job.read<float>(evaluate(model, job, samples, {model.outputIndex(output)}).front());
    std::vector<double> scaled(values.size());
    std::transform(values.begin(), values.end(), scaled.begin(),
                   [&](float value) { return value * model.measuredScale; });
    return scaled;
}

Inputs resolveBeside(const Measurements& measurements, const Model& model, Request request) {
    for (const Setting& setting : request.given)
        if (setting.as<Range>() != nullptr || setting.as<Axis>() != nullptr)
            throw InputError("{} is {}, but beside measurements an input takes one value", setting.name,
                             toString(setting.value));
    request.given.insert(request.given.end(), measurements.columns.begin(), measurements.columns.end());
    return resolvePoints(model, request);
}

ModelErrors errorsAgainst(const Measurements& measurements, const std::vector<double>& predicted) {
    const std::vector<double>& measured = measurements.values.values();
    const RelativeResidual residual(measurements);
    Error error{.name = measurements.output};
    std::vector<double> proportions;
    double light = blackLevel;
    std::size_t worst = 0;
    for (std::size_t i = 0; i < measured.size(); ++i) {
        const double difference = predicted[i] - measured[i];
        light += std::abs(measured[i]);
        error.misplacedLight += std::abs(difference);
        error.energyGain += difference;
        error.rms += sqr(difference);
        if (std::max(predicted[i], measured[i]) >= residual.floor())
            proportions.push_back(std::abs(residual(predicted[i], measured[i])));
        if (std::abs(difference) > std::abs(predicted[worst] - measured[worst])) worst = i;
    }
    if (proportions.empty()) proportions.push_back(0);
    error.misplacedLight /= light;
    error.energyGain /= light;
    error.rms = std::sqrt(error.rms / static_cast<double>(measured.size()));
    error.worstValue = predicted[worst];
    error.worstExact = measured[worst];
    error.max = std::abs(error.worstValue - error.worstExact);
    const PerAxis position = measurements.values.shape().position(static_cast<std::uint32_t>(worst));
    for (const Setting& column : measurements.columns)
        error.worstPoint.push_back({column.name, measurements.samples[column.name].at(position)});
    return {error, quantileOf(proportions, 0.5), quantileOf(proportions, 0.95), {error}, measured.size()};
}

RelativeResidual::RelativeResidual(const Measurements& measurements) {
    std::vector<double> sizes;
    for (const double value : measurements.values.values())
        if (value != 0) sizes.push_back(std::abs(value));
    height_ = sizes.empty() ? 1 : quantileOf(sizes, 0.9);
    floor_ = 1e-3 * height_;
}

}  // namespace kerato
