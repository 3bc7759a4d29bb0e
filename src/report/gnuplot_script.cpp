#include "report/gnuplot_script.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "optics/angle.h"
#include "report/tics.h"

namespace kerato {
namespace {

/// The text as a gnuplot string, in which nothing is a command or a substitution.
std::string gnuplotString(std::string_view text) {
    std::string literal = "'";
    for (const char c : text) {
        const bool isControl = static_cast<unsigned char>(c) < ' ';
        literal += c == '\'' ? "''" : std::string(1, isControl ? ' ' : c);
    }
    return literal + "'";
}

/// In points, from the top left of a figure.
struct Rectangle {
    double left, top, width, height;
};

constexpr double legendRowHeight = 24, captionHeight = 38;

/// The reference is black. The models take Okabe and Ito's colors, which readers with any color vision tell apart.
std::string colorOf(int style) {
    constexpr std::array colors{"#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"};
    return fmt::format("lc rgb '{}'", style == 0 ? "#1A1A1A" : colors.at((style - 1) % colors.size()));
}

std::string lineOf(int style) {
    return fmt::format("with lines lw {} dt {} {}", style == 0 ? 2.6 : 1.7, 1 + std::max(0, style - 1) / 6,
                       colorOf(style));
}

/// Writes the data of a figure's panels, and the commands that draw them.
class Drawing {
  public:
    explicit Drawing(const Figure& figure) {
        for (const Panel& panel : figure.panels)
            for (const Series& series : seriesOf(panel))
                if (!std::holds_alternative<Markers>(panel.plot)) legend_.emplace(series.style, series.label);

        const Rectangle first = cellOf(figure.panels.front());
        width_ = std::max({first.width * static_cast<double>(figure.columns), 520.0,
                           6.0 * static_cast<double>(figure.caption.size())});
        const double cellWidth = width_ / static_cast<double>(figure.columns);
        std::vector<Rectangle> cells;
        height_ = legendRowHeight * static_cast<double>(legendRows().size());
        for (std::size_t i = 0; i < figure.panels.size(); ++i) {
            const std::size_t column = i % figure.columns;
            if (column == 0) height_ += cellOf(figure.panels[i]).height;
            const double height = cellOf(figure.panels[i - column]).height;
            cells.push_back({cellWidth * static_cast<double>(column), height_ - height, cellWidth, height});
        }

        height_ += captionHeight;

        for (std::size_t i = 0; i < figure.panels.size(); ++i) {
            const Panel& panel = figure.panels[i];
            const std::size_t below = i + figure.columns;
            hasResidualBelow_ = below < figure.panels.size() && isResidual(figure.panels[below]);
            isFirstInRow_ = i % figure.columns == 0;
            beginPanel(panel, cells[i]);
            if (i == 0) drawLegend();
            if (i == 0) drawCaption(figure);
            std::visit([&](const auto& plot) { draw(plot, panel, cells[i]); }, panel.plot);
        }
    }

    double width() const { return width_; }
    double height() const { return height_; }
    const std::string& data() const { return data_; }
    const std::string& commands() const { return commands_; }

  private:
    template <class... Arguments>
    void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        commands_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
    }

    /// Stores a table of numbers, and returns its name.
    template <class Cell>
    std::string store(std::size_t rows, std::size_t columns, Cell cell) {
        const std::string name = fmt::format("$table{}", tables_++);
        data_ += name + " << END\n";
        for (std::size_t row = 0; row < rows; ++row)
            for (std::size_t column = 0; column < columns; ++column)
                fmt::format_to(std::back_inserter(data_), "{:.6g}{}", cell(row, column),
                               column + 1 < columns ? ' ' : '\n');
        data_ += "END\n";
        return name;
    }

    static bool isResidual(const Panel& panel) {
        const auto* lines = std::get_if<Lines>(&panel.plot);
        return lines != nullptr && lines->isResidual;
    }

    static bool hasTitle(const Panel& panel) { return !panel.title.empty() && !isResidual(panel); }

    static Rectangle cellOf(const Panel& panel) {
        if (const auto* map = std::get_if<HeatMap>(&panel.plot))  // A disc stays round.
            return {0, 0, 400, map->x.low == map->y.low && map->x.high == map->y.high ? 318.0 : 300.0};
        if (std::holds_alternative<Markers>(panel.plot) || std::holds_alternative<Section>(panel.plot))
            return {0, 0, 680, 380};
        if (std::holds_alternative<Bars>(panel.plot)) return {0, 0, 480, 280};
        return {0, 0, 300, isResidual(panel) ? 150.0 : 250.0};
    }

