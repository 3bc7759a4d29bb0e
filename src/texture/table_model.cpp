#include "texture/table_model.h"

#include <algorithm>

#include "model/error.h"
#include "texture/exr.h"

namespace kerato {
namespace {

/// Where each sample falls along one axis of the table, in texels from the first.
Column texelCoordinates(const std::string& table, const Setting& setting, const Samples& samples) {
    const Axis& axis = *setting.as<Axis>();
    if (!samples.has(setting.name))
        throw InputError("{} is a table over {}; give {}", table, setting.name, flagOf(setting.name));
    return map(
        [&](double value) {
            const double fraction = (value - axis.first) / (axis.last - axis.first);
            // A value that was converted from a stand-in has met no range check yet.
            if (fraction < -1e-9 || fraction > 1 + 1e-9)
                throw InputError("{} comes to {:.6g}, but {} covers only {} to {}", setting.name, value, table,
                                 axis.first, axis.last);
            return std::clamp(fraction, 0.0, 1.0) * (axis.count - 1);
        },
        samples[setting.name]);
}

class Sampler {
  public:
    explicit Sampler(const Table& table)
        : texels_(table.texels.data()),
          layout_(table.description.layout()),
          channels_(table.description.channelCount()),
          sliceStarts_(layout_.slices()) {
        for (std::size_t slice = 0; slice < sliceStarts_.size(); ++slice)
            sliceStarts_[slice] = layout_.rowStart(0, slice);
    }

    /// Every channel, at coordinates in texels.
    std::array<double, 4> operator()(const std::array<double, maxTableAxes>& at) const {
        std::array<std::size_t, maxTableAxes> cell{};
        std::array<double, maxTableAxes> within{};
        for (int axis = 0; axis < maxTableAxes; ++axis) {
            if (!layout_.shape.varies(axis)) continue;
            cell[axis] = std::min<std::size_t>(static_cast<std::uint32_t>(at[axis]), layout_.shape.size[axis] - 2);
            within[axis] = at[axis] - static_cast<double>(cell[axis]);
        }
        const auto corners = [&](int axis) { return layout_.shape.varies(axis) ? 2U : 1U; };
        const auto weight = [&](int axis, unsigned corner) { return corner == 0 ? 1 - within[axis] : within[axis]; };

        std::array<double, 4> sums{};
        for (unsigned w = 0; w < corners(3); ++w) {
            for (unsigned z = 0; z < corners(2); ++z) {
                const std::size_t slice = sliceStarts_[cell[2] + z + (cell[3] + w) * layout_.shape.size[2]];
                for (unsigned y = 0; y < corners(1); ++y) {
                    const float* left = texels_ + (slice + (cell[1] + y) * layout_.width() + cell[0]) * channels_;
                    const double share = weight(1, y) * weight(2, z) * weight(3, w);
                    for (std::size_t c = 0; c < channels_; ++c)
                        sums[c] += share * (weight(0, 0) * left[c] + weight(0, 1) * left[channels_ + c]);
                }
            }
        }
        return sums;
    }

  private:
    const float* texels_;
    Layout layout_;
    std::size_t channels_;
    std::vector<std::size_t> sliceStarts_;
};

template <class Real>
Fields lookUp(const Table& table, const std::string& name, Job& job, const Samples& samples) {
    const TableDescription& description = table.description;
    std::array<Column, maxTableAxes> coordinates;
    std::array<PerAxis, maxTableAxes> strides{};
    Shape shape = Shape::along(channelAxis, description.isRgb ? 3 : 1);
    for (std::size_t axis = 0; axis < description.axes.size(); ++axis) {
        coordinates[axis] = texelCoordinates(name, description.axes[axis], samples);
        strides[axis] = coordinates[axis].shape().strides();
        shape = shape | coordinates[axis].shape();
    }

    const Sampler sample(table);
    const std::size_t count = shape.count(), outputs = description.outputs.size(), run = 1024;
    std::vector<Real> values(outputs * count);
#pragma omp parallel for num_threads(job.device().hostThreads()) if (count > run)
    for (std::size_t first = 0; first < count; first += run) {
        PerAxis position = shape.position(static_cast<std::uint32_t>(first));
        for (std::size_t i = first; i < std::min(first + run, count); ++i, shape.advance(position)) {
            std::array<double, maxTableAxes> at{};
            for (std::size_t axis = 0; axis < description.axes.size(); ++axis)
                at[axis] = coordinates[axis].values()[offsetOf(position, strides[axis])];
            const std::array<double, 4> channels = sample(at);
            for (std::size_t output = 0; output < outputs; ++output)
                values[output * count + i] =
                    static_cast<Real>(channels[description.isRgb ? position[channelAxis] : output]);
        }
    }

    Fields fields;
    for (std::size_t output = 0; output < outputs; ++output) {
        fields.push_back(job.allocate(shape));
        job.device().upload(fields.back().data, &values[output * count], count * sizeof(Real));
    }
    return fields;
}

}  // namespace

Model loadTableModel(const std::filesystem::path& path) {
    const auto table = std::make_shared<const Table>(readExr(path));
    const TableDescription& description = table->description;
    const auto source = std::make_shared<const Model>(description.model);
    Model model{.name = path.string(),
                .summary = "a table of " + source->name,
                .source = source->source,
                .inputs = source->inputs,
                .outputs = {},
                .axes = description.axes,
                .pinned = description.fixed,
                .against = source,
                .baked = source,
                .objective = source->objective,
                .isLight = source->isLight,
                .isRgb = source->isRgb,
                .origin = source->catalogName()};
    for (const std::string& output : description.outputs)
        model.outputs.push_back(source->outputs[source->outputIndex(output)]);

    // An optional input that the table was baked without cannot be given to it.
    std::erase_if(model.inputs, [&](const Input& input) {
        const bool isBaked =
            findNamed(description.axes, input.name) != nullptr || findNamed(description.fixed, input.name) != nullptr;
        return !isBaked && !input.fallback && !input.standsFor;
    });
    for (const Setting& setting : description.axes) {
        Input& input = *findNamed(model.inputs, setting.name);
        std::tie(input.low, input.high) = std::minmax(setting.as<Axis>()->first, setting.as<Axis>()->last);
        if (input.fallback && !input.allows(std::get<double>(*input.fallback))) input.fallback.reset();
        model.domain.push_back({input.name, Range{input.low, input.high}});
    }

    model.solver = [table, name = model.name](Job& job, const Samples& samples, const Wanted& /*wanted*/) {
        return job.precision() == Precision::single ? lookUp<float>(*table, name, job, samples)
                                                    : lookUp<double>(*table, name, job, samples);
    };
    // It is sampled on the host, so a GPU would not help.
    model.nanosecondsPerSample = [](const Samples&) { return 0.0; };
    return model;
}

}  // namespace kerato
