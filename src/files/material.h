// A material sets several inputs at once. It is built in, a TOML or JSON file in kerato's or another renderer's
// terms, or a fit to measurements.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.h"

namespace kerato {

struct Material {
    std::string name;
    std::string description;
    Settings settings;
};

const std::vector<Material>& builtInMaterials();

/// A built-in material, or else a file.
Material loadMaterial(const std::string& nameOrPath);

/// Whether a model is a fit that found a material, and not only constants.
bool holdsMaterial(const Model& model);

/// Whether this is a material's name or a file that holds one, and not a model.
bool isMaterial(const std::string& nameOrPath);

}  // namespace kerato
