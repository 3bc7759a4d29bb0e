// What a plot shows, apart from how it is drawn.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "model/diagram.h"

namespace kerato {

struct Scale {
    std::string name;   ///< the input
    std::string label;  ///< in gnuplot's markup, and never a user's text
    double low, high;
    bool isLogarithmic, isAngle;
    std::vector<double> points;
};

struct Series {
    std::string label;
    int style;  ///< 0 for the reference, and from 1 for the models
    std::vector<double> values;
};

struct Lines {
    Scale x;
    std::vector<Series> series;
    bool isResidual = false;  ///< a short panel about zero, under the one that it belongs to
};

struct Polar {
    Scale angle;
    std::vector<Series> series;
};

/// Points about zero. Any past `reach` are drawn at it.
struct Scatter {
    Scale x;
    std::vector<Series> series;
    double reach;
};

struct Bars {
    std::vector<std::string> groups;
    std::vector<Series> series;
};

/// One labelled point for each series: its first value, over x.points, on a logarithmic scale.
struct Markers {
    Scale x;
    std::vector<Series> series;
    std::vector<std::string> notes;  ///< under each label
};

struct Section {
    Diagram diagram;
    std::vector<Series> series;  ///< the style of each label, with no values
};

struct HeatMap {
    Scale x, y;
    std::vector<double> values;  ///< x varies fastest
    bool isSigned;
    double peak;  ///< the end of the color scale, which several maps may share
};

struct Panel {
    std::string title;       ///< plain text
    std::string valueLabel;  ///< plain text
    std::variant<Lines, Polar, Scatter, Bars, Markers, Section, HeatMap> plot;
};

struct Figure {
    std::string name;  ///< of its files
    std::string title, caption;
    std::size_t columns;
    std::vector<Panel> panels;  ///< row by row
};

/// The series of a panel. A heat map has none.
const std::vector<Series>& seriesOf(const Panel& panel);

/// The figure's numbers, a row for each point.
std::string toCsv(const Figure& figure);

/// The text as one cell, quoted where it must be, and marked as text where a spreadsheet would run it as a formula.
std::string csvText(std::string_view text);

}  // namespace kerato
