// A static page that runs exported shaders in WebGL 2. Its own files are in data/web.
#pragma once

#include "io/output_files.h"
#include "model/resolve.h"

namespace kerato {

/// Their functions are told apart by a letter.
inline constexpr std::size_t maxModelsOnPage = 26;

/// With no models, it has every approximation that it can draw. The request sets where a slider starts, and is folded
/// into a shader that has no slider for it.
void writePage(OutputFiles& files, const std::filesystem::path& folder, std::vector<Model> models,
               const Request& request);

}  // namespace kerato
