// A diagnosis, for a terminal, a page and report.json.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "report/tables.h"
#include "texture/diagnosis.h"

namespace kerato {

TextTable texelTable(const Diagnosis& diagnosis);

/// A sentence for each mistake, and one on what is left.
std::vector<std::string> verdictOf(const Diagnosis& diagnosis);

nlohmann::ordered_json toJson(const Diagnosis& diagnosis);

}  // namespace kerato
