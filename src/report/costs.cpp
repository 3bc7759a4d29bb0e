#include "report/costs.h"

#include <fmt/format.h>

#include "shader/source.h"

namespace kerato {
TextTable costTable(const Report& report) {
    const Measure measure(report.comparison);
    TextTable table{{"model", measure.name, "95th percentile", "operations", "arithmetic", "transcendentals",
                     "texture reads", "textures"}};
    for (std::size_t m = 0; m < report.costs.size(); ++m) {
        const std::optional<Cost>& cost = report.costs[m];
        if (!cost) continue;
        table.push_back({report.comparison.candidates[m].model.name,
                         measure.text(report.errors[m].overall.misplacedLight),
                         measure.text(report.errors[m].percentile95), std::to_string(cost->operations()),
                         std::to_string(cost->arithmetic), std::to_string(cost->transcendentals),
                         std::to_string(cost->textureReads), cost->textureBytes > 0 ? textureSizeOf(*cost) : "none"});
    }
    return table;
}

std::optional<Figure> costFigure(const Report& report) {
    const Measure measure(report.comparison);
    Markers markers{{"operations", "operations for one evaluation", 0, 1, false, false, {}}, {}, {}};
    for (std::size_t m = 0; m < report.costs.size(); ++m) {
        const std::optional<Cost>& cost = report.costs[m];
        if (!cost) continue;
        const double error = report.errors[m].overall.misplacedLight;
        markers.x.points.push_back(cost->operations());
        markers.x.high = std::max(markers.x.high, 1.35 * cost->operations());
        markers.series.push_back(
            {report.comparison.candidates[m].model.name, static_cast<int>(m) + 1, {measure.plotted(error)}});
        markers.notes.push_back(measure.text(error) + (cost->textureBytes > 0 ? ", with " + textureSizeOf(*cost) : ""));
    }
    if (markers.series.size() < 2) return {};
    return Figure{"cost",
                  "Error against cost",
                  fmt::format("Against {}. A transcendental or a division counts as four operations.",
                              report.comparison.reference.name),
                  1,
                  {{"", measure.axisLabel(), markers}}};
}

}  // namespace kerato
