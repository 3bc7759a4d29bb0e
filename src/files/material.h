// A material sets several inputs at once. It is built in, or a TOML or JSON file of input names and values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/setting.h"

namespace kerato {

struct Material {
    std::string name;
    std::string description;
    Settings settings;
};

const std::vector<Material>& builtInMaterials();

/// A built-in material, or else a file.
Material loadMaterial(const std::string& nameOrPath);

/// Whether this is a material's name or a file that holds one, and not a model.
bool isMaterial(const std::string& nameOrPath);

}  // namespace kerato