    static double entryWidth(const std::string& label) { return 60 + 7.2 * static_cast<double>(label.size()); }

    std::vector<std::vector<int>> legendRows() const {
        std::vector<std::vector<int>> rows;
        double used = width_;
        for (const auto& [style, label] : legend_) {
            used += entryWidth(label);
            if (used > width_ - 64) {
                rows.emplace_back();
                used = entryWidth(label);
            }
            rows.back().push_back(style);
        }
        return rows;
    }

    std::string screen(double x, double y) const {
        return fmt::format("screen {:.5f}, {:.5f}", x / width_, 1 - y / height_);
    }

    void drawLegend() {
        double y = legendRowHeight * 0.65;
        for (const std::vector<int>& row : legendRows()) {
            double x = 64;
            for (const int style : row) {
                say("set arrow from {} to {} nohead lw 3 {}", screen(x, y), screen(x + 24, y), colorOf(style));
                say("set label {} at {} left noenhanced", gnuplotString(legend_.at(style)), screen(x + 31, y));
                x += entryWidth(legend_.at(style));
            }
            y += legendRowHeight;
        }
    }

    /// A picture is pasted far from its page, so it says itself what it shows.
    void drawCaption(const Figure& figure) {
        say("set label {} at {} left noenhanced font ',9' tc rgb '#404040'", gnuplotString(figure.title),
            screen(12, height_ - 26));
        say("set label {} at {} left noenhanced font ',9' tc rgb '#707070'", gnuplotString(figure.caption),
            screen(12, height_ - 11));
    }

    void beginPanel(const Panel& panel, const Rectangle& cell) {
        say("unset label; unset arrow; unset object; unset key; unset xlabel; unset ylabel; unset xzeroaxis");
        say("set border 3 back lc rgb '#707070'; set grid xtics ytics back lt 1 lw 0.6 lc rgb '#E6E6E6'");
        say("set xtics out nomirror scale 0.6 offset 0, 0.2 tc rgb '#404040' autofreq format '%g'");
        say("set ytics out nomirror scale 0.6 offset 0.5, 0 tc rgb '#404040' autofreq format '%g'");
        if (hasTitle(panel))
            say("set label {} at {} center noenhanced", gnuplotString(panel.title),
                screen(cell.left + cell.width / 2 + 12, cell.top + 16));
    }

    void setArea(const Rectangle& area) {
        say("set lmargin at screen {:.5f}; set rmargin at screen {:.5f}", area.left / width_,
            (area.left + area.width) / width_);
        say("set tmargin at screen {:.5f}; set bmargin at screen {:.5f}", 1 - area.top / height_,
            1 - (area.top + area.height) / height_);
    }

    void labelValues(const std::string& label, double x, const Rectangle& area) {
        say("set label {} at {} center rotate by 90 noenhanced", gnuplotString(label),
            screen(x, area.top + area.height / 2));
    }

    /// A logarithmic scale is drawn as its logarithm, because gnuplot cannot put an image on a logarithmic axis.
    void setScale(char axis, const Scale& scale) {
        say("set {}range [{}:{}]", axis, along(scale, scale.low), along(scale, scale.high));
        if (axis == 'x' && !hasResidualBelow_) say("set xlabel {} offset 0, 0.7", gnuplotString(scale.label));
        std::vector<std::string> tics;
        for (const double tic : ticsOf(scale))
            tics.push_back(
                fmt::format("'{}' {}", hasResidualBelow_ ? " " : fmt::format("{:.6g}", tic), along(scale, tic)));
        say("set {}tics ({})", axis, fmt::join(tics, ", "));
    }

    void setValueRange(const std::vector<Series>& series, double parts, double headroom) {
        const auto [low, high] = extentOf(series);
        const double margin = headroom * (high - low);
        say("set yrange [{}:{}]; set ytics {}", low < 0 ? low - margin : 0, high + margin,
            roundStep(high - low, parts));
    }

    void plotLines(const std::string& table, const std::vector<Series>& series, std::string_view columns,
                   const std::string& under = "") {
        std::vector<std::string> plots;
        for (std::size_t i = 0; i < series.size(); ++i)
            plots.push_back(fmt::format("{} using {} {}", table, fmt::format(fmt::runtime(columns), i + 2),
                                        lineOf(series[i].style)));
        say("plot {}{}", under, fmt::join(plots, ", "));
    }

