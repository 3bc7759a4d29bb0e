// What each engine loads, and the files that go with a shader for it. They are described in data/engines.
#pragma once

#include "image/image_file.h"
#include "shader/dialect.h"
#include "shader/shader.h"

namespace kerato {

struct Engine {
    /// Both are Mustache templates. A file whose name comes to nothing is left out.
    struct File {
        std::string name, text;
        bool isPerTexture;
    };

    std::string name, description;
    std::string tested;  ///< how far its kits have been run
    Language language;
    std::string extension;  ///< of the shader
    ImageFormat flatFormat;
    std::optional<ImageFormat> volumeFormat;  ///< Without one, slices are read from a flat image.
    FirstRow firstRow;
    std::vector<File> files;

    /// With the lookup that matches its textures.
    ShaderOptions adapted(ShaderOptions options) const;
};

/// It is a page, and no kit.
inline constexpr std::string_view webEngine = "web";

const std::vector<Engine>& allEngines();

/// Throws an InputError that suggests the nearest name.
const Engine& findEngine(std::string_view name);

}  // namespace kerato
