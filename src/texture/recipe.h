// A recipe gives the layout of a set of tables, as an engine expects them. It is built in, or a TOML file.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "image/image_file.h"
#include "texture/table_axis.h"

namespace kerato {

struct RecipeTable {
    std::string name;  ///< with the recipe's before it: hdrp-hair-azimuthal
    std::string description;
    std::vector<std::string> models;  ///< of the catalog
    Settings inputs;
    std::vector<TableAxis> axes;
    std::vector<std::string> channels;  ///< a formula of the models' outputs and inputs for R, G, B and A
    ImageFormat format = ImageFormat::exr;
    std::optional<TexelType> type{};
    std::optional<std::size_t> atlasColumns{};
};

struct Recipe {
    std::string name, description, source;
    std::vector<RecipeTable> tables;

    /// The table of this name, or else the only one. Throws an InputError that lists them.
    const RecipeTable& table(const std::optional<std::string>& asked) const;
};

/// Each table of a set is also a recipe of its own.
const std::vector<Recipe>& builtInRecipes();

/// Whether this is a recipe's name or a file that holds one.
bool isRecipe(const std::string& nameOrPath);

/// A built-in recipe, or else a file.
Recipe loadRecipe(const std::string& nameOrPath);

/// With the keys of a recipe's file.
nlohmann::ordered_json toJson(const RecipeTable& table);

RecipeTable recipeTableFromJson(const nlohmann::ordered_json& json, const std::string& name);

}  // namespace kerato
