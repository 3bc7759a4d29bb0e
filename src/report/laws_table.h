// Which BRDFs keep the laws of a real surface.
#pragma once

#include "report/report.h"
#include "report/tables.h"

namespace kerato {

/// A row for each model that is a BRDF.
TextTable lawsTable(const Report& report);

}  // namespace kerato
