// A figure in gnuplot's language.
#pragma once

#include <filesystem>

#include "report/figure.h"

namespace kerato {

/// Commands that draw the figure into NAME.png and NAME.svg in this folder.
std::string gnuplotScript(const Figure& figure, const std::filesystem::path& folder);

}  // namespace kerato
