#include "texture/description.h"

#include "files/json.h"
#include "model/error.h"
#include "model/resolve.h"

namespace kerato {

Layout TableDescription::layout() const {
    Layout result{{}, columns};
    for (std::size_t i = 0; i < axes.size(); ++i) result.shape.size.at(i) = axes[i].as<Axis>()->count;
    return result;
}

std::string TableDescription::channelMeaning(std::size_t channel) const {
    return isRgb ? outputs.front() + '.' + channelNames.at(channel) : outputs[channel];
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
}

std::string toText(const TableDescription& description) {
    Json axes = Json::array(), channels = Json::object();
    for (const Setting& setting : description.axes) {
        const Axis& axis = *setting.as<Axis>();
        axes.push_back({{"axis", std::string(1, "xyzw"[axes.size()])},
                        {"name", setting.name},
                        {"unit", findNamed(description.model.inputs, setting.name)->unit},
                        {"first", axis.first},
                        {"last", axis.last},
                        {"count", axis.count}});
    }
    for (std::size_t c = 0; c < description.channelCount(); ++c)
        channels[channelNames.at(c)] = description.channelMeaning(c);

    const Layout layout = description.layout();
    return toText(fileOf(description.model,
                         {{"constants", constantsToJson(description.model)},
                          {"inputs", toJson(description.fixed)},
                          {"axes", axes},
                          {"outputs", description.outputs},
                          {"rgb", description.isRgb},
                          {"channels", channels},
                          {"precision", description.type == TexelType::half ? "half" : "float"},
                          {"tolerance", description.tolerance},
                          {"image",
                           {{"width", layout.width()},
                            {"height", layout.height()},
                            {"slices", layout.slices()},
                            {"columns", layout.columns}}},
                          {"import",
                           {{"color_space", "linear"},
                            {"filter", "linear"},
                            {"wrap", "clamp"},
                            {"mipmaps", false},
                            {"compression", "none"},
                            {"alpha", "data, not coverage: do not premultiply"},
                            {"first_row", "y's first sample, at the top of the image"},
                            {"slice_order", "z fastest and then w, from the top left, row by row"},
                            {"coordinate", "(0.5 + (count - 1) * (value - first) / (last - first)) / count"}}}}));
}

TableDescription parseDescription(const std::string& name, std::string_view text) {
    TableDescription description;
    readJson(name, text, [&](const Json& file) {
        description.model = modelFromJson(file, member(file, "model").get<std::string>() + " (fitted)");
        Request request{settingsFromJson(member(file, "inputs"))};
        for (const Json& axis : member(file, "axes")) {
            const auto number = [&](const char* key) { return member(axis, key).get<double>(); };
            request.given.push_back(
                parseSetting(member(axis, "name").get<std::string>(),
                             fmt::format("{}:{}:{}", number("first"), number("last"), number("count"))));
        }
        const Inputs inputs = resolvePoints(description.model, request);
        for (const Setting& setting : inputs.settings())
            (setting.as<Axis>() != nullptr ? description.axes : description.fixed).push_back(setting);

        description.columns = member(member(file, "image"), "columns").get<std::size_t>();
        description.outputs = member(file, "outputs").get<std::vector<std::string>>();
        description.isRgb = inputs.samples().isRgb();
        description.type = member(file, "precision") == "half" ? TexelType::half : TexelType::single;
        description.tolerance = member(file, "tolerance").get<double>();
        for (const std::string& output : description.outputs) description.model.outputIndex(output);
        if (description.axes.empty() || description.outputs.empty() ||
            description.outputs.size() > (description.isRgb ? 1 : channelNames.size()))
            throw InputError("a texture has one to four axes, and one RGB output or one to four plain ones");
        description.checkSize();
    });
    return description;
}

}  // namespace kerato
