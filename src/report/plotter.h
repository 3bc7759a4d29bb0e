// Runs gnuplot.
#pragma once

#include <string>
#include <vector>

#include "report/figure.h"

namespace kerato {

struct Picture {
    std::string png, svg;
};

/// A picture for each figure, drawn by up to this many gnuplot processes at once.
std::vector<Picture> plot(const std::vector<Figure>& figures, int processes);

}  // namespace kerato
