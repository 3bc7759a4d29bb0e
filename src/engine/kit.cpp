#include "engine/kit.h"

#include <algorithm>

#include "engine/templates.h"
#include "files/json.h"
#include "io/input_file.h"
#include "model/error.h"
#include "model/named.h"
#include "report/tables.h"
#include "shader/expression_writer.h"
#include "shader/names.h"

namespace kerato {
namespace {

namespace fs = std::filesystem;

/// Half holds an 8-bit texel well enough, and only float a 16-bit one.
TexelType floatingTypeFor(TexelType type) {
    return type == TexelType::half || type == TexelType::eightBits ? TexelType::half : TexelType::single;
}

RasterHeader headerFor(const Texture& texture, bool isVolume) {
    const Layout& layout = texture.layout;
    if (!isVolume) return {layout.width(), layout.height(), 0, texture.channels, floatingTypeFor(texture.type)};
    return {layout.sliceWidth(), layout.sliceHeight(), layout.slices(), texture.channels,
            floatingTypeFor(texture.type)};
}

/// A header with more rows or channels than the texture repeats its last.
std::vector<float> texelsFor(const RasterHeader& header, const Texture& texture) {
    const Layout& layout = texture.layout;
    std::vector<float> texels;
    texels.reserve(header.values());
    for (std::size_t row = 0; row < header.rows(); ++row) {
        const std::size_t start = header.depth > 0 ? layout.rowStart(row % header.height, row / header.height)
                                                   : std::min(row, layout.height() - 1) * layout.width();
        for (std::size_t x = 0; x < header.width; ++x)
            for (std::size_t c = 0; c < header.channels; ++c)
                texels.push_back(texture.texels[(start + x) * texture.channels + std::min(c, texture.channels - 1)]);
    }
    return texels;
}

TextureFile writeForEngine(OutputFiles& files, const fs::path& stem, const Engine& engine,
                           const TextureBinding& binding) {
    constexpr std::size_t widestImage = 16384, widestVolume = 2048;  // Direct3D 11's limits
    const bool isVolume = binding.slices == Slices::volume;
    const ImageFormat format = isVolume ? *engine.volumeFormat : engine.flatFormat;
    RasterHeader header = headerFor(*binding.texture, isVolume);
    if (const std::size_t side = std::max({header.width, header.height, header.depth});
        side > (isVolume ? widestVolume : widestImage))
        throw InputError("the texture would have {} texels on a side, but a GPU takes {}; bake it {}", side,
                         isVolume ? widestVolume : widestImage, isVolume ? "smaller" : "smaller, or with --atlas");
    // Not every EXR loader takes fewer than three channels, and Bevy takes a single row for a 1D texture.
    if (format == ImageFormat::exr) header.channels = std::max<std::size_t>(header.channels, 3);
    header.height = std::max<std::size_t>(header.height, 2);

    const fs::path path = fs::path(stem) += fmt::format(".{}", nameOf(format));
    writeImage(files, path, header, texelsFor(header, *binding.texture));
    return {path.filename().string(), header.channels, header.type, isVolume};
}

/// Unity's name for an asset. It follows the kit's folder and the file, so a new export keeps what refers to it.
std::string guidOf(const fs::path& file) {
    std::array<std::uint64_t, 2> halves{0xCBF29CE484222325, 0x84222325CBF29CE4};
    const fs::path whole = fs::absolute(file).lexically_normal();
    for (std::uint64_t& hash : halves)  // FNV-1a
        for (const unsigned char c : (whole.parent_path().filename() / whole.filename()).generic_string())
            hash = (hash ^ c) * 0x100000001B3;
    return fmt::format("{:016x}", fmt::join(halves, ""));
}

/// False if it has none.
Json defaultOf(const Parameter& parameter, const Dialect& dialect) {
    if (!parameter.fallback) return false;
    const auto& rgb = parameter.fallback->term().number;
    if (parameter.value.term().width == 1) return fmt::format("{:#.4g}", rgb[0]);
    return fmt::format("{}({:#.4g})", typeOf(3, dialect), fmt::join(rgb, ", "));
}

/// What the templates in data/engines may use.
Json valuesFor(const Shader& shader, const Engine& engine, const fs::path& folder, const Provenance& provenance) {
    const Dialect& dialect = dialectOf(engine.language);
    const std::vector<Parameter> controls = shader.controls();
    const std::string valueType = typeOf(shader.isRgb ? 3 : 1, dialect);
    Json values{{"name", shader.name},
                {"shader", shader.name + '.' + engine.extension},
                {"tested", engine.tested},
                {"notes", shader.notes},
                {"result_type", shader.outputs.size() > 1 ? typeName(shader.name, "result") : valueType},
                {"controls_type", controls.empty() ? Json(false) : Json(typeName(shader.name, "controls"))},
                {"parameters", Json::array()},
                {"textures", Json::array()}};

    std::vector<std::string> arguments;
    for (const Parameter& parameter : shader.parameters) {
        if (findNamed(controls, parameter.name) != nullptr) continue;
        arguments.push_back(parameter.name);
        values["has_" + parameter.name] = true;
        values["parameters"].push_back({{"parameter", parameter.name},
                                        {"type", typeOf(parameter.value.term().width, dialect)},
                                        {"meaning", parameter.meaning},
                                        {"is_" + parameter.name, true},
                                        {"is_vector", !parameter.isInput},
                                        {"default", defaultOf(parameter, dialect)}});
    }
    if (!controls.empty()) arguments.emplace_back("controls");
    for (std::size_t i = 0; i < shader.textures.size(); ++i) {
        if (!shader.textures[i].isRead) continue;
        const auto& [file, channels, type, isVolume] = provenance.textureFiles[i];
        const std::size_t binding = values["textures"].size();
        arguments.push_back(textureName(shader.textures[i]));
        values["textures"].push_back({{"texture", arguments.back()},
                                      {"file", file},
                                      {"dimensions", isVolume ? 3 : 2},
                                      {"is_half", type == TexelType::half},
                                      {"binding", binding + 1},
                                      {"is_first", binding == 0},
                                      {"guid", guidOf(folder / file)}});
    }
    values["has_textures"] = !values["textures"].empty();
    if (!values["textures"].empty() && !dialect.sampler.empty()) arguments.emplace_back(samplerName);
    values["arguments"] = fmt::format("{}", fmt::join(arguments, ", "));
    for (const Output& output : shader.outputs)
        values["outputs"].push_back({{"output", output.name},
                                     {"type", valueType},
                                     {"value", shader.outputs.size() > 1 ? "result." + output.name : "result"}});
    values["is_of_eye"] =
        values.contains("has_uv") || values.contains("has_position") || values.contains("has_iris_point");
    values["has_object_space"] = values["is_of_eye"] == true || values.contains("has_normal");
    values["is_lit"] = values.contains("has_light") && values.contains("has_view");
    values["first_output"] = shader.outputs.front().name;
    values["first_value"] = values["outputs"][0]["value"];
    return values;
}

void checkNotRead(const fs::path& path, const Shader& shader) {
    std::error_code absent;
    for (const TextureBinding& binding : shader.textures)
        if (!binding.texture->file.empty() && fs::equivalent(path, path.parent_path() / binding.texture->file, absent))
            throw InputError(
                "a texture of the shader would replace {}, which it also reads; choose another name for the shader",
                path.string());
}

}  // namespace

Language languageOf(const fs::path& path) {
    if (const auto language = extensionAmong<Language>(path, languageNames)) return *language;
    throw InputError("the shader's file is {}, but its name must end in one of .{}; a folder needs --engine",
                     path.string(), fmt::join(languageNames, ", ."));
}

Provenance provenanceOf(const Model& model, const Shader& shader, const std::string& error) {
    Provenance provenance{fmt::format("{}: {}", model.name, model.summary), {}, {}};
    if (!shader.fixed.empty())
        provenance.paragraphs.push_back("It is made for these inputs alone: " + describe(shader.fixed) + '.');
    if (!model.fittedTo.empty())
        provenance.paragraphs.push_back(fmt::format(
            "It was fitted to {}{}.", model.fittedTo,
            model.measuredScale == 1 ? ""
                                     : fmt::format(", whose values are {:.6g} times its own", model.measuredScale)));
    if (!error.empty()) provenance.paragraphs.push_back(error);
    provenance.paragraphs.push_back(fmt::format("Exported by kerato {}.{}", KERATO_VERSION,
                                                model.source.empty() ? "" : " Source: " + model.source + '.'));
    return provenance;
}

void writeShader(OutputFiles& files, const fs::path& path, Language language, const Shader& shader,
                 Provenance provenance) {
    std::ostream& source = files.open(path);
    for (const TextureBinding& binding : shader.textures) {
        const Texture& texture = *binding.texture;
        const auto beside = fs::path(path).replace_extension(texture.name + ".exr");
        if (texture.file.empty() && binding.isRead) {
            checkNotRead(beside, shader);
            writeImage(files, beside, headerFor(texture, false), texture.texels);
        }
        provenance.textureFiles.push_back({texture.file.empty() ? beside.filename().string() : texture.file,
                                           texture.channels, texture.type, texture.isVolumeFile});
    }
    source << headerOf(shader, provenance) << sourceOf(shader, language);
}

void writeKit(OutputFiles& files, const fs::path& folder, const Engine& engine, const Shader& shader,
              Provenance provenance) {
    if (extensionAmong<Language>(folder, languageNames))
        throw InputError("an engine's kit is a folder, but {} is named as a shader is", folder.string());
    files.makeFolder(folder);
    std::ostream& source = files.open(folder / (shader.name + '.' + engine.extension));
    for (const TextureBinding& binding : shader.textures)
        provenance.textureFiles.push_back(
            binding.isRead
                ? writeForEngine(files, folder / (shader.name + '_' + binding.texture->name), engine, binding)
                : TextureFile());
    source << headerOf(shader, provenance) << sourceOf(shader, engine.language);

    const Json values = valuesFor(shader, engine, folder, provenance);
    for (const auto& [name, text, isPerTexture] : engine.files)
        for (const Json& own : isPerTexture ? values["textures"] : Json::array({values}))
            if (const std::string file = filledIn(name, own); !file.empty())
                files.write(folder / file, filledIn(text, own));
}

}  // namespace kerato
