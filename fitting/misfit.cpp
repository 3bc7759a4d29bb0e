#include "fitting/misfit.h"

#include <algorithm>
#include <numeric>

namespace kerato {

Misfit::Misfit(Device& device, const Unknowns& unknowns, Measurements measurements, const RelativeResidual& relative,
               const FitOptions& options)
    : device_(device),
      unknowns_(unknowns),
      measurements_(std::move(measurements)),
      relative_(relative),
      options_(options),
      model_(unknowns.model),
      samples_(measurements_.with(unknowns.inputs)) {
    model_.measuredScale = 1;  // Each point has its own.
}

std::vector<Values> Misfit::predictions(const std::vector<Coordinates>& points) {
    const auto isConstant = [](const Unknown& unknown) { return unknown.kind == Unknown::Kind::constant; };
    const bool movesConstants = std::any_of(unknowns_.list.begin(), unknowns_.list.end(), isConstant);
    const std::size_t together = movesConstants ? 1 : 1 + (std::size_t{1} << 18) / measurements_.rows();
    std::vector<Values> all;
    for (std::size_t first = 0; first < points.size(); first += together)
        predictTogether(std::span(points).subspan(first, std::min(together, points.size() - first)), all);
    return all;
}

Values Misfit::residualsOf(Values values) const {
    const std::vector<double>& measured = measurements_.values.values();
    const bool isPlain = options_.objective == Objective::squares;
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = isPlain ? (values[i] - measured[i]) / relative_.height() : relative_(values[i], measured[i]);
    return values;
}

double Misfit::totalLoss(const Values& residuals, double width) {
    return std::accumulate(residuals.begin(), residuals.end(), 0.0, [&](double sum, double r) {
        return sum + (std::isinf(width) ? sqr(r) : sqr(width) * std::log1p(sqr(r / width)));
    });
}

NormalProblem Misfit::problem(const Coordinates& start, double width, double costTolerance) {
    NormalProblem result{[this, width](auto at, auto sums) { accumulate(at, width, sums); },
                         start,
                         {},
                         {},
                         options_.maxIterations,
                         costTolerance};
    for (const Unknown& unknown : unknowns_.list) {
        result.free.push_back(static_cast<int>(result.bounds.size()));
        result.bounds.push_back({unknown.coordinateOf(unknown.bounds.low), unknown.coordinateOf(unknown.bounds.high)});
    }
    return result;
}

void Misfit::predictTogether(std::span<const Coordinates> points, std::vector<Values>& all) {
    constexpr int pointAxis = 1;
    std::vector<Settings> inputs;
    std::vector<double> scales;
    for (const Coordinates& at : points) {
        inputs.push_back(unknowns_.apply(at, model_));
        scales.push_back(unknowns_.scaleAt(at));
    }
    Samples samples = samples_;
    samples.include(Shape::along(pointAxis, points.size()));
    for (std::size_t i = 0; i < inputs.front().size(); ++i) {
        const bool isRgb = inputs.front()[i].as<Rgb>() != nullptr;
        std::vector<double> values;
        for (int channel = 0; channel < (isRgb ? 3 : 1); ++channel)
            for (const Settings& point : inputs)
                values.push_back(isRgb ? (*point[i].as<Rgb>())[channel] : *point[i].as<double>());
        samples.set(inputs.front()[i].name,
                    {Shape::along(pointAxis, points.size()).with(channelAxis, isRgb ? 3 : 1), values});
    }

    const Values values = predict(device_, model_, samples, measurements_.output);
    const std::size_t rows = measurements_.rows(), first = all.size();
    all.resize(first + points.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        all[first + i / rows % points.size()].push_back(scales[i / rows % points.size()] * values[i]);
}

/// The derivatives by each unknown, and last the residuals. Inputs reach a model through quadratures and conversions on
/// the host, so the derivatives are central differences, over a step that is well above the rounding of floats.
std::vector<Values> Misfit::linearize(const Coordinates& at) {
    std::vector<Coordinates> points(2 * at.size() + 1, at);
    for (std::size_t i = 0; i < at.size(); ++i) {
        const Unknown& unknown = unknowns_.list[i];
        // A constant's bounds may be far wider than its values.
        const double reach = unknown.kind == Unknown::Kind::constant
                                 ? std::min(unknown.largeStep(), std::abs(at[i]) + 0.01)
                                 : unknown.largeStep();
        points[2 * i][i] = unknown.within(at[i] + reach / 200);
        points[2 * i + 1][i] = unknown.within(at[i] - reach / 200);
    }
    const std::vector<Values> values = predictions(points);
    std::vector<Values> columns;
    for (std::size_t i = 0; i < at.size(); ++i) {
        Values& slopes = columns.emplace_back(residualsOf(values[2 * i]));
        const Values below = residualsOf(values[2 * i + 1]);
        for (std::size_t row = 0; row < slopes.size(); ++row)
            slopes[row] = (slopes[row] - below[row]) / (points[2 * i][i] - points[2 * i + 1][i]);
    }
    columns.push_back(residualsOf(values.back()));
    return columns;
}

void Misfit::accumulate(std::span<const double> at, double width, std::span<double> sums) {
    const std::vector<Values> columns = linearize({at.begin(), at.end()});
    for (std::size_t row = 0; row < columns.back().size(); ++row) {
        const double weight = 1 / (1 + sqr(columns.back()[row] / width));
        auto sum = sums.begin();
        for (std::size_t i = 0; i < columns.size(); ++i)
            for (std::size_t j = 0; j <= i; ++j) *sum++ += weight * columns[i][row] * columns[j][row];
    }
    sums.back() += totalLoss(columns.back(), width);
}

}  // namespace kerato
