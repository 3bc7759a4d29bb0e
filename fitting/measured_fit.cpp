#include "fitting/measured_fit.h"

#include <algorithm>
#include <numeric>

#include "fitting/misfit.h"
#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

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

/// Tries scattered materials, and follows the start and the best few downhill. Constants keep their start, which is a
/// fit already.
Coordinates search(Misfit& misfit, const Unknowns& unknowns, double width) {
    constexpr std::size_t followed = 16;
    const Coordinates start = unknowns.start();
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

    tried.back().first = -1;  // The start sorts first, whatever its score.
    std::sort(tried.begin(), tried.end());
    tried.resize(std::min(tried.size(), followed));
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
    if (loose.empty()) return estimates;

    std::string assumed;
    for (const Setting& setting : unknowns.inputs.settingsOf<double>())
        if (unknowns.inputs.input(setting.name).isGeometry)
            assumed += fmt::format(" (they are taken to be at {} {})", setting.name, toString(setting.value));
    throw InputError("the measurements in {} cannot determine {}; fix {} with a value, or measure where it matters{}",
                     file, fmt::join(loose, " and "), loose.size() == 1 ? "it" : "one of them", assumed);
}

/// The search runs on about this many rows, under a loss that is wide enough for a poor start.
constexpr double searchRows = 512, searchWidth = 0.5;

/// A material can be bent a long way to make up for a wrong unit. That is refused if a scale explains the data far
/// better.
void refuseMissingScale(Device& device, const Unknowns& unknowns, Misfit& few, const Coordinates& best,
                        const RelativeResidual& relative, const FitOptions& options) {
    if (findNamed(unknowns.list, scaleName) != nullptr) return;
    const double noise = noiseOf(few, few.predictions(best), relative, best.size(), true);
    if (noise < 0.1) return;
    const Unknowns scaled = unknowns.withScale();
    Misfit misfit(device, scaled, few.measurements(), relative, options);
    const Coordinates at = search(misfit, scaled, searchWidth);
    if (noiseOf(misfit, misfit.predictions(at), relative, at.size(), true) < noise / 2)
        throw InputError("{} fits far better as {:.3g} times the model; add scale to --free", few.measurements().name,
                         scaled.scaleAt(at));
}

Model fittedModel(const Unknowns& unknowns, const Coordinates& at) {
    Model model = unknowns.model;
    const Settings free = unknowns.apply(at, model);
    model.measuredScale = unknowns.scaleAt(at);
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
    const auto share = [](std::size_t row) { return goldenFraction(static_cast<double>(row)); };
    Misfit few =
        misfitOf([&](std::size_t row) { return share(row) * static_cast<double>(measurements.rows()) < searchRows; });
    Misfit all = misfitOf([](std::size_t) { return true; });

    const bool isRobust = options.isRobust && options.objective != Objective::squares;
    double width = isRobust ? searchWidth : std::numeric_limits<double>::infinity();
    NormalSolution solution{search(few, unknowns, width), 0, false, {}, {}};
    refuseMissingScale(device, unknowns, few, solution.constants, relative, options);

    // The loss narrows to the noise that is left, at the width where it loses 5% against least squares on clean data.
    double noise = 0;
    int iterations = 0;
    for (int round = 0; round < 3; ++round) {
        if (progress) progress(0.6 + 0.1 * round);
        const Values predicted = all.predictions(solution.constants);
        // Where the two kinds of noise are equal is where residuals should turn from plain to relative.
        relative.raiseFloor(darkNoiseOf(predicted, measurements.values.values()) /
                            noiseOf(all, predicted, relative, count, true));
        noise = noiseOf(all, predicted, relative, count, isRobust);
        if (isRobust) width = 2.385 * noise;
        solution = solve(all.problem(solution.constants, width, 1e-6));
        iterations += solution.iterations;
    }
    const Values fitted = all.predictions(solution.constants), residuals = all.residualsOf(fitted);
    noise = noiseOf(all, fitted, relative, count, isRobust);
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
            errorsAgainst(unseen.measurements(), unseen.predictions(unknowns.start())),
            errorsAgainst(unseen.measurements(), unseen.predictions(without)),
            iterations,
            solution.converged};
}

double fittingSeconds(const Unknowns& unknowns, const Measurements& measurements) {
    const Samples samples = measurements.with(unknowns.inputs);
    const double evaluations = 50 * static_cast<double>(unknowns.list.size() * samples.shape().count());
    return 1e-9 * evaluations * unknowns.model.nanosecondsPerSample(samples);
}

}  // namespace kerato
