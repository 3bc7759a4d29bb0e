#include "report/figure.h"

#include <fmt/format.h>

namespace kerato {
namespace {

class CsvRows {
  public:
    CsvRows(std::string& csv, const Panel& panel)
        : csv_(csv), start_(csvText(panel.title) + ',' + csvText(panel.valueLabel)) {}

    void operator()(const Lines& lines) const { add(lines.x, lines.series); }
    void operator()(const Polar& polar) const { add(polar.angle, polar.series); }

    void operator()(const Scatter& scatter) const { add(scatter.x, scatter.series); }

    void operator()(const Bars& bars) const {
        for (const Series& series : bars.series)
            for (std::size_t i = 0; i < series.values.size(); ++i)
                fmt::format_to(std::back_inserter(csv_), "{},{},output,{},,,{:.7g}\n", start_, csvText(series.label),
                               csvText(bars.groups[i]), series.values[i]);
    }

    void operator()(const Markers& markers) const {
        for (std::size_t i = 0; i < markers.series.size(); ++i) {
            Scale one = markers.x;
            one.points = {markers.x.points[i]};
            add(one, {markers.series[i]});
        }
    }

    void operator()(const Section& section) const {
        for (const Polyline& line : section.diagram.lines)
            for (const auto& [x, y] : line.points)
                fmt::format_to(std::back_inserter(csv_), "{},{},{},{:.7g},,,{:.7g}\n", start_, csvText(line.label),
                               csvText(section.diagram.xLabel), x, y);
    }

    void operator()(const HeatMap& map) const {
        const std::size_t width = map.x.points.size();
        for (std::size_t i = 0; i < map.values.size(); ++i)
            fmt::format_to(std::back_inserter(csv_), "{},,{},{:.7g},{},{:.7g},{:.7g}\n", start_, map.x.name,
                           map.x.points[i % width], map.y.name, map.y.points[i / width], map.values[i]);
    }

  private:
    void add(const Scale& x, const std::vector<Series>& all) const {
        for (const Series& series : all)
            for (std::size_t i = 0; i < series.values.size(); ++i)
                fmt::format_to(std::back_inserter(csv_), "{},{},{},{:.7g},,,{:.7g}\n", start_, csvText(series.label),
                               x.name, x.points[i], series.values[i]);
    }

    std::string& csv_;
    std::string start_;
};

}  // namespace

const std::vector<Series>& seriesOf(const Panel& panel) {
    static const std::vector<Series> none;
    return std::visit(
        [](const auto& plot) -> const std::vector<Series>& {
            if constexpr (requires { plot.series; })
                return plot.series;
            else
                return none;
        },
        panel.plot);
}

std::string toCsv(const Figure& figure) {
    std::string csv = "panel,quantity,model,x_input,x,y_input,y,value\n";
    for (const Panel& panel : figure.panels) std::visit(CsvRows(csv, panel), panel.plot);
    return csv;
}

std::string csvText(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : text) cell += c == '"' ? "\"\"" : std::string(1, c);
    return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace kerato