    void beginGraph(const Scale& x, const Panel& panel, const Rectangle& cell) {
        const double top = hasTitle(panel) ? 30 : 10, bottom = hasResidualBelow_ ? 10 : 48;
        const Rectangle area{cell.left + 64, cell.top + top, cell.width - 80, cell.height - top - bottom};
        setArea(area);
        setScale('x', x);
        if (isFirstInRow_) labelValues(panel.valueLabel, cell.left + 11, area);
    }

    /// A column of x, and one for each series.
    std::string storeSeries(const Scale& x, const std::vector<Series>& series) {
        return store(x.points.size(), series.size() + 1, [&](std::size_t i, std::size_t s) {
            return s == 0 ? along(x, x.points[i]) : series[s - 1].values[i];
        });
    }

    void draw(const Lines& lines, const Panel& panel, const Rectangle& cell) {
        beginGraph(lines.x, panel, cell);
        if (lines.isResidual) say("set xzeroaxis lt 1 lw 1 lc rgb '#1A1A1A'");
        setValueRange(lines.series, lines.isResidual ? 4 : 6, 0.05);
        plotLines(storeSeries(lines.x, lines.series), lines.series, "1:{}");
    }

    void draw(const Scatter& scatter, const Panel& panel, const Rectangle& cell) {
        beginGraph(scatter.x, panel, cell);
        say("set yrange [{}:{}]; set ytics {}", -1.03 * scatter.reach, 1.03 * scatter.reach,
            roundStep(scatter.reach, 3));
        const std::string table = storeSeries(scatter.x, scatter.series);
        std::string plots;
        for (std::size_t s = 0; s < scatter.series.size(); ++s)
            plots +=
                fmt::format("{0} using 1:(abs(${1}) > {2:e} ? sgn(${1}) * {2:e} : ${1}) with points pt 7 ps 0.3 {3}, ",
                            table, s + 2, scatter.reach, colorOf(scatter.series[s].style));
        say("plot {}0 with lines lw 1 lc rgb '#1A1A1A'", plots);
    }

    /// Over 0 to 180° a lobe is drawn with its mirror image, as it lies around the fiber.
    void draw(const Polar& polar, const Panel& /*panel*/, const Rectangle& cell) {
        const double side = cell.height - 76, step = roundStep(extentOf(polar.series).second, 4);
        const double radius = step * std::ceil(extentOf(polar.series).second / step);
        const bool isMirrored = polar.angle.low == 0 && polar.angle.high == 180;
        const bool isHalf = polar.angle.low >= -90 && polar.angle.high <= 90;
        setArea({cell.left + (cell.width - side) / 2 - (isHalf ? side / 6 : -12), cell.top + 52, side, side});
        say("unset border; unset xtics; unset ytics; unset grid; set xrange [-1.02:1.02]; set yrange [-1.02:1.02]");
        // gnuplot's own circles go missing in SVG.
        std::string rings;
        for (int ring = 1; ring * step < radius * 1.001; ++ring)
            rings +=
                fmt::format("[t={1}:{2}] '+' using ({0} * cos(t)):({0} * sin(t)) with lines lw 0.6 lc rgb '#D0D0D0', ",
                            ring * step / radius, isHalf ? -pi / 2 : -pi, isHalf ? pi / 2 : pi);
        for (int degrees = isHalf ? -90 : -135; degrees <= (isHalf ? 90 : 180); degrees += 45) {
            const double x = cosDegrees(degrees), y = sinDegrees(degrees);
            say("set arrow from 0, 0 to {}, {} back nohead lw 0.6 lc rgb '#D0D0D0'", x, y);
            say("set label '{}°' at {}, {} center font ',9' tc rgb '#404040'", degrees, 1.23 * x, 1.13 * y);
        }
        say("set label 'rings {:g} apart' at {} right font ',9' tc rgb '#707070'", step,
            screen(cell.left + cell.width - 4, cell.top + cell.height - 10));

        const std::size_t count = polar.angle.points.size();
        const auto cellValue = [&](std::size_t row, std::size_t s) {
            const std::size_t i = row < count ? row : 2 * count - 1 - row;
            return s == 0 ? toRadians(row < count ? polar.angle.points[i] : -polar.angle.points[i])
                          : std::max(polar.series[s - 1].values[i], 0.0) / radius;
        };
        plotLines(store(isMirrored ? 2 * count : count, polar.series.size() + 1, cellValue), polar.series,
                  "(${0} * cos($1)):(${0} * sin($1))", "sample " + rings);
    }

