// What each model's shader costs, beside its error.
#pragma once

#include "report/report.h"
#include "report/tables.h"

namespace kerato {

/// A row for each model that has a shader.
TextTable costTable(const Report& report);

/// Error against cost, if at least two models have one.
std::optional<Figure> costFigure(const Report& report);

}  // namespace kerato
