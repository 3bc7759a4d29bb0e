// A report as one HTML file that needs no other.
#pragma once

#include "report/plotter.h"
#include "report/report.h"

namespace kerato {

std::string pageOf(const Report& report, const std::vector<Picture>& pictures);

}  // namespace kerato
