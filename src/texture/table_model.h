// A baked texture as a model, sampled as a GPU would: linearly between texel centers.
#pragma once

#include "texture/description.h"

namespace kerato {

/// Its axes are inputs over the range that they cover, and every other input is pinned at the value it was baked with.
/// By default it is held against the model that it was baked from.
Model tableModel(const std::string& name, const TableDescription& description, Texture texels);

/// Reads a texture that kerato baked, by the description in it or else by the one beside it.
Model loadTableModel(const std::filesystem::path& path);

}  // namespace kerato
