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

std::shared_ptr<const Model> earlier(const std::vector<Model>& models, std::string_view name);

}  // namespace kerato::catalog
