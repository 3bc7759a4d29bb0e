// Measurements as a table of text: a column for each input that varies, and one of values.
#pragma once

#include <filesystem>

#include "fitting/measurements.h"

namespace kerato {

bool isMeasurementsFile(const std::string& nameOrPath);

/// The values are in the column named as `output` is, or else in `value`. With no `output`, it is `total`, or the
/// only one that the file or the model has. Rows with a missing value are skipped and counted.
Measurements readMeasurements(const std::filesystem::path& path, const Model& model,
                              const std::vector<std::string>& outputs);

}  // namespace kerato
