#include "report/study.h"

#include <algorithm>

#include "model/named.h"

namespace kerato {
namespace {

/// The roundest number within a twentieth of the range from this one.
double roundWithin(double value, const Range& range) {
    for (double step = std::pow(10, std::ceil(std::log10(range.high - range.low)));; step /= 10) {
        const double rounded = std::round(value / step) * step;
        if (std::abs(rounded - value) <= (range.high - range.low) / 20 && rounded >= range.low && rounded <= range.high)
            return rounded;
    }
}

}  // namespace

Scale Study::scale(const Setting& range, std::size_t count, Points points) const {
    Input input = comparison.inputs.input(range.name);
    if (input.spacing == Spacing::sine) input.spacing = Spacing::linear;
    const Range& span = *range.as<Range>();
    const bool isAngle = input.isAngle();
    Scale result{input.name, input.label(), span.low, span.high, input.isLogarithmicOver(span), isAngle, {}};
    const auto n = static_cast<double>(count);
    result.points = Column::tabulate(0, count, [&](double i) {
                        return input.within(span, points == Points::withEnds ? i / (n - 1) : (i + 0.5) / n);
                    }).values();
    return result;
}

Settings Study::typicalPoint() const {
    Settings point;
    for (const Setting& setting : comparison.inputs.settingsOf<Range>()) {
        const Input& input = comparison.inputs.input(setting.name);
        const Range& range = *setting.as<Range>();
        // A default is typical, unless it is the zero at which symmetry hides half of what goes wrong.
        const double fallback = input.fallback ? std::get<double>(*input.fallback) : 0;
        const bool isUsable = fallback != 0 && fallback > range.low && fallback < range.high;
        point.push_back(
            {setting.name,
             isUsable ? fallback : roundWithin(input.within(range, range.low == -range.high ? 0.75 : 0.5), range)});
    }
    return point;
}

std::string Study::describe(const Settings& point, const std::vector<std::string>& except) const {
    std::vector<std::string> parts;
    for (const Setting& setting : point)
        if (std::find(except.begin(), except.end(), setting.name) == except.end())
            parts.push_back(fmt::format("{} {:.4g}{}", setting.name, *setting.as<double>(),
                                        comparison.inputs.input(setting.name).isAngle() ? "°" : ""));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::size_t Study::affordable(std::size_t most, std::size_t samplesEach) const {
    const std::size_t channels = comparison.inputs.samples().shape().size[channelAxis];
    return std::min(most, comparison.affordableSamples() / (samplesEach * channels));
}

Figure diagramFigure(const Study& study) {
    Samples samples = study.comparison.inputs.samples();
    for (const Setting& setting : study.typicalPoint()) samples.set(setting.name, *setting.as<double>());
    const Diagram diagram = study.comparison.reference.diagram(samples);
    Section section{diagram, {}};
    for (const Polyline& line : diagram.lines)
        if (std::none_of(section.series.begin(), section.series.end(),
                         [&](const Series& s) { return s.label == line.label; }))
            section.series.push_back({line.label, static_cast<int>(section.series.size()) + 1, {}});
    return {"diagram",
            diagram.title,
            "Traced by " + study.comparison.reference.name + '.',
            1,
            {{"", diagram.yLabel, section}}};
}

Figure errorBars(const Study& study, const std::vector<ModelErrors>& errors) {
    const Measure measure(study.comparison);
    Bars misplaced;
    for (const Output& output : study.comparison.reference.outputs)
        if (std::all_of(errors.begin(), errors.end(),
                        [&](const ModelErrors& e) { return findNamed(e.outputs, output.name) != nullptr; }))
            misplaced.groups.push_back(output.name);
    const bool hasOverall = std::find(misplaced.groups.begin(), misplaced.groups.end(), errors.front().overall.name) !=
                            misplaced.groups.end();
    if (!hasOverall) misplaced.groups.emplace_back("overall");

    Bars energy = misplaced;
    for (std::size_t m = 0; m < errors.size(); ++m) {
        const Series series{study.comparison.candidates[m].model.name, static_cast<int>(m) + 1, {}};
        misplaced.series.push_back(series);
        energy.series.push_back(series);
        for (const std::string& group : misplaced.groups) {
            const Error* output = findNamed(errors[m].outputs, group);
            const Error& error = output != nullptr ? *output : errors[m].overall;
            misplaced.series.back().values.push_back(measure.plotted(error.misplacedLight));
            energy.series.back().values.push_back(measure.plotted(error.energyGain));
        }
    }
    const std::string bias = study.comparison.reference.isLight ? "energy gained" : "bias";
    return {"errors",
            "Error by output",
            measure.unit.empty() ? "Over the whole domain, each as a share of the reference's total."
                                 : "Over the whole domain.",
            2,
            {{measure.name, measure.plottedUnit(), misplaced}, {bias, measure.plottedUnit(), energy}}};
}

}  // namespace kerato
