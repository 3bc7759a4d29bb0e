// The extent of a plot's scales, and the round numbers along them.
#pragma once

#include "report/figure.h"

namespace kerato {

/// The least and greatest value of the series, and zero.
std::pair<double, double> extentOf(const std::vector<Series>& all);

/// The least step of 1, 2 or 5 times a power of ten that cuts a span into at most this many parts.
double roundStep(double span, double parts);

/// Where a value is drawn: itself, or its logarithm.
double along(const Scale& scale, double value);

std::vector<double> ticsOf(const Scale& scale);

}  // namespace kerato
