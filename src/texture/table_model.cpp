#include "texture/table_model.h"

#include <algorithm>

#include "files/sidecar.h"
#include "model/error.h"
#include "model/named.h"
#include "shader/tracer.h"
#include "texture/description_file.h"

namespace kerato {
namespace {

/// How far along one axis of the table each sample lies, from 0 to 1.
Column fractionsAlong(const std::string& table, const TableAxis& axis, const Range& covered, const Samples& samples) {
    if (!samples.has(axis.name))
        throw InputError("{} is a table over {}; give {}", table, axis.name, flagOf(axis.name));
    const double margin = 1e-9 * (covered.high - covered.low);
    return map(
        [&](double value) {
            // A value that was converted from a stand-in has met no range check yet.
            if (value < covered.low - margin || value > covered.high + margin)
                throw InputError("{} comes to {:.6g}, but {} covers only {} to {}", axis.name, value, table,
                                 covered.low, covered.high);
            return axis.fractionAt(value, 1);
        },
        samples[axis.name]);
}

Traced fractionAlong(const TableAxis& axis, const Input& input, Tracer& shader) {
    const Traced value = shader[axis.name];
    if (value.term().width > 1)
        throw InputError("{} is an axis of the table, so a lookup takes one value of it and not a color", axis.name);
    if (input.role == Role::lightElevation)
        shader.note(
            "The sine of a theta is the dot product of its direction with the tangent, which runs from root to tip. "
            "The light's cosine is in the table already.");
    // The far field is even in φ.
    const bool isFolded = input.role == Role::lightAzimuth && axis.covered(input).low >= 0 && !shader.has("h");
    return axis.fractionAt(isFolded ? abs(value) : value, input.isAngle() ? toRadians(1) : 1);
}

void narrowToAxes(Model& model, const TableDescription& description) {
    // An optional input that the table was baked without cannot be given to it.
    std::erase_if(model.inputs, [&](const Input& input) {
        const bool isBaked =
            findNamed(description.axes, input.name) != nullptr || findNamed(description.fixed, input.name) != nullptr;
        return !isBaked && !input.fallback && !input.standsFor;
    });
    for (const TableAxis& axis : description.axes) {
        Input& input = *findNamed(model.inputs, axis.name);
        const Range covered = axis.covered(input);
        input.low = covered.low;
        input.high = covered.high;
        input.boundedBy.clear();
        if (input.fallback && !input.allows(std::get<double>(*input.fallback))) input.fallback.reset();
        model.domain.push_back({input.name, covered});
        if (!description.recipe) model.axes.push_back({axis.name, axis.coordinates()});
    }
}

TableDescription descriptionOf(const ImageFile& file) {
    if (const auto found = findDescription(file)) return parseDescription(found->name, found->text);
    throw InputError(
        "{} does not say what it holds, and there is no {} beside it; `compare --recipe` takes another tool's table",
        file.name(), descriptionPath(file.name()).filename().string());
}

}  // namespace

Model tableModel(const std::string& name, const TableDescription& description, Texture texels) {
    const auto texture = std::make_shared<const Texture>(std::move(texels));
    const auto source = std::make_shared<const Model>(description.model);
    Model model{.name = name,
                .summary = description.recipe ? fmt::format("a table of the recipe {}, over {}", source->name,
                                                            describe(description.axes))
                                              : "a table of " + source->name,
                .source = source->source,
                .inputs = source->inputs,
                .outputs = {},
                .pinned = description.fixed,
                .against = source,
                .baked = source,
                .objective = source->objective,
                .isLight = source->isLight,
                .isRgb = source->isRgb,
                .origin = source->catalogName()};
    narrowToAxes(model, description);
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < description.outputs.size(); ++i) {
        if (description.isFiller(i)) continue;
        kept.push_back(i);
        model.outputs.push_back(source->outputs[source->outputIndex(description.outputs[i])]);
    }

    const Read read{.isColor = description.isRgb};
    const auto outputsAmong = [kept](const auto& channels) {
        std::decay_t<decltype(channels)> outputs;
        for (const std::size_t i : kept) outputs.push_back(channels[i]);
        return outputs;
    };
    model.solver = [=, axes = description.axes, domain = model.domain](Job& job, const Samples& samples,
                                                                       const Wanted&) {
        std::vector<Column> fractions;
        for (const TableAxis& axis : axes)
            fractions.push_back(fractionsAlong(name, axis, *findNamed(domain, axis.name)->as<Range>(), samples));
        return outputsAmong(lookUp(job, *texture, fractions, read));
    };
    model.trace = [=, axes = description.axes](Tracer& shader) {
        std::vector<Traced> fractions;
        for (const TableAxis& axis : axes)
            fractions.push_back(fractionAlong(axis, *findNamed(source->inputs, axis.name), shader));
        return outputsAmong(shader.lookUp(texture, fractions, read));
    };
    // It is sampled on the host, so a GPU would not help.
    model.nanosecondsPerSample = [](const Samples&) { return 0.0; };
    return model;
}

Model loadTableModel(const std::filesystem::path& path) {
    ImageFile file(path);
    const TableDescription description = descriptionOf(file);
    const RasterHeader& header = file.header();
    const Layout layout = description.layout();
    const std::size_t channels = description.channelCount();
    if (header.width != layout.width() || header.rows() != layout.height())
        throw InputError("{} is {} by {} texels, but its axes need {} by {}", file.name(), header.width, header.rows(),
                         layout.width(), layout.height());
    if (header.channels < channels)
        throw InputError("{} has no channel {}, which should hold {}", file.name(), channelNames.at(header.channels),
                         description.channelMeaning(header.channels));
    if (header.transfer == Transfer::srgb)
        throw InputError("{} has been saved as sRGB since it was baked, so its values cannot be trusted; bake it again",
                         file.name());
    return tableModel(file.name(), description,
                      {.name = "table",
                       .layout = layout,
                       .channels = channels,
                       .type = header.type,
                       .texels = withChannels(file.texels(), header.channels, channels),
                       .ranges = description.ranges,
                       .file = path.filename().string(),
                       .isVolumeFile = header.depth > 0});
}

}  // namespace kerato
