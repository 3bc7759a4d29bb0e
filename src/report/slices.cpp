// Figures that show the models themselves, along one or two inputs.
#include <algorithm>

#include "model/named.h"
#include "report/study.h"

namespace kerato {
namespace {

bool has(const Candidate& candidate, const std::string& output) {
    return std::find(candidate.outputs.begin(), candidate.outputs.end(), output) != candidate.outputs.end();
}

double peakOf(const std::vector<double>& values) {
    return std::abs(
        *std::max_element(values.begin(), values.end(), [](double a, double b) { return std::abs(a) < std::abs(b); }));
}

class Slicer {
  public:
    explicit Slicer(const Study& study) : study_(study), comparison_(study.comparison), typical_(study.typicalPoint()) {
        for (const int axis : {azimuthAxis, elevationAxis})
            for (const Setting& range : rangesAlong(comparison_.inputs, axis)) along_.push_back(range);
        lights_ = along_.size();
        // Angles make the best curves, so they come first among the parameters.
        for (const bool isAngle : {true, false})
            for (const Setting& range : rangesOf(comparison_.inputs, Role::parameter))
                if (comparison_.inputs.input(range.name).isAngle() == isAngle) along_.push_back(range);
        along_.resize(std::min<std::size_t>(along_.size(), 2));
    }

    std::vector<Figure> figures() const {
        std::vector<Figure> all;
        const std::vector<std::string> outputs = outputsToShow();
        for (std::size_t i = 0; i < along_.size(); ++i) {
            const Figure curves = curvesAlong(i, outputs);
            all.push_back(curves);
            if (i < lights_ && comparison_.reference.isLight && comparison_.inputs.input(along_[i].name).isAngle())
                all.push_back(polarOf(curves, along_[i]));
        }
        if (along_.size() == 2 && isOverPlane(comparison_.inputs) && comparison_.reference.isLight)
            all.push_back(valueMaps());
        if (along_.size() == 2) all.push_back(differenceMaps());
        return all;
    }

  private:
    /// One output over the scales, at a point of the other inputs. With RGB it is the mean of the channels.
    std::vector<double> valuesOf(const Model& model, const std::string& output, const Settings& point,
                                 const std::vector<Scale>& scales) const {
        Samples samples = comparison_.inputs.samples();
        for (const Setting& setting : point) samples.set(setting.name, *setting.as<double>());
        for (int axis = 0; axis < std::ssize(scales); ++axis)
            samples.set(scales[axis].name, Column::along(axis, scales[axis].points));
        Job job(study_.device, Precision::single);
        const Field all = evaluate(model, job, samples, {model.outputIndex(output)}).front();
        const std::span<const float> values =
            job.read<float>(Counted(comparison_.reference, job, samples).only(job, all));
        const double channels = samples.shape().size[channelAxis];
        std::vector<double> means(samples.shape().with(channelAxis, 1).count());
        for (std::size_t i = 0; i < values.size(); ++i) means[i % means.size()] += values[i] / channels;
        return means;
    }

    /// A path tracer gets a quarter as many.
    std::size_t pointsAcross(std::size_t count) const {
        return comparison_.reference.isStochastic ? (count + 3) / 4 : count;
    }

    std::vector<Scale> plane(std::size_t count, Study::Points points) const {
        std::vector<Scale> scales;
        for (const Setting& range : along_) scales.push_back(study_.scale(range, count, points));
        return scales;
    }

    /// A lobe that every model leaves out has its error in the tables, and nothing to draw.
    std::vector<std::string> outputsToShow() const {
        const std::vector<Scale> scales = plane(pointsAcross(72), Study::Points::midpoints);
        std::vector<std::string> shared, drawn;
        for (const Output& output : comparison_.reference.outputs) {
            const auto isShared = [&](const Candidate& candidate) { return has(candidate, output.name); };
            const auto isDrawn = [&](const Candidate& candidate) {
                return isShared(candidate) && peakOf(valuesOf(candidate.model, output.name, typical_, scales)) > 0;
            };
            if (std::any_of(comparison_.candidates.begin(), comparison_.candidates.end(), isShared))
                shared.push_back(output.name);
            if (std::any_of(comparison_.candidates.begin(), comparison_.candidates.end(), isDrawn))
                drawn.push_back(output.name);
        }
        return drawn.empty() ? shared : drawn;
    }

    bool passesThroughPeak() const { return lights_ == 2 && comparison_.reference.isLight; }

    /// The typical point, with the light moved to where the reference's output peaks.
    Settings throughPeak(const std::string& output) const {
        if (!passesThroughPeak()) return typical_;
        const std::vector<Scale> scales = plane(pointsAcross(181), Study::Points::withEnds);
        const std::vector<double> exact = valuesOf(comparison_.reference, output, typical_, scales);
        const std::size_t peak = std::max_element(exact.begin(), exact.end()) - exact.begin(),
                          width = scales[0].points.size();
        Settings point = typical_;
        findNamed(point, scales[0].name)->value = scales[0].points[peak % width];
        findNamed(point, scales[1].name)->value = scales[1].points[peak / width];
        return point;
    }

    std::vector<double> differenceOf(std::vector<double> values, const std::vector<double>& exact) const {
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] =
                (values[i] - exact[i]) / (comparison_.isRelative() ? std::max(std::abs(exact[i]), blackLevel) : 1);
        return values;
    }

    std::string differenceLabel() const { return comparison_.isRelative() ? "relative difference" : "difference"; }

    std::string where(const std::vector<std::string>& except) const {
        const std::string point = study_.describe(typical_, except);
        return (point.empty() ? "" : "At " + point + ". ") +
               (comparison_.inputs.samples().isRgb() ? "Mean of R, G and B. " : "");
    }

