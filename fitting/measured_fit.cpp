#include "fitting/measured_fit.h"

#include <algorithm>
#include <numeric>

#include "fitting/normal_solver.h"
#include "model/error.h"

namespace kerato {
namespace {

using Coordinates = std::vector<double>;
using Values = std::vector<double>;  ///< one for each measurement

/// Residuals as a function of the unknowns, and least squares on them under Cauchy's loss.
class Misfit {
  public:
    Misfit(Device& device, const Unknowns& unknowns, Measurements measurements, const RelativeResidual& relative,
           const FitOptions& options)
        : device_(device),
          unknowns_(unknowns),
          measurements_(std::move(measurements)),
          relative_(relative),
          options_(options),
          model_(unknowns.model),
          samples_(measurements_.with(unknowns.inputs)) {}

    const Measurements& measurements() const { return measurements_; }

    /// The values at each point. Points that differ only in inputs and scale are one job for the device.
    std::vector<Values> predictions(const std::vector<Coordinates>& points) {
        const auto isConstant = [](const Unknown& unknown) { return unknown.kind == Unknown::Kind::constant; };
        const bool movesConstants = std::any_of(unknowns_.list.begin(), unknowns_.list.end(), isConstant);
        const std::size_t together = movesConstants ? 1 : 1 + (std::size_t{1} << 18) / measurements_.rows();
        std::vector<Values> all;
        for (std::size_t first = 0; first < points.size(); first += together)
            predictTogether(std::span(points).subspan(first, std::min(together, points.size() - first)), all);
        return all;
    }

    Values predictions(const Coordinates& at) { return predictions(std::vector<Coordinates>{at}).front(); }

    std::vector<double> residualsOf(std::vector<double> values) const {
        const std::vector<double>& measured = measurements_.values.values();
        const bool isPlain = options_.objective == Objective::squares;
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = isPlain ? (values[i] - measured[i]) / relative_.height() : relative_(values[i], measured[i]);
        return values;
    }

    Values residuals(const Coordinates& at) { return residualsOf(predictions(at)); }

    /// Residuals well past `width` count for less and less. An infinite width is plain least squares.
    static double loss(double residual, double width) {
        return std::isinf(width) ? sqr(residual) : sqr(width) * std::log1p(sqr(residual / width));
    }

    static double totalLoss(const std::vector<double>& residuals, double width) {
        return std::accumulate(residuals.begin(), residuals.end(), 0.0,
                               [&](double sum, double r) { return sum + loss(r, width); });
    }

    NormalProblem problem(const Coordinates& start, double width, double costTolerance) {
        NormalProblem result{[this, width](auto at, auto sums) { accumulate(at, width, sums); },
                             start,
                             {},
                             {},
                             options_.maxIterations,
                             costTolerance};
        for (const Unknown& unknown : unknowns_.list) {
            result.free.push_back(static_cast<int>(result.bounds.size()));
            result.bounds.push_back(
                {unknown.coordinateOf(unknown.bounds.low), unknown.coordinateOf(unknown.bounds.high)});
        }
        return result;
    }

