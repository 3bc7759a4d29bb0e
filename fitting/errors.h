// How far a model is from its reference, over a whole domain.
#pragma once

#include "fitting/light_grid.h"

namespace kerato {

struct Error {
    std::string name;  ///< of the output
    /// ∫ |model − exact| over the light's directions, as a fraction of all the exact light, averaged over the cases.
    double misplacedLight = 0;
    double energyGain = 0;  ///< the same of model − exact: negative where light is lost
    double rms = 0;
    double max = 0;
    Settings worstPoint{};  ///< the ranged inputs where the difference is `max`, and the channel
    double worstValue = 0, worstExact = 0;
};

struct ModelErrors {
    Error overall;  ///< of the headline outputs together
    /// Of the cases' errors or, against measurements, of the rows' relative residuals.
    double median = 0, percentile95 = 0;
    std::vector<Error> outputs;
    std::size_t samples = 0;
};

/// The errors of each candidate, on samples that no fit sees.
std::vector<ModelErrors> measureErrors(Device& device, const Comparison& comparison, const LightGrid& grid,
                                       const Progress& progress = {});

/// About what measureErrors() takes on one core.
double measuringSeconds(const Comparison& comparison);

/// The value that this fraction of them lie below.
double quantileOf(std::vector<double> values, double fraction);

}  // namespace kerato