    std::string uncounted() const {
        return comparison_.reference.counts ? "Points that do not count are at zero. " : "";
    }

    Figure curvesAlong(std::size_t which, const std::vector<std::string>& outputs) const {
        const Scale x = study_.scale(along_[which], pointsAcross(361), Study::Points::withEnds);
        const std::string caption = passesThroughPeak()
                                        ? where(namesOf(along_)) + "Each slice passes through the reference's peak."
                                        : where({x.name}) + uncounted();
        Figure figure{"curves-" + x.name, "Over " + x.name + ", with residuals", caption, outputs.size(), {}};
        std::vector<Panel> residuals;
        for (const std::string& output : outputs) {
            const Settings point = throughPeak(output);
            const std::vector<double> exact = valuesOf(comparison_.reference, output, point, {x});
            Lines curves{x, {{comparison_.reference.name, 0, exact}}}, differences{x, {}, true};
            for (int m = 0; m < std::ssize(comparison_.candidates); ++m) {
                const Candidate& candidate = comparison_.candidates[m];
                if (!has(candidate, output)) continue;
                curves.series.push_back({candidate.model.name, m + 1, valuesOf(candidate.model, output, point, {x})});
                differences.series.push_back(
                    {candidate.model.name, m + 1, differenceOf(curves.series.back().values, exact)});
            }
            const std::string title =
                passesThroughPeak() ? output + " at " + study_.describe({*findNamed(point, along_[1 - which].name)})
                                    : output;
            figure.panels.push_back({title, "value", curves});
            residuals.push_back({title, differenceLabel(), differences});
        }
        figure.panels.insert(figure.panels.end(), residuals.begin(), residuals.end());
        return figure;
    }

    static Figure polarOf(const Figure& curves, const Setting& range) {
        Figure figure{"polar-" + range.name, "Lobes over " + range.name, curves.caption, curves.columns, {}};
        for (std::size_t i = 0; i < curves.columns; ++i) {
            const auto& lines = std::get<Lines>(curves.panels[i].plot);
            figure.panels.push_back({curves.panels[i].title, "value", Polar{lines.x, lines.series}});
        }
        return figure;
    }

    /// Light on a surface is a picture in itself.
    Figure valueMaps() const {
        const std::vector<Scale> scales = plane(pointsAcross(128), Study::Points::midpoints);
        const std::string output = comparison_.candidates.front().headlineOutputs().front();
        Figure figure{"values",
                      "Over the surface",
                      where(namesOf(along_)),
                      std::min<std::size_t>(comparison_.candidates.size() + 1, 3),
                      {}};
        const double peak = peakOf(valuesOf(comparison_.reference, output, typical_, scales));
        const auto add = [&](const Model& model) {
            figure.panels.push_back(
                {model.name, output,
                 HeatMap{scales[0], scales[1], valuesOf(model, output, typical_, scales), false, peak}});
        };
        add(comparison_.reference);
        for (const Candidate& candidate : comparison_.candidates)
            if (has(candidate, output)) add(candidate.model);
        return figure;
    }

    /// Models differ here by orders of magnitude, so each has its own scale.
    Figure distanceMaps() const {
        const std::vector<Scale> scales = plane(96, Study::Points::midpoints);
        Figure figure{"difference",
                      "How far each lands from the true point",
                      where(namesOf(along_)) + uncounted(),
                      std::min<std::size_t>(comparison_.candidates.size(), 3),
                      {}};
        for (const Candidate& candidate : comparison_.candidates) {
            const auto off = [&](const std::string& output) {
                return differenceOf(valuesOf(candidate.model, output, typical_, scales),
                                    valuesOf(comparison_.reference, output, typical_, scales));
            };
            std::vector<double> distances = off(candidate.outputs[0]);
            std::transform(distances.begin(), distances.end(), off(candidate.outputs[1]).begin(), distances.begin(),
                           [](double x, double y) { return std::hypot(x, y); });
            figure.panels.push_back({candidate.model.name,
                                     fmt::format("distance ({})", comparison_.reference.position.unit),
                                     HeatMap{scales[0], scales[1], distances, false, peakOf(distances)}});
        }
        return figure;
    }

    Figure differenceMaps() const {
        if (comparison_.isDistance()) return distanceMaps();
        const std::vector<Scale> scales = plane(pointsAcross(72), Study::Points::midpoints);
        Figure figure{"difference",
                      "Where the difference lies",
                      where(namesOf(along_)) + "Red is too much, and blue too little.",
                      0,
                      {}};
        double peak = 0;
        for (const Candidate& candidate : comparison_.candidates) {
            for (const std::string& output : candidate.headlineOutputs()) {
                const std::vector<double> difference =
                    differenceOf(valuesOf(candidate.model, output, typical_, scales),
                                 valuesOf(comparison_.reference, output, typical_, scales));
                peak = std::max(peak, peakOf(difference));
                figure.panels.push_back({candidate.model.name + ": " + output, differenceLabel(),
                                         HeatMap{scales[0], scales[1], difference, true, peakOf(difference)}});
            }
        }
        // Models are judged on one scale. Lobes differ too much in size to share one.
        if (figure.panels.size() == comparison_.candidates.size())
            for (Panel& panel : figure.panels) std::get<HeatMap>(panel.plot).peak = peak;
        figure.columns = figure.panels.size() == 4 ? 2 : std::min<std::size_t>(figure.panels.size(), 3);
        return figure;
    }

    const Study& study_;
    const Comparison& comparison_;
    Settings typical_;
    Settings along_;      ///< the one or two inputs that slices run along
    std::size_t lights_;  ///< how many of them are angles of the light
};

}  // namespace

std::vector<Figure> sliceFigures(const Study& study) {
    return Slicer(study).figures();
}

}  // namespace kerato
