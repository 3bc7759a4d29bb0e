// A comparison as a folder: a page, its plots with their data, and the figures as JSON.
#pragma once

#include <filesystem>

#include "expression/cost.h"
#include "fitting/laws.h"
#include "fitting/measurements.h"
#include "report/figure.h"
#include "report/portrait.h"
#include "texture/diagnosis.h"

namespace kerato {

inline constexpr std::size_t maxComparedModels = 8;

struct Report {
    /// The models that were named, and after them the published form of any fit whose own was not.
    Comparison comparison;
    std::size_t namedModels;
    std::vector<ModelErrors> errors{};
    std::vector<std::optional<Cost>> costs{};  ///< of each model that has a shader
    std::vector<std::optional<Laws>> laws{};   ///< of each model that is a BRDF
    std::string method{};                      ///< what the figures mean, for the page
    std::vector<Figure> figures{};
    std::optional<Portrait> portrait{};
    std::optional<Diagnosis> diagnosis{};  ///< of another tool's table
};

enum class Plots : unsigned char { without, with };

Report reportOn(Device& device, const Comparison& comparison, Plots plots, const Progress& progress = {});
Report reportOn(Device& device, const std::vector<Model>& models, const Request& request,
                const Measurements& measurements);

/// The folder is made if it is missing, before `make` is called. Its old files stay until all new ones are done.
Report writeReport(const std::filesystem::path& folder, int processes, const std::function<Report()>& make);

}  // namespace kerato
