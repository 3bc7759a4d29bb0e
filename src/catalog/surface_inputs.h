// The inputs that surface models share.
#pragma once

#include <initializer_list>

#include "model/model.h"

namespace kerato::catalog {

/// The inputs of these names, each followed by its stand-ins.
std::vector<Input> surfaceInputs(std::initializer_list<std::string_view> names);

/// `phi`, for a model of one direction.
Input azimuthFromTangent();

/// A model of light and view, with the inputs of both before these, and `brdf` and `total` after these lobes.
Model brdfModel(const std::string& name, const std::string& summary, const std::string& source,
                std::initializer_list<std::string_view> inputs, std::vector<Output> lobes);

}  // namespace kerato::catalog
