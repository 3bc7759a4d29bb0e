// The catalog's entries, a file for each family.
#pragma once

#include <vector>

#include "model/model.h"

namespace kerato::catalog {

/// Each appends its models, and may name an earlier one as what a model is measured against.
void addExactHair(std::vector<Model>& models);
void addRealTimeHair(std::vector<Model>& models);
void addKaris(std::vector<Model>& models);
void addKajiyaKay(std::vector<Model>& models);
void addMultipleScattering(std::vector<Model>& models);
void addExactEye(std::vector<Model>& models);
void addEyeRefractions(std::vector<Model>& models);
void addEyeCaustics(std::vector<Model>& models);
void addTissue(std::vector<Model>& models);
void addEyeMaps(std::vector<Model>& models);
void addEyeMaterial(std::vector<Model>& models);
void addSurfaceInterfaces(std::vector<Model>& models);
void addSplitSums(std::vector<Model>& models);
void addSurfaceBrdfs(std::vector<Model>& models);

std::shared_ptr<const Model> earlier(const std::vector<Model>& models, std::string_view name);

/// A constant but for its value.
struct Declaration {
    std::string name, meaning;
    Range bounds;
    bool isFree = true;
};

/// With the values that `scripts/refit` left in data/constants.
std::vector<Constant> shipped(const std::string& model, const std::vector<Declaration>& declarations);

/// For a model that reads a texture of its own. Its choices are in the order of Weights.
Input filterInput();

}  // namespace kerato::catalog
