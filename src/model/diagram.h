// A drawing that a model makes of itself.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace kerato {

struct Polyline {
    std::string label;  ///< Lines with the same label are drawn alike.
    std::vector<std::array<double, 2>> points;
};

/// Both axes are drawn to one scale.
struct Diagram {
    std::string title, xLabel, yLabel;
    std::vector<Polyline> lines;
};

}  // namespace kerato
