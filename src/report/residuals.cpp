#include "report/residuals.h"

#include <algorithm>

namespace kerato {

Figure residualFigure(const Measurements& measurements, const Inputs& inputs, std::vector<Series> predictions) {
    constexpr std::size_t mostPoints = 3000;
    const std::vector<double>& measured = measurements.values.values();
    const RelativeResidual residual(measurements);
    std::vector<std::uint32_t> shown;
    for (std::uint32_t i = 0; i < measured.size(); ++i)
        if (goldenFraction(i) * static_cast<double>(measured.size()) < mostPoints) shown.push_back(i);
    const auto ofShown = [&](auto value) {
        std::vector<double> values(shown.size());
        std::transform(shown.begin(), shown.end(), values.begin(), value);
        return values;
    };

    double reach = 1e-3;
    for (Series& series : predictions) {
        series.values = ofShown([&](std::uint32_t i) { return 100 * residual(series.values[i], measured[i]); });
        reach = std::max({reach, 3 * quantileOf(series.values, 0.9), -3 * quantileOf(series.values, 0.1)});
    }
    const auto panel = [&](Scale x) {
        std::tie(x.low, x.high) = std::pair{*std::min_element(x.points.begin(), x.points.end()),
                                            *std::max_element(x.points.begin(), x.points.end())};
        if (x.isLogarithmic && x.low == x.high) std::tie(x.low, x.high) = std::pair{x.low / 2, x.high * 2};
        return Panel{"", "model over measured (percent)", Scatter{x, predictions, reach}};
    };

    Figure figure{"residuals",
                  "Residuals against " + measurements.name,
                  "In logarithmic percent. Outliers are drawn at the edge.",
                  0,
                  {}};
    for (const Setting& column : measurements.columns) {
        const Input& input = inputs.input(column.name);
        const Column& values = measurements.samples[column.name];

        figure.panels.push_back(
            panel({input.name, input.label(), 0, 0, false, input.isAngle(),
                   ofShown([&](std::uint32_t i) { return values.at(measurements.values.shape().position(i)); })}));
    }
    figure.panels.push_back(panel({"measured", "measured value", 0, 0, true, false, ofShown([&](std::uint32_t i) {
                                       return std::max(measured[i], 1e-4 * residual.height());
                                   })}));
    std::erase_if(figure.panels,
                  [](const Panel& p) { return std::get<Scatter>(p.plot).x.low == std::get<Scatter>(p.plot).x.high; });
    figure.columns = std::min<std::size_t>(figure.panels.size(), 4);
    return figure;
}

}  // namespace kerato
