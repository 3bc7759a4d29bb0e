// Fits the constants of an approximation to another model.
//
//     const Comparison comparison = Comparison::of({findModel("karis.d-tt")}, std::nullopt, {});
//     const Fit result = fit(*makeCpuDevice(), comparison, {});
//     // result.model is karis.d-tt with new constants; result.after.overall.rms is its error.
#pragma once

#include <optional>

#include "fitting/errors.h"

namespace kerato {

inline constexpr std::size_t minFitSamples = 1000, maxFitSamples = std::size_t{1} << 24;

/// Misplaced light sums |difference|, which has no slope at zero. It is rounded off below this fraction of a case's
/// mean, and its fit ends when a step gains less than the tolerance.
inline constexpr double misplacedLightSoftness = 0.02, misplacedLightTolerance = 1e-5;

/// In the order of Objective.
inline constexpr std::array objectiveNames{"squares", "relative", "misplaced-light"};

struct FitOptions {
    std::vector<std::string> free{};  ///< with none, those that the model frees by default
    Settings bounds{};                ///< a Range for any constant, within the model's own bounds
    Settings start{};                 ///< a value for any constant, free or not
    std::optional<Objective> objective{};
    std::optional<std::size_t> samples{};
    int maxIterations = 500;
    bool isRobust = true;  ///< Against measurements, whether outliers count for less.
};

struct Fit {
    Model model;  ///< with the fitted constants
    std::vector<std::string> free{}, atBound{}, unaffecting{};
    Objective objective;
    ModelErrors before{}, after{};  ///< of the published and the fitted constants, on samples that the fit did not see
    std::size_t samples;
    int iterations;
    bool converged;
    std::string message;  ///< why the solver stopped
};

/// Throws an InputError if the options do not suit the model. fit() does so too; this needs no device.
void checkFit(const Model& model, const FitOptions& options);

/// Fits the comparison's first candidate, over its headline outputs.
Fit fit(Device& device, const Comparison& comparison, const FitOptions& options, const Progress& progress = {});

/// About what fit() takes on one core.
double fittingSeconds(const Comparison& comparison, const FitOptions& options);

/// Throws an InputError if the outputs that were asked for are the total and some of its parts.
void checkFittedOutputs(const Comparison& comparison, const std::vector<std::string>& asked);

}  // namespace kerato