    void draw(const Bars& bars, const Panel& panel, const Rectangle& cell) {
        const Rectangle area{cell.left + 64, cell.top + 30, cell.width - 80, cell.height - 60};
        setArea(area);
        labelValues(panel.valueLabel, cell.left + 18, area);
        setValueRange(bars.series, 6, 0.1);
        std::vector<std::string> tics, plots;
        for (const std::string& group : bars.groups)
            tics.push_back(fmt::format("{} {}", gnuplotString(group), tics.size()));
        say("set xrange [-0.6:{}]; set xtics noenhanced ({}); set grid noxtics", static_cast<double>(tics.size()) - 0.4,
            fmt::join(tics, ", "));
        say("set xzeroaxis lt 1 lw 1 lc rgb '#707070'");

        const std::string table = store(bars.groups.size(), bars.series.size(),
                                        [&](std::size_t i, std::size_t s) { return bars.series[s].values[i]; });
        const double width = 0.8 / static_cast<double>(bars.series.size());
        for (std::size_t s = 0; s < bars.series.size(); ++s) {
            const double offset = width * (static_cast<double>(s) + 0.5) - 0.4;
            plots.push_back(fmt::format("{} using ($0 + {}):{}:({}) with boxes fs solid noborder {}", table, offset,
                                        s + 1, 0.92 * width, colorOf(bars.series[s].style)));
            for (std::size_t i = 0; i < bars.groups.size() && bars.groups.size() * bars.series.size() <= 15; ++i) {
                const double value = bars.series[s].values[i];
                say("set label '{:.{}g}' at {}, {} center offset 0, {} font ',9' front", value,
                    std::abs(value) < 10 ? 2 : 3, static_cast<double>(i) + offset, value, value < 0 ? -0.6 : 0.6);
            }
        }
        say("plot {}", fmt::join(plots, ", "));
    }

    /// A label goes right of its point, or left if an earlier one is in the way.
    void draw(const Markers& markers, const Panel& panel, const Rectangle& cell) {
        Scale y{"", "", std::numeric_limits<double>::max(), 0, true, false, {}};
        for (const Series& series : markers.series) {
            y.points.push_back(std::max(series.values.front(), 1e-6));
            y.low = std::min(y.low, y.points.back() / 3.2);
            y.high = std::max(y.high, y.points.back() * 3.2);
        }
        beginGraph(markers.x, panel, cell);
        setScale('y', y);
        std::vector<std::string> plots;
        for (std::size_t i = 0; i < y.points.size(); ++i) {
            const double x = markers.x.points[i], height = along(y, y.points[i]);
            bool isCrowded = false;
            for (std::size_t j = 0; j < y.points.size(); ++j) {
                const double ahead = (markers.x.points[j] - x) / markers.x.high;
                isCrowded |= (ahead > 0 || (ahead == 0 && j < i)) && ahead < 0.25 &&
                             std::abs(along(y, y.points[j]) - height) < 0.1 * along(y, y.high / y.low);
            }
            const auto place = [&](double up) {
                return fmt::format("at {}, {} {} offset {}, {} noenhanced front", x, height,
                                   isCrowded ? "right" : "left", isCrowded ? -1.5 : 1.5, up);
            };
            say("set label {} {} font ',11'", gnuplotString(markers.series[i].label), place(0.45));
            say("set label {} {} font ',9' tc rgb '#606060'", gnuplotString(markers.notes[i]), place(-0.5));
            plots.push_back(fmt::format("{} using 1:2 with points pt 7 ps 1.5 {}",
                                        store(1, 2, [&](std::size_t, std::size_t c) { return c == 0 ? x : height; }),
                                        colorOf(markers.series[i].style)));
        }
        say("plot {}", fmt::join(plots, ", "));
    }

    void draw(const Section& section, const Panel& panel, const Rectangle& cell) {
        const Rectangle area{cell.left + 64, cell.top + 10, cell.width - 80, cell.height - 58};
        std::array<double, 2> low{1e300, 1e300}, high{-1e300, -1e300};
        std::vector<std::string> plots;
        for (const Polyline& line : section.diagram.lines) {
            for (const auto& point : line.points)
                for (const int axis : {0, 1})
                    std::tie(low[axis], high[axis]) =
                        std::pair(std::min(low[axis], point[axis]), std::max(high[axis], point[axis]));
            const auto series = std::find_if(section.series.begin(), section.series.end(),
                                             [&](const Series& s) { return s.label == line.label; });
            plots.push_back(fmt::format(
                "{} using 1:2 with lines lw {} {}",
                store(line.points.size(), 2, [&](std::size_t i, std::size_t c) { return line.points[i][c]; }),
                series == section.series.begin() ? 0.9 : 2.4, colorOf(series->style)));
        }
        const double perPoint = 1.06 * std::max((high[0] - low[0]) / area.width, (high[1] - low[1]) / area.height);
        const auto centered = [&](int axis, double points, const std::string& label) {
            const double middle = (low[axis] + high[axis]) / 2;
            return Scale{"", label, middle - perPoint * points / 2, middle + perPoint * points / 2, false, false, {}};
        };
        beginGraph(centered(0, area.width, section.diagram.xLabel), panel, cell);
        setScale('y', centered(1, area.height, ""));
        say("plot {}", fmt::join(plots, ", "));
    }

