// A shader with its textures, as files. The shader's own file is the first that each function opens.
#pragma once

#include "engine/engine.h"
#include "shader/source.h"

namespace kerato {

/// By the extension, or an InputError.
Language languageOf(const std::filesystem::path& path);

/// `error` is a sentence on what was measured, if anything was.
Provenance provenanceOf(const Model& model, const Shader& shader, const std::string& error = {});

/// Beside it go the textures that are in no file yet, as EXR: hair.lobes.exr for hair.hlsl.
void writeShader(OutputFiles& files, const std::filesystem::path& path, Language language, const Shader& shader,
                 Provenance provenance);

/// With all its textures in the engine's formats, their import settings, and a page on wiring it in. The shader was
/// traced with the engine's options.
void writeKit(OutputFiles& files, const std::filesystem::path& folder, const Engine& engine, const Shader& shader,
              Provenance provenance);

}  // namespace kerato
