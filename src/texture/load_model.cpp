#include "texture/load_model.h"

#include "catalog/catalog.h"
#include "files/fit_file.h"
#include "files/material.h"
#include "files/measurements_file.h"
#include "io/input_file.h"
#include "model/error.h"
#include "model/named.h"
#include "model/text.h"
#include "texture/table_model.h"

namespace kerato {

Model loadModel(const std::string& nameOrPath) {
    const std::string extension = extensionOf(nameOrPath);
    if (imageFormatOf(nameOrPath)) return loadTableModel(nameOrPath);
    if (extension == ".json") return readFit(nameOrPath);
    if (isMeasurementsFile(nameOrPath))
        throw InputError("{} is not a model; measurements go after --against", nameOrPath);
    if (isRecipe(nameOrPath))
        throw InputError("{0} is a recipe and not a model; bake it, or give it as `compare --recipe {0}`", nameOrPath);
    if (isMaterial(nameOrPath))
        throw InputError("{0} is a material and not a model; give it as --material {0}", nameOrPath);
    std::error_code ignored;
    if (findNamed(allModels(), lowerCase(nameOrPath)) == nullptr &&
        std::filesystem::is_regular_file(nameOrPath, ignored))
        throw InputError("{} is not a model; a file must be a baked texture or a .json fit", nameOrPath);
    if (const auto recipe = extension.empty() ? nearestName(nameOrPath, namesOf(builtInRecipes())) : std::nullopt;
        recipe && !nearestName(nameOrPath, namesOf(allModels())))
        throw unknownName("model or recipe", nameOrPath, {*recipe});
    return findModel(lowerCase(nameOrPath));
}

}  // namespace kerato
