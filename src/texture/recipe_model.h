// A recipe's table as a model, whose inputs are its axes and whose outputs are its channels.
#pragma once

#include "model/resolve.h"
#include "texture/recipe.h"

namespace kerato {

/// The table with a value for every input but its axes. The request overrides the recipe's own.
RecipeTable withInputsResolved(RecipeTable table, const Request& request);

/// A channel that is one output keeps that name. Any other is called red, green, blue or alpha.
Model recipeModel(const RecipeTable& table);

/// Whether the channel only fills the texel, with a number.
bool isFiller(const RecipeTable& table, std::size_t channel);

/// Whether any of the table's models has this input.
bool takes(const RecipeTable& table, std::string_view input);

/// Throws an InputError unless each setting is an input of one of these tables.
void checkTaken(const std::vector<RecipeTable>& tables, const Settings& given);

}  // namespace kerato
