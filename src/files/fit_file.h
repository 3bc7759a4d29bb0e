// A fit as a JSON file, which every command takes as a model.
#pragma once

#include <filesystem>

#include "fitting/fit.h"

namespace kerato {

std::string fitToText(const Fit& fit, const Comparison& comparison);

Model readFit(const std::filesystem::path& path);

}  // namespace kerato
