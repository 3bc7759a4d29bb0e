// A comparison as a folder: a page, its plots with their data, and the figures as JSON.
#pragma once

#include <filesystem>

#include "fitting/errors.h"

namespace kerato {

inline constexpr std::size_t maxComparedModels = 8;

struct Report {
    /// The models that were named, and after them the published form of any fit whose own was not.
    Comparison comparison;
    std::size_t namedModels;
    std::vector<ModelErrors> errors;
};

/// Measures, plots and writes. The folder is made if it is missing, and its old files stay until all new ones are done.
Report writeReport(Device& device, const Comparison& comparison, const std::filesystem::path& folder,
                   const Progress& progress = {});

}  // namespace kerato
