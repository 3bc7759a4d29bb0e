#include "catalog/own_tables.h"

#include <half.h>

#include <mutex>

#include "cpu/cpu_device.h"

namespace kerato::catalog {

std::vector<Column> tabulate(const Model& model, const Samples& samples, const std::vector<std::string>& outputs,
                             double tolerance) {
    const auto cpu = makeCpuDevice();
    Job job(*cpu, Precision::single, tolerance);
    std::vector<Column> columns;
    for (const Field& field : evaluate(model, job, samples, outputIndices(model, outputs)))
        columns.push_back(job.download(field));
    return columns;
}

Column sharpened(const Column& exact) {
    const Shape& shape = exact.shape();
    const PerAxis strides = shape.strides();
    std::vector<double> values = exact.values();
    PerAxis position{};
    for (double& value : values) {
        for (int axis = 0; axis < maxTableAxes && shape.varies(axis); ++axis) {
            PerAxis middle = position;
            middle[axis] = std::clamp(position[axis], 1U, shape.size[axis] - 2);
            const double* at = &exact.values()[offsetOf(middle, strides)];
            const std::ptrdiff_t step = strides[axis];
            value -= (at[-step] - 2 * at[0] + at[step]) / 12;
        }
        value = std::max(value, 0.0);
        shape.advance(position);
    }
    return {shape, values};
}

Texture textureOf(const std::string& name, const std::vector<Column>& channels) {
    const Shape shape = channels.front().shape().with(channelAxis, 1);
    Texture texture{.name = name, .layout = {shape}, .channels = 0};
    for (std::size_t i = 0; i < shape.count(); ++i)
        for (const Column& channel : channels)
            for (std::size_t at = i; at < channel.values().size(); at += shape.count())
                texture.texels.push_back(Imath::half(static_cast<float>(channel.values()[at])));
    texture.channels = texture.texels.size() / shape.count();
    return texture;
}

std::shared_ptr<const Texture> kept(const std::string& name, const std::vector<double>& key,
                                    const std::function<Texture()>& make) {
    static std::mutex mutex;
    static std::map<std::string, std::pair<std::vector<double>, std::shared_ptr<const Texture>>> all;
    const std::scoped_lock lock(mutex);
    auto& [lastKey, texture] = all[name];
    if (!texture || lastKey != key) texture = std::make_shared<const Texture>(make());
    lastKey = key;
    return texture;
}

}  // namespace kerato::catalog
