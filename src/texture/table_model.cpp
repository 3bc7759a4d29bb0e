#include "texture/table_model.h"

#include <algorithm>

#include "model/error.h"
#include "shader/tracer.h"
#include "texture/exr.h"

namespace kerato {
namespace {

/// How far along one axis of the table each sample lies, from 0 to 1.
Column fractionsAlong(const std::string& table, const Setting& setting, const Samples& samples) {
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
            return fraction;
        },
        samples[setting.name]);
}

Traced fractionAlong(const Setting& setting, const Input& input, Tracer& shader) {
    const Axis& axis = *setting.as<Axis>();
    const double unit = input.isAngle() ? toRadians(1) : 1;
    const Traced value = shader[setting.name];
    if (value.term().width > 1)
        throw InputError("{} is an axis of the table, so a lookup takes one value of it and not a color", setting.name);
    if (input.role == Role::lightElevation)
        shader.note(
            "The sine of a theta is the dot product of its direction with the tangent, which runs from root to tip. "
            "The light's cosine is in the table already.");
    // The far field is even in φ.
    const bool isFolded = input.role == Role::lightAzimuth && std::min(axis.first, axis.last) >= 0 && !shader.has("h");
    return ((isFolded ? abs(value) : value) - axis.first * unit) / ((axis.last - axis.first) * unit);
}

}  // namespace

Model loadTableModel(const std::filesystem::path& path) {
    Table table = readExr(path);
    const TableDescription& description = table.description;
    const auto texture = std::make_shared<const Texture>(Texture{.name = "table",
                                                                 .layout = description.layout(),
                                                                 .channels = description.channelCount(),
                                                                 .type = description.type,
                                                                 .texels = std::move(table.texels),
                                                                 .file = path.filename().string()});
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
        input.boundedBy.clear();
        if (input.fallback && !input.allows(std::get<double>(*input.fallback))) input.fallback.reset();
        model.domain.push_back({input.name, Range{input.low, input.high}});
    }

    const Read read{.isColor = description.isRgb};
    model.solver = [texture, read, axes = model.axes, name = model.name](Job& job, const Samples& samples,
                                                                         const Wanted&) {
        std::vector<Column> fractions;
        for (const Setting& axis : axes) fractions.push_back(fractionsAlong(name, axis, samples));
        return lookUp(job, *texture, fractions, read);
    };
    model.trace = [texture, read, axes = model.axes, source](Tracer& shader) {
        std::vector<Traced> fractions;
        for (const Setting& axis : axes)
            fractions.push_back(fractionAlong(axis, *findNamed(source->inputs, axis.name), shader));
        return shader.lookUp(texture, fractions, read);
    };
    // It is sampled on the host, so a GPU would not help.
    model.nanosecondsPerSample = [](const Samples&) { return 0.0; };
    return model;
}

}  // namespace kerato
