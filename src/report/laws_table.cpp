#include "report/laws_table.h"

#include <fmt/format.h>

namespace kerato {

TextTable lawsTable(const Report& report) {
    TextTable table{{"model", "reciprocal", "energy", "greatest albedo"}};
    for (std::size_t m = 0; m < report.laws.size(); ++m)
        if (const std::optional<Laws>& laws = report.laws[m])
            table.push_back({report.comparison.candidates[m].model.name, laws->isReciprocal() ? "yes" : "no",
                             laws->conservesEnergy() ? "conserves" : "gains",
                             fmt::format("{:.4f}", laws->greatestAlbedo)});
    return table;
}

}  // namespace kerato
