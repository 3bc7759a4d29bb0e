// Fits a material, or an approximation's constants, to measurements. It needs no starting guess.
#pragma once

#include "fitting/unknowns.h"

namespace kerato {

struct Estimate {
    Unknown unknown;
    double value;
    double uncertainty;  ///< one standard deviation
};

struct MeasuredFit {
    Model model;  ///< with the fitted constants and scale, and the fitted and fixed inputs as its preset
    std::vector<Estimate> estimates;
    double noise;          ///< the standard deviation of the residuals that are not outliers
    std::size_t outliers;  ///< residuals past four times that
    /// Of the start, and of a fit that did not see them, on a fifth of the rows. The estimates use all rows.
    ModelErrors before, after;
    int iterations;
    bool converged;
};

/// Throws an InputError if there are too few rows, or if they do not determine one of the unknowns.
MeasuredFit fit(Device& device, const Unknowns& unknowns, const Measurements& measurements, const FitOptions& options,
                const Progress& progress = {});

/// About what that takes on one core.
double fittingSeconds(const Unknowns& unknowns, const Measurements& measurements);

}  // namespace kerato
