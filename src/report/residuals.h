// Models against measurements.
#pragma once

#include "fitting/measurements.h"
#include "report/figure.h"

namespace kerato {

/// Each model's residuals against each measured input, and against the measured value.
Figure residualFigure(const Measurements& measurements, const Inputs& inputs, std::vector<Series> predictions);

}  // namespace kerato
