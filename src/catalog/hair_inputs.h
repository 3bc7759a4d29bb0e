// The inputs that hair models share.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace kerato::catalog {

/// The inputs of these names, each followed by its stand-ins. "tint_*" is that input of each lobe.
std::vector<Input> hairInputs(std::initializer_list<std::string_view> names);

/// The first `count` of r, tt, trt, residual and total.
std::vector<Output> lobeOutputs(int count);

/// Where the error of a hair model is measured: every light, and the views and materials of real hair.
Settings standardDomain();

/// Where the error of a term over φ and θ is measured.
Settings azimuthalDomain();

}  // namespace kerato::catalog
