// A fit as a JSON file, which every command takes as a model.
#pragma once

#include <filesystem>

#include "fitting/measured_fit.h"

namespace kerato {

std::string fitToText(const Fit& fit, const Comparison& comparison);

std::string fitToText(const MeasuredFit& fit, const Measurements& measurements);

Model readFit(const std::filesystem::path& path);

}  // namespace kerato
