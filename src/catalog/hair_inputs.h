// The inputs that hair models share.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace kerato::catalog {

inline constexpr const char* chiangPaper =
    "Chiang et al. 2016, A Practical and Controllable Hair and Fur Model for Production Path Tracing";
inline constexpr const char* karisTalk = "Karis 2016, Physically Based Hair Shading in Unreal";

/// As selectInputs() takes the names.
std::vector<Input> hairInputs(std::initializer_list<std::string_view> names);

/// One angle, and all of a fiber's material.
std::vector<Input> inputsOfFiberAt(std::string_view inclination);

/// The first `count` of r, tt, trt, residual and total.
std::vector<Output> lobeOutputs(int count);

/// Where the error of a hair model is measured: every light, and the views and materials of real hair.
Settings standardDomain();

/// Where the error of a term over φ and θ is measured.
Settings azimuthalDomain();

}  // namespace kerato::catalog
