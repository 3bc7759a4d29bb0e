// Another tool's table, which says nothing of itself, read by a recipe.
#pragma once

#include "texture/description.h"

namespace kerato {

struct ForeignTable {
    std::string name;
    TableDescription description;  ///< the recipe's, at the file's size
    Texture texture;               ///< A channel that the file lacks is zero.
    Transfer transfer;
};

/// A flat table or a volume may have any size. Slices in a flat image, stacked or tiled, must be of the recipe's size
/// or make a cube.
ForeignTable readForeignTable(const std::filesystem::path& path, TableDescription recipe);

}  // namespace kerato
