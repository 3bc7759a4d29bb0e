#include "texture/description.h"

#include <algorithm>

#include "model/error.h"
#include "model/named.h"
#include "texture/recipe_model.h"

namespace kerato {
namespace {

std::vector<std::string> outputsToBake(const Model& model, const std::vector<std::string>& asked) {
    for (const std::string& output : asked) {
        model.outputIndex(output);
        if (std::count(asked.begin(), asked.end(), output) > 1)
            throw InputError("the output {} is named twice", output);
    }
    if (!asked.empty()) return asked;
    std::vector<std::string> outputs = namesOf(model.outputs);
    if (outputs.size() > 1) std::erase(outputs, totalName);
    return outputs;
}

bool holds(ImageFormat format, TexelType type) {
    return isNormalized(type) == (format == ImageFormat::png);
}

TableDescription stored(TableDescription table, const BakeOptions& options, ImageFormat format) {
    constexpr Range tolerances{5e-5, 1e-2};
    if (!(options.tolerance >= tolerances.low && options.tolerance <= tolerances.high))
        throw InputError("tolerance is {}, but must be from {} to {}", options.tolerance, tolerances.low,
                         tolerances.high);
    const std::string_view extension = nameOf(format);
    if (options.type && !holds(format, *options.type))
        throw InputError("precision is {}, but a .{} file holds {}", nameOf(*options.type), extension,
                         format == ImageFormat::png ? "8-bit or 16-bit" : "half or float");
    if (options.compression != Compression::none && format != ImageFormat::exr)
        throw InputError("compression is for an .exr file, and not for a .{} file", extension);

    table.tolerance = options.tolerance;
    table.type = options.type.value_or(format == ImageFormat::png ? TexelType::sixteenBits : TexelType::half);
    table.columns = options.atlasColumns.value_or(1);
    table.isVolume = holdsVolumes(format) && !options.atlasColumns && table.axes.size() > 2;
    table.checkSize();
    return table;
}

}  // namespace

Layout TableDescription::layout() const {
    Layout result{{}, columns};
    for (std::size_t i = 0; i < axes.size(); ++i) result.shape.size.at(i) = axes[i].count;
    return result;
}

std::string TableDescription::channelMeaning(std::size_t channel) const {
    if (recipe) return recipe->channels[channel];
    return isRgb ? outputs.front() + '.' + channelNames.at(channel) : outputs[channel];
}

std::string TableDescription::channelLabel(std::size_t channel) const {
    constexpr std::size_t longest = 40;
    return channelMeaning(channel).size() <= longest ? channelMeaning(channel) : "a formula";
}

bool TableDescription::isFiller(std::size_t channel) const {
    return recipe && kerato::isFiller(*recipe, channel);
}

Samples TableDescription::samples() const {
    Samples samples = Inputs(model.inputs, fixed, isRgb).samples();
    for (int i = 0; i < std::ssize(axes); ++i) {
        const Input& input = *findNamed(model.inputs, axes[i].name);
        samples.set(input.name, Column::tabulate(i, axes[i].count, [&](double index) {
                        return std::clamp(axes[i].valueAt(index), input.low, input.high);
                    }));
    }
    return samples;
}

double TableDescription::coreSeconds() const {
    const Samples all = samples();
    return 1e-9 * model.nanosecondsPerSample(all) * static_cast<double>(all.shape().count());
}

double TableDescription::writingSeconds(Compression compression) const {
    if (compression != Compression::none) return 0;
    constexpr double bytesPerSecond = 4e9;  // into the system's cache
    return static_cast<double>(samples().shape().count() * outputs.size() * bytesOf(type)) / bytesPerSecond;
}

std::vector<TableDescription> TableDescription::byFile() const {
    if (outputs.size() <= (isRgb ? 1 : channelNames.size())) return {*this};
    std::vector<TableDescription> tables(outputs.size(), *this);
    for (std::size_t i = 0; i < outputs.size(); ++i) tables[i].outputs = {outputs[i]};
    return tables;
}

void TableDescription::checkSize() const {
    const Layout image = layout();
    if (columns < 1 || columns > image.slices())
        throw InputError("atlas is {}, but must be from 1 to the number of slices, {}", columns, image.slices());
    if (image.width() > maxImageWidth)
        throw InputError("the image would be {} texels wide, but the limit is {}; give --atlas fewer columns",
                         image.width(), maxImageWidth);
    if (image.height() > maxImageHeight)
        throw InputError("the image would be {} texels high, but the limit is {}; use fewer slices, or --atlas",
                         image.height(), maxImageHeight);
    if (image.shape.count() > maxGridPoints)
        throw InputError("the axes make {} points, but the limit is {}", image.shape.count(), maxGridPoints);
    if (const std::size_t values = image.width() * image.height() * channelCount();
        isNormalized(type) && values > maxLoadedValues)
        throw InputError("the image would hold {} values, but the limit for a PNG is {}", values, maxLoadedValues);
}

TableDescription tableOver(const Model& model, const Inputs& inputs, const std::vector<std::string>& outputs) {
    TableDescription table{model, {}, {}, outputs, inputs.samples().isRgb()};
    for (const Setting& setting : inputs.settings()) {
        if (const auto* axis = setting.as<Axis>())
            table.axes.push_back({setting.name, axis->first, axis->last, axis->count});
        else
            table.fixed.push_back(setting);
    }
    return table;
}

TableDescription describeTable(const Model& model, const Request& request, const BakeOptions& options,
                               ImageFormat format) {
    if (model.baked)
        throw InputError("{} is a table already, and another made from it would add to its error; bake {} itself",
                         model.name, model.catalogName());
    const std::vector<std::string> outputs = outputsToBake(model, options.outputs);
    return stored(tableOver(model, resolveTable(model, request), outputs), options, format);
}

TableDescription describeTable(const RecipeTable& table, const Request& request, const BakeOptions& options,
                               ImageFormat format) {
    BakeOptions completed = options;
    if (!completed.type && table.type && holds(format, *table.type)) completed.type = table.type;
    if (!completed.atlasColumns) completed.atlasColumns = table.atlasColumns;
    try {
        if (!options.outputs.empty()) throw InputError("its channels are the recipe's, so leave out --outputs");
        const RecipeTable resolved = withInputsResolved(table, request);
        const Model model = recipeModel(resolved);
        return stored(
            {.model = model, .axes = table.axes, .fixed = {}, .outputs = namesOf(model.outputs), .recipe = resolved},
            completed, format);
    } catch (const InputError& error) {
        throw InputError("{}: {}", table.name, error.what());
    }
}

}  // namespace kerato