  private:
    void predictTogether(std::span<const Coordinates> points, std::vector<Values>& all) {
        constexpr int pointAxis = 1;
        std::vector<Settings> inputs;
        std::vector<double> scales;
        for (const Coordinates& at : points) {
            model_.measuredScale = unknowns_.model.measuredScale;
            inputs.push_back(unknowns_.apply(at, model_));
            scales.push_back(std::exchange(model_.measuredScale, 1));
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

    /// The derivatives by each unknown, and last the residuals. Inputs reach a model through quadratures and
    /// conversions on the host, so the derivatives are central differences.
    std::vector<Values> linearize(const Coordinates& at) {
        std::vector<Coordinates> points(2 * at.size() + 1, at);
        for (std::size_t i = 0; i < at.size(); ++i) {
            const Unknown& unknown = unknowns_.list[i];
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

    void accumulate(std::span<const double> at, double width, std::span<double> sums) {
        const std::vector<Values> columns = linearize({at.begin(), at.end()});
        for (std::size_t row = 0; row < columns.back().size(); ++row) {
            const double weight = 1 / (1 + sqr(columns.back()[row] / width));
            auto sum = sums.begin();
            for (std::size_t i = 0; i < columns.size(); ++i)
                for (std::size_t j = 0; j <= i; ++j) *sum++ += weight * columns[i][row] * columns[j][row];
        }
        sums.back() += totalLoss(columns.back(), width);
    }

    Device& device_;
    const Unknowns& unknowns_;
    Measurements measurements_;
    const RelativeResidual& relative_;
    const FitOptions& options_;
    Model model_;
    Samples samples_;
};

/// A standard deviation that outliers do not move.
double robustDeviation(std::vector<double> errors) {
    constexpr double deviationsPerMedian = 1.4826;
    for (double& error : errors) error = std::abs(error);
    return deviationsPerMedian * quantileOf(errors, 0.5);
}

/// The noise in the residuals of the bright rows. Those of dark rows are all near zero, and would hide it.
/// Floats and quadrature leave a little even in perfect data.
double noiseOf(const Misfit& misfit, const Values& predicted, const RelativeResidual& relative, std::size_t unknowns,
               bool isRobust) {
    const Values residuals = misfit.residualsOf(predicted);
    const double bright = std::min(3 * relative.floor(), quantileOf(predicted, 0.75));
    std::vector<double> errors;
    for (std::size_t i = 0; i < predicted.size(); ++i)
        if (predicted[i] >= bright) errors.push_back(residuals[i]);
    const auto count = static_cast<double>(errors.size());
    const double deviation =
        isRobust ? robustDeviation(errors)
                 : std::sqrt(std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) / count);
    return std::max(deviation * std::sqrt(count / std::max(count - static_cast<double>(unknowns), 1.0)), 1e-4);
}

/// The noise that an instrument adds whatever the light, from the darkest quarter of the rows.
double darkNoiseOf(const Values& predicted, const Values& measured) {
    const double dark = quantileOf(predicted, 0.25);
    std::vector<double> errors;
    for (std::size_t i = 0; i < predicted.size(); ++i)
        if (predicted[i] <= dark) errors.push_back(predicted[i] - measured[i]);
    return robustDeviation(errors);
}

/// Moves the scale, if it is free, to where half the values are too high. Returns the loss there.
double scoreWithBestScale(const Misfit& misfit, const Unknowns& unknowns, Coordinates& at, Values values,
                          double width) {
    if (const Unknown* scale = findNamed(unknowns.list, scaleName)) {
        const std::vector<double>& measured = misfit.measurements().values.values();
        const double bright = std::max(quantileOf(measured, 0.5), 0.0);
        std::vector<double> ratios;
        for (std::size_t i = 0; i < values.size(); ++i)
            if (measured[i] > bright && values[i] > 0) ratios.push_back(measured[i] / values[i]);
        double& coordinate = at[scale - unknowns.list.data()];
        const double old = scale->valueAt(coordinate);
        if (!ratios.empty())
            coordinate =
                scale->coordinateOf(std::clamp(old * quantileOf(ratios, 0.5), scale->bounds.low, scale->bounds.high));
        for (double& value : values) value *= scale->valueAt(coordinate) / old;
    }
    return Misfit::totalLoss(misfit.residualsOf(values), width);
}

/// Tries scattered materials, and follows the best few downhill. Constants keep their start, which is a fit already.
Coordinates search(Misfit& misfit, const Unknowns& unknowns, const Coordinates& start, double width) {
    const auto inputs = static_cast<std::size_t>(std::count_if(
        unknowns.list.begin(), unknowns.list.end(), [](const Unknown& u) { return u.kind == Unknown::Kind::input; }));
    const std::size_t tries = 64 * std::min<std::size_t>(inputs, 8);
    std::vector<Coordinates> points(tries + 1, start);
    for (std::size_t k = 0, dimension = 0; k < start.size(); ++k) {
        const Unknown& unknown = unknowns.list[k];
        if (unknown.kind != Unknown::Kind::input) continue;
        for (std::size_t i = 0; i < tries; ++i)
            points[i][k] =
                std::lerp(unknown.coordinateOf(unknown.plausible.low), unknown.coordinateOf(unknown.plausible.high),
                          scatteredFraction(i, tries, dimension, Purpose::fitting));
        ++dimension;
    }
    std::vector<std::pair<double, Coordinates>> tried;
    for (const Values& values : misfit.predictions(points)) {
        Coordinates at = points[tried.size()];
        const double score = scoreWithBestScale(misfit, unknowns, at, values, width);
        tried.emplace_back(score, at);
    }

    std::sort(tried.begin(), tried.end());
    tried.resize(std::min<std::size_t>(tried.size(), 6));
    for (auto& [score, at] : tried) {
        at = solve(misfit.problem(at, width, 1e-3)).constants;
        score = Misfit::totalLoss(misfit.residuals(at), width);
    }
    return std::min_element(tried.begin(), tried.end())->second;
}

/// The covariance knows only the bottom of the valley. One whose side levels off, as where all light is absorbed
/// already, leaves the unknown free to go that way. This makes the variance of such an unknown infinite.
void markOpenValleys(Misfit& misfit, const Unknowns& unknowns, const Coordinates& at, double width, double noise,
                     std::vector<double>& variances) {
    const double least = Misfit::totalLoss(misfit.residuals(at), width);
    for (std::size_t i = 0; i < at.size(); ++i) {
        for (const double step : {-2 * unknowns.list[i].largeStep(), 2 * unknowns.list[i].largeStep()}) {
            Coordinates moved = at;
            moved[i] += step;
            if (unknowns.list[i].within(moved[i]) != moved[i]) continue;
            if (Misfit::totalLoss(misfit.residuals(moved), width) - least < sqr(3 * noise))
                variances[i] = std::numeric_limits<double>::infinity();
        }
    }
}

std::vector<Estimate> estimatesOf(const Unknowns& unknowns, const Coordinates& at, const std::vector<double>& variances,
                                  double noise, const std::string& file) {
    std::vector<Estimate> estimates;
    std::vector<std::string> loose;
    for (std::size_t i = 0; i < at.size(); ++i) {
        const Unknown& unknown = unknowns.list[i];
        const double deviation = noise * std::sqrt(variances[i]), value = unknown.valueAt(at[i]);
        if (!(deviation < unknown.largeStep())) loose.push_back(unknown.label());
        estimates.push_back({unknown, value, deviation * (unknown.offset ? value + *unknown.offset : 1)});
    }
    if (!loose.empty())
        throw InputError("the measurements in {} cannot determine {}; fix {} with a value, or measure more directions",
                         file, fmt::join(loose, " and "), loose.size() == 1 ? "it" : "one of them");
    return estimates;
}

Model fittedModel(const Unknowns& unknowns, const Coordinates& at) {
    Model model = unknowns.model;
    const Settings free = unknowns.apply(at, model);
    model.origin = unknowns.model.catalogName();
    model.preset = unknowns.inputs.settings();
    std::erase_if(model.preset, [](const Setting& setting) { return setting.as<PerRow>() != nullptr; });
    for (const Setting& input : free) findNamed(model.preset, input.name)->value = input.value;
    return model;
}

}  // namespace

MeasuredFit fit(Device& device, const Unknowns& unknowns, const Measurements& measurements, const FitOptions& options,
                const Progress& progress) {
    // Enough to tell noise from misfit, and to hold a fifth back.
    const std::size_t count = unknowns.list.size(), channels = measurements.values.shape().size[channelAxis];
    const std::size_t fewest = std::max<std::size_t>(10, (5 * count + channels - 1) / channels);
    if (measurements.rows() < fewest)
        throw InputError("{} has too few rows to fit {} unknowns: {} are usable, and {} are needed", measurements.name,
                         count, measurements.rows(), fewest);

    RelativeResidual relative(measurements);
    const auto misfitOf = [&](const std::function<bool(std::size_t)>& keep) {
        return Misfit(device, unknowns, measurements.subset(keep), relative, options);
    };
    // Rows are picked by the golden ratio, because files are sorted by angle, and a stride could pick one angle alone.
    const auto share = [](std::size_t row) { return std::fmod(static_cast<double>(row) * std::numbers::phi, 1.0); };
    Misfit few = misfitOf([&](std::size_t row) { return share(row) * static_cast<double>(measurements.rows()) < 512; });
    Misfit all = misfitOf([](std::size_t) { return true; });

    Coordinates start;
    for (const Unknown& unknown : unknowns.list) start.push_back(unknown.coordinateOf(unknown.start));
    double width = options.isRobust ? 0.5 : std::numeric_limits<double>::infinity();
    NormalSolution solution{search(few, unknowns, start, width), 0, false, {}, {}};

    // The loss narrows to the noise that is left, at the width where it loses 5% against least squares on clean data.
    double noise = 0;
    int iterations = 0;
    for (int round = 0; round < 3; ++round) {
        if (progress) progress(0.6 + 0.1 * round);
        const Values predicted = all.predictions(solution.constants);
        // Where the two kinds of noise are equal is where residuals should turn from plain to relative.
        relative.raiseFloor(darkNoiseOf(predicted, measurements.values.values()) /
                            noiseOf(all, predicted, relative, count, true));
        noise = noiseOf(all, predicted, relative, count, options.isRobust);
        if (options.isRobust) width = 2.385 * noise;
        solution = solve(all.problem(solution.constants, width, 1e-6));
        iterations += solution.iterations;
    }
    const std::vector<double> residuals = all.residuals(solution.constants);
    noise = noiseOf(all, all.predictions(solution.constants), relative, count, options.isRobust);
    const auto outliers = static_cast<std::size_t>(
        std::count_if(residuals.begin(), residuals.end(), [&](double r) { return std::abs(r) > 4 * noise; }));
    std::vector<double> variances = unitVariances(all.problem(solution.constants, width, 0));
    markOpenValleys(all, unknowns, solution.constants, width, noise, variances);

    Misfit seen = misfitOf([&](std::size_t row) { return share(row) >= 0.2; }),
           unseen = misfitOf([&](std::size_t row) { return share(row) < 0.2; });
    const Coordinates without = solve(seen.problem(solution.constants, width, 1e-6)).constants;
    return {fittedModel(unknowns, solution.constants),
            estimatesOf(unknowns, solution.constants, variances, noise, measurements.name),
            noise,
            outliers,
            errorsAgainst(unseen.measurements(), unseen.predictions(start)),
            errorsAgainst(unseen.measurements(), unseen.predictions(without)),
            iterations,
            solution.converged};
}

}  // namespace kerato
