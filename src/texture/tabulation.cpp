#include "texture/tabulation.h"

#include <fmt/format.h>

#include <algorithm>

namespace kerato {
namespace {

void fillBox(StripBuffer& buffer, const Box& box, const TableDescription& description, const Samples& all,
             Device& device) {
    const std::size_t colors = all.shape().size[channelAxis];
    const Samples samples = all.slice(box.corner, box.shape.with(channelAxis, colors));
    Job job(device, Precision::single, description.tolerance);
    const Fields fields =
        evaluate(description.model, job, samples, outputIndices(description.model, description.outputs));

    for (std::size_t output = 0; output < fields.size(); ++output) {
        const float* values = job.read<float>(fields[output]).data();
        for (std::size_t color = 0; color < colors; ++color, values += box.shape.count()) {
            const auto misfit = buffer.put(output * colors + color, box, values, device.hostThreads());
            if (!misfit) continue;
            std::vector<std::string> place;
            for (const TableAxis& axis : description.axes)
                place.push_back(
                    fmt::format("{} {:.6g}", axis.name,
                                samples[axis.name].at(box.shape.position(static_cast<std::uint32_t>(*misfit)))));
            throw std::runtime_error(
                fmt::format("{} is {:.6g} at {}, {}",
                            description.recipe ? description.channelLabel(output) : description.outputs[output],
                            values[*misfit], fmt::join(place, ", "),
                            std::isfinite(values[*misfit]) ? "but a half holds at most 65504; use --precision float"
                                                           : "which no texture can hold"));
        }
    }
}

/// A channel that lies within 0 to 1 is stored as it is, so that any engine reads it with no more ado. What passes an
/// end by less than the table's own error is no reason to scale it.
void normalize(Texture& texture, TableDescription& description) {
    const double steps = description.type == TexelType::eightBits ? 255 : 65535;
    description.ranges.assign(texture.channels, {0, 1});
    description.roundingErrors.assign(texture.channels, 0);
    for (std::size_t c = 0; c < texture.channels; ++c) {
        Range found{0, 0};
        for (std::size_t i = c; i < texture.texels.size(); i += texture.channels)
            found = {std::min<double>(found.low, texture.texels[i]), std::max<double>(found.high, texture.texels[i])};
        if (found.low < -description.tolerance || found.high > 1 + description.tolerance) description.ranges[c] = found;

        const auto [low, high] = description.ranges[c];
        for (std::size_t i = c; i < texture.texels.size(); i += texture.channels) {
            const double value = texture.texels[i],
                         texel = std::round(saturate((value - low) / (high - low)) * steps) / steps;
            description.roundingErrors[c] =
                std::max(description.roundingErrors[c], std::abs(std::lerp(low, high, texel) - value));
            texture.texels[i] = static_cast<float>(texel);
        }
    }
    texture.ranges = description.ranges;
}

}  // namespace

void fillStrip(StripBuffer& buffer, const Strip& strip, const TableDescription& description, const Samples& samples,
               Device& device) {
    buffer.begin(strip);
    for (const Box& box : strip.boxes) fillBox(buffer, box, description, samples, device);
}

Texture tabulate(Device& device, TableDescription& description, const Progress& progress) {
    const Layout layout = description.layout();
    const Samples samples = description.samples();
    const std::size_t channels = description.channelCount();
    Texture texture{.name = "table", .layout = layout, .channels = channels, .type = description.type};
    texture.texels.resize(layout.width() * layout.height() * channels);

    const TexelType computed = isNormalized(description.type) ? TexelType::single : description.type;
    StripBuffer buffer(layout, computed, channels);
    for (const Strip& strip : cutIntoStrips(layout, valuesPerStrip / channels)) {
        fillStrip(buffer, strip, description, samples, device);
        std::vector<float> plane(strip.rows * layout.width());
        for (std::size_t c = 0; c < channels; ++c) {
            unpack(buffer.plane(c), computed, plane);
            float* to = &texture.texels[strip.firstRow * layout.width() * channels + c];
            for (std::size_t i = 0; i < plane.size(); ++i) to[i * channels] = plane[i];
        }
        if (progress) progress(static_cast<double>(strip.firstRow + strip.rows) / static_cast<double>(layout.height()));
    }
    if (isNormalized(description.type)) normalize(texture, description);
    return texture;
}

}  // namespace kerato
