// A shader as a file to include.
#pragma once

#include "shader/dialect.h"
#include "shader/shader.h"

namespace kerato {

/// The functions and their types. A shader that takes a light, and has work that no light changes, has three:
/// NAME_prepare for a pixel, NAME_light for each of its lights, and NAME for both at once.
std::string sourceOf(const Shader& shader, Language language);

struct TextureFile {
    std::string name;
    std::size_t channels;
    TexelType type;
    bool isVolume;
};

/// What a header says that the shader itself does not know.
struct Provenance {
    std::string title;
    std::vector<std::string> paragraphs;
    std::vector<TextureFile> textureFiles;  ///< for each of the shader's textures
};

/// The comment that opens the file: the frame, the parameters with their units, the textures and the cost.
std::string headerOf(const Shader& shader, const Provenance& provenance);

/// "103 arithmetic, 15 transcendental", and any textures.
std::string describe(const Cost& cost);

/// "128 KiB".
std::string textureSizeOf(const Cost& cost);

}  // namespace kerato
