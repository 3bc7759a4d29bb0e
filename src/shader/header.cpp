#include <algorithm>

#include "model/named.h"
#include "model/text.h"
#include "shader/expression_writer.h"
#include "shader/source.h"

namespace kerato {
namespace {

/// Comment lines. A user's text, such as a file's name, can neither end the comment nor carry it on to the next line.
std::string commented(std::string text, const std::string& label = "") {
    constexpr std::size_t columns = 110;
    for (char& c : text)
        if (c < ' ' || c > '~' || c == '\\' || c == '?') c = c == '\n' || c == '\t' || c == '\r' ? ' ' : '_';
    std::string lines, line = "//" + label;
    for (const std::string_view word : split(text, ' ')) {
        if (line.size() > label.size() + 2 && line.size() + word.size() >= columns) {
            lines += line + '\n';
            line = "//" + std::string(label.size(), ' ');
        }
        if (!word.empty()) line += ' ' + std::string(word);
    }
    return lines + line + '\n';
}

std::string describe(const TextureBinding& binding, const TextureFile& file) {
    const Texture& texture = *binding.texture;
    const Layout& layout = texture.layout;
    const std::string slices =
        fmt::format(", whose slices the file holds in {} column{}", layout.columns, layout.columns == 1 ? "" : "s");
    const std::string shape = binding.slices == Slices::flat
                                  ? fmt::format("a 2D texture of {} x {}", layout.width(), layout.height())
                                  : fmt::format("a {} x {} x {} volume{}", layout.sliceWidth(), layout.sliceHeight(),
                                                layout.slices(), file.isVolume ? "" : slices);
    return fmt::format("{}, as {}; {}{}", file.name, shape, std::string("RGBA").substr(0, file.channels),
                       std::array{"16F", "32F", "8", "16"}.at(static_cast<std::size_t>(file.type)));
}

}  // namespace

std::string textureSizeOf(const Cost& cost) {
    return fmt::format("{:.6g} KiB", static_cast<double>(cost.textureBytes) / 1024);
}

std::string describe(const Cost& cost) {
    std::string text = fmt::format("{} arithmetic, {} transcendental", cost.arithmetic, cost.transcendentals);
    if (cost.textureReads == 0) return text;
    return text + fmt::format(", {} texture read{} of {}", cost.textureReads, cost.textureReads == 1 ? "" : "s",
                              textureSizeOf(cost));
}

std::string headerOf(const Shader& shader, const Provenance& provenance) {
    std::vector<std::pair<std::string, std::string>> entries;
    const std::vector<Parameter> controls = shader.controls();
    for (const Parameter& parameter : shader.parameters)
        entries.emplace_back((findNamed(controls, parameter.name) != nullptr ? "controls." : "") + parameter.name,
                             parameter.meaning);
    for (std::size_t i = 0; i < shader.textures.size(); ++i)
        if (shader.textures[i].isRead)
            entries.emplace_back(textureName(shader.textures[i]),
                                 describe(shader.textures[i], provenance.textureFiles[i]));
    for (const Output& output : shader.outputs)
        entries.emplace_back(shader.outputs.size() > 1 ? "result." + output.name : "result",
                             shader.outputs.size() > 1 ? output.meaning : output.name + ": " + output.meaning);
    std::size_t width = 0;
    for (const auto& entry : entries) width = std::max(width, entry.first.size());

    std::string text = commented(provenance.title) + "//\n";
    for (const auto& [name, meaning] : entries) text += commented(meaning, fmt::format("   {:<{}} ", name, width));
    const auto paragraph = [&](const std::string& words) { text += "//\n" + commented(words); };
    for (const std::string& words : shader.notes) paragraph(words);
    if (!shader.textures.empty())
        paragraph(fmt::format(
            "Textures hold linear data, not sRGB, and alpha is data too. Give them linear filtering, clamping, no "
            "mipmaps and no compression. The file's first row is at v = {}.",
            shader.firstRow == FirstRow::atZero ? 0 : 1));
    for (const std::string& words : provenance.paragraphs) paragraph(words);
    paragraph(fmt::format("Cost: {}. It needs 32-bit floats.", describe(shader.cost())));
    return text + '\n';
}

}  // namespace kerato
