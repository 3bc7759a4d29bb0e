// A baked texture as a model, sampled as a GPU would: linearly between texel centers.
#pragma once

#include <filesystem>

#include "model/model.h"

namespace kerato {

/// Its axes are inputs over the range that they cover, and every other input is pinned at the value it was baked with.
/// By default it is held against the model that it was baked from.
Model loadTableModel(const std::filesystem::path& path);

}  // namespace kerato
