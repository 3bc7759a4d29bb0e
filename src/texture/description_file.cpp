#include "texture/description_file.h"

#include <algorithm>

#include "files/json.h"
#include "files/sidecar.h"
#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

Json axesOf(const TableDescription& description) {
    Json axes = Json::array();
    for (const TableAxis& axis : description.axes) {
        axes.push_back({{"axis", std::string(1, "xyzw"[axes.size()])},
                        {"name", axis.name},
                        {"unit", findNamed(description.model.inputs, axis.name)->unit},
                        {"first", axis.coordinates().first},
                        {"last", axis.coordinates().last},
                        {"count", axis.count}});
        if (axis.mapping != Mapping::linear)
            axes.back()["mapping"] = mappingNames.at(static_cast<std::size_t>(axis.mapping));
    }
    return axes;
}

Json importSettings(const TableDescription& description) {
    Json settings{{"color_space", "linear"},
                  {"filter", "linear"},
                  {"wrap", "clamp"},
                  {"mipmaps", false},
                  {"compression", "none"},
                  {"alpha", "data, not coverage: do not premultiply"},
                  {"first_row", "y's first sample, at the top of the image"},
                  {"slice_order", description.isVolume ? "z fastest and then w"
                                                       : "z fastest and then w, from the top left, row by row"},
                  {"coordinate", "(0.5 + (count - 1) * (value - first) / (last - first)) / count"}};
    if (description.recipe) settings["mapping"] = "where an axis has one, its value is that function of the input";
    if (isNormalized(description.type)) settings["value"] = "offset + scale * texel, with the texel from 0 to 1";
    return settings;
}

TableDescription tableOfModel(const Json& file) {
    const Model model = modelFromJson(file, member(file, "model").get<std::string>() + " (fitted)");
    Request request{settingsFromJson(member(file, "inputs"))};
    for (const Json& axis : member(file, "axes")) {
        const auto number = [&](const char* key) { return member(axis, key).get<double>(); };
        request.given.push_back(
            parseSetting(member(axis, "name").get<std::string>(),
                         fmt::format("{}:{}:{}", number("first"), number("last"), number("count"))));
    }
    return tableOver(model, resolvePoints(model, request), member(file, "outputs").get<std::vector<std::string>>());
}

TableDescription tableOfRecipe(const Json& file) {
    checkFormat(file);
    const Json& recipe = member(file, "recipe");
    return describeTable(recipeTableFromJson(recipe, member(recipe, "name").get<std::string>()), {}, {},
                         ImageFormat::exr);
}

}  // namespace

std::string toText(const TableDescription& description) {
    Json channels = Json::object();
    for (std::size_t c = 0; c < description.channelCount(); ++c)
        channels[channelNames.at(c)] = description.channelMeaning(c);

    const Layout layout = description.layout();
    Json file = fileOf(description.model,
                       {{"constants", constantsToJson(description.model)},
                        {"inputs", toJson(description.recipe ? description.recipe->inputs : description.fixed)},
                        {"axes", axesOf(description)},
                        {"outputs", description.outputs},
                        {"rgb", description.isRgb},
                        {"channels", channels},
                        {"precision", nameOf(description.type)}});
    for (std::size_t c = 0; c < description.ranges.size(); ++c) {
        file["scale"][channelNames.at(c)] = description.ranges[c].high - description.ranges[c].low;
        file["offset"][channelNames.at(c)] = description.ranges[c].low;
        file["rounding_error"][channelNames.at(c)] = description.roundingErrors[c];
    }
    file["tolerance"] = description.tolerance;
    file["image"] = {{"width", layout.width()},
                     {"height", description.isVolume ? layout.sliceHeight() : layout.height()},
                     {"slices", layout.slices()},
                     {"columns", layout.columns}};
    if (description.isVolume) file["image"]["depth"] = layout.slices();
    file["import"] = importSettings(description);
    if (description.recipe) file["recipe"] = toJson(*description.recipe);
    return toText(file);
}

TableDescription parseDescription(const std::string& name, std::string_view text) {
    TableDescription description;
    readJson(name, text, [&](const Json& file) {
        description = findMember(file, "recipe") != nullptr ? tableOfRecipe(file) : tableOfModel(file);
        description.columns = member(member(file, "image"), "columns").get<std::size_t>();
        description.isVolume = findMember(member(file, "image"), "depth") != nullptr;
        description.tolerance = member(file, "tolerance").get<double>();
        description.type =
            choiceNamed<TexelType>("precision", member(file, "precision").get<std::string>(), texelTypeNames);

        for (const std::string& output : description.outputs) description.model.outputIndex(output);
        if (description.axes.empty() || description.outputs.empty() || description.byFile().size() > 1)
            throw InputError("a texture has one to four axes, and one RGB output or one to four plain ones");
        description.ranges = rangesFromJson(file, description.channelCount());
        description.checkSize();
    });
    return description;
}

RasterHeader rasterOf(const TableDescription& description) {
    const Layout layout = description.layout();
    return {.width = layout.width(),
            .height = description.isVolume ? layout.sliceHeight() : layout.height(),
            .depth = description.isVolume ? layout.slices() : 0,
            .channels = description.channelCount(),
            .type = description.type,
            .description = toText(description)};
}

}  // namespace kerato
