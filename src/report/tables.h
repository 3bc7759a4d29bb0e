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

}  // namespace kerato