    void draw(const HeatMap& map, const Panel& panel, const Rectangle& cell) {
        const double top = hasTitle(panel) ? 30 : 10, peak = map.peak > 0 ? map.peak : 1;
        const Rectangle area{cell.left + 62, cell.top + top, cell.width - 160, cell.height - top - 48};
        setArea(area);
        setScale('x', map.x);
        setScale('y', map.y);
        say("set label {} at {} center rotate by 90", gnuplotString(map.y.label),
            screen(cell.left + 14, area.top + area.height / 2));
        say("unset grid; set border 15 front lc rgb '#707070'");
        // ColorBrewer's RdBu and YlGnBu.
        say("set palette defined ({})",
            map.isSigned ? "0 '#2166AC', 1 '#67A9CF', 2 '#D1E5F0', 3 '#FFFFFF', 4 '#FDDBC7', 5 '#EF8A62', 6 '#B2182B'"
                         : "0 '#FFFFD9', 1 '#C7E9B4', 2 '#7FCDBB', 3 '#41B6C4', 4 '#1D91C0', 5 '#225EA8', 6 '#081D58'");
        say("set palette maxcolors 129; set cbrange [{}:{}]", map.isSigned ? -peak : 0, peak);
        say("set cbtics {} scale 0 offset -0.5, 0 tc rgb '#404040' format '%g'", roundStep(peak, map.isSigned ? 3 : 6));
        say("set colorbox user noborder origin {} size {:.5f}, {:.5f}",
            screen(area.left + area.width + 10, area.top + area.height), 10 / width_, area.height / height_);
        labelValues(panel.valueLabel, area.left + area.width + (peak < 0.05 ? 84 : 66), area);

        const std::size_t columns = map.x.points.size(), rows = map.y.points.size();
        const auto coordinate = [](const Scale& scale, int column) {
            const double low = along(scale, scale.low),
                         step = (along(scale, scale.high) - low) / static_cast<double>(scale.points.size());
            return fmt::format("({:e} + {:e} * (${} + 0.5))", low, step, column);
        };
        const std::string table =
            store(rows, columns, [&](std::size_t y, std::size_t x) { return map.values[y * columns + x]; });
        say("plot {} matrix using {}:{}:3 with image", table, coordinate(map.x, 1), coordinate(map.y, 2));
    }

    std::map<int, std::string> legend_;
    double width_ = 0, height_ = 0;
    bool hasResidualBelow_ = false, isFirstInRow_ = false;
    int tables_ = 0;
    std::string data_, commands_;
};

}  // namespace

std::string gnuplotScript(const Figure& figure, const std::filesystem::path& folder) {
    constexpr double pixelsPerPoint = 1.5;
    const Drawing drawing(figure);
    const auto page = [&](const std::string& terminal, const char* extension) {
        return fmt::format(
            "set terminal {} enhanced background '#FFFFFF'\nset output {}\nset multiplot\n{}unset multiplot\nunset "
            "output\n",
            terminal, gnuplotString((folder / (figure.name + extension)).string()), drawing.commands());
    };
    // gnuplot's PNG text is 4/3 the size of its SVG text.
    return "reset session\nset encoding utf8\n" + drawing.data() +
           page(fmt::format("pngcairo size {:.0f}, {:.0f} font 'Inter,10' fontscale {} linewidth {}",
                            pixelsPerPoint * drawing.width(), pixelsPerPoint * drawing.height(), pixelsPerPoint * 0.93,
                            pixelsPerPoint),
                ".png") +
           page(fmt::format("svg size {:.0f}, {:.0f} font 'Inter, Helvetica, Arial, sans-serif,10' fontscale 1.24",
                            drawing.width(), drawing.height()),
                ".svg");
}

}  // namespace kerato
