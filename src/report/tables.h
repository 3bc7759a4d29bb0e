// Tables of results, for a terminal and for a page alike.
#pragma once

#include <string>
#include <vector>

#include "fitting/errors.h"

namespace kerato {

/// The first row is the header.
using TextTable = std::vector<std::vector<std::string>>;

/// With the columns lined up.
std::string aligned(const TextTable& table);

/// A row for each output of each model.
TextTable errorTable(const Comparison& comparison, const std::vector<ModelErrors>& errors);

/// A fit's constants beside the published ones.
TextTable constantsTable(const Model& fitted);

/// "phi 0:180, eta 1.55".
std::string describe(const Settings& settings);

std::string percent(double fraction);

/// What a comparison's figures are called, and how they are written.
struct Measure {
    std::string name, bias;
    std::string unit;  ///< of a distance; a fraction has none, and is shown in percent

    explicit Measure(const Comparison& comparison);
    std::string text(double value) const;
    double plotted(double value) const { return unit.empty() ? 100 * value : value; }
    std::string plottedUnit() const { return unit.empty() ? "percent" : unit; }
    std::string axisLabel() const { return name + " (" + plottedUnit() + ")"; }
};

}  // namespace kerato
