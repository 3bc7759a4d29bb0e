// A fit as a JSON file, which every command takes as a model.
#pragma once

#include <filesystem>

#include "fitting/measured_fit.h"
#include "io/output_files.h"

namespace kerato {

std::string fitToText(const Fit& fit, const Comparison& comparison);

std::string fitToText(const MeasuredFit& fit, const Measurements& measurements);

Model readFit(const std::filesystem::path& path);

/// Before the fit, so that no time goes into one that cannot be saved.
std::ostream& openFit(OutputFiles& files, const std::filesystem::path& path);

}  // namespace kerato
