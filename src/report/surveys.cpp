// Figures that show how the error depends on the view and the material.
#include <algorithm>

#include "fitting/case_errors.h"
#include "model/named.h"
#include "report/study.h"

namespace kerato {
namespace {

/// Each candidate's error as it is plotted, averaged over the channels and over runs of `run` cases.
std::vector<std::vector<double>> plottedErrors(const Study& study, const Sampling& sampling, std::size_t run) {
    const std::size_t cases = sampling.samples.shape().size[caseAxis];
    const Measure measure(study.comparison);
    std::vector<std::vector<double>> all;
    for (const CandidateCases& candidate : measureCases(study.device, study.comparison.headlines(), sampling)) {
        const std::vector<double> fractions = candidate.misplaced();
        std::vector<double>& means = all.emplace_back(cases / run);
        const double share = static_cast<double>(means.size()) / static_cast<double>(fractions.size());
        for (std::size_t c = 0; c < fractions.size(); ++c)
            means[c % cases / run] += measure.plotted(fractions[c]) * share;
    }
    return all;
}

/// Each value `each` times in a row, and the whole `all` times over.
Column repeated(const std::vector<double>& values, std::size_t each, std::size_t all) {
    return Column::tabulate(caseAxis, values.size() * each * all,
                            [&](double i) { return values[static_cast<std::size_t>(i) / each % values.size()]; });
}

Figure errorCurves(const Study& study, const Settings& parameters) {
    const std::size_t lights = study.grid.refined().count(), points = study.comparison.reference.isStochastic ? 12 : 24;
    const Inputs& inputs = study.comparison.inputs;
    Figure figure{"error-by-input",
                  "Error against each input",
                  parameters.size() > 1 ? "Averaged over the rest of the domain." : "",
                  std::min<std::size_t>(parameters.size(), 4),
                  {}};
    for (const Setting& parameter : parameters) {
        Settings others = parameters;
        std::erase_if(others, [&](const Setting& other) { return other.name == parameter.name; });
        const std::size_t run =
            others.empty() ? 1
                           : std::clamp<std::size_t>(
                                 study.affordable(200000 / lights, lights * points * parameters.size()), 8, 128);
        Samples scattered;
        scatter(scattered, inputs, others, run, Purpose::testing);

        Lines lines{study.scale(parameter, points, Study::Points::midpoints), {}};
        Sampling sampling = sampleLights(inputs, study.grid.refined());
        sampling.samples.set(parameter.name, repeated(lines.x.points, run, 1));
        for (const auto& [name, column] : scattered.columns())
            sampling.samples.set(name, repeated(column.values(), 1, points));
        for (const std::vector<double>& errors : plottedErrors(study, sampling, run)) {
            const std::size_t m = lines.series.size();
            lines.series.push_back({study.comparison.candidates[m].model.name, static_cast<int>(m) + 1, errors});
        }
        figure.panels.push_back({"", Measure(study.comparison).axisLabel(), lines});
    }
    return figure;
}

std::vector<Figure> errorMaps(const Study& study, const Settings& parameters) {
    constexpr std::size_t mostPairs = 6;
    const std::size_t pairs = std::min(mostPairs, parameters.size() * (parameters.size() - 1) / 2);
    const auto side = std::max<std::size_t>(
        6, std::lround(std::sqrt(study.affordable(std::size_t{24} * 24, pairs * study.grid.refined().count()))));
    const Settings typical = study.typicalPoint();
    Settings fixed = typical;
    std::erase_if(fixed, [&](const Setting& setting) { return findNamed(parameters, setting.name) == nullptr; });
    const std::string caption =
        parameters.size() > 2 ? "Inputs that a panel does not vary are at " + study.describe(fixed) + "." : "";

    std::vector<Figure> figures;
    for (const Candidate& candidate : study.comparison.candidates)
        figures.push_back({fmt::format("error-map-{}", figures.size() + 1),
                           "Error of " + candidate.model.name + " over pairs of inputs",
                           caption,
                           0,
                           {}});

    double peak = 0;
    for (std::size_t j = 1; j < parameters.size(); ++j) {
        for (std::size_t i = 0; i < j && figures.front().panels.size() < mostPairs; ++i) {
            const Scale x = study.scale(parameters[i], side, Study::Points::midpoints),
                        y = study.scale(parameters[j], side, Study::Points::midpoints);
            Sampling sampling = sampleLights(study.comparison.inputs, study.grid.refined());
            for (const Setting& setting : fixed) sampling.samples.set(setting.name, *setting.as<double>());
            sampling.samples.set(x.name, repeated(x.points, 1, side));
            sampling.samples.set(y.name, repeated(y.points, side, 1));
            auto figure = figures.begin();
            for (const std::vector<double>& errors : plottedErrors(study, sampling, 1)) {
                peak = std::max(peak, *std::max_element(errors.begin(), errors.end()));
                (figure++)->panels.push_back(
                    {"", Measure(study.comparison).axisLabel(), HeatMap{x, y, errors, false, 0}});
            }
        }
    }
    for (Figure& figure : figures) {
        figure.columns = std::min<std::size_t>(figure.panels.size(), 3);
        for (Panel& panel : figure.panels) std::get<HeatMap>(panel.plot).peak = peak;
    }
    return figures;
}

}  // namespace

std::vector<Figure> surveyFigures(const Study& study) {
    const Settings parameters = rangesOf(study.comparison.inputs, Role::parameter);
    if (parameters.empty()) return {};
    std::vector<Figure> figures{errorCurves(study, parameters)};
    if (parameters.size() > 1)
        for (Figure& figure : errorMaps(study, parameters)) figures.push_back(std::move(figure));
    return figures;
}

}  // namespace kerato
