#include "report/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "files/json.h"
#include "io/output_files.h"
#include "report/costs.h"
#include "report/diagnosis_table.h"
#include "report/page.h"
#include "report/residuals.h"
#include "report/study.h"
#include "shader/shader.h"

namespace kerato {
namespace {

namespace fs = std::filesystem;

Comparison withPublished(Comparison comparison) {
    std::vector<Candidate>& all = comparison.candidates;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto published = all[i].model.published;
        if (published &&
            std::none_of(all.begin(), all.end(), [&](const Candidate& c) { return c.model.name == published->name; }))
            all.push_back({*published, all[i].outputs});
    }
    return comparison;
}

std::string summaryOf(const Report& report) {
    Json summary{{"format", jsonFormat},
                 {"against", report.comparison.reference.name},
                 {"domain", toJson(report.comparison.inputs.settings())},
                 {"relative", report.comparison.isRelative()}};
    for (std::size_t m = 0; m < report.errors.size(); ++m) {
        Json entry{{"name", report.comparison.candidates[m].model.name}};
        entry.update(toJson(report.errors[m]));
        if (report.costs[m]) entry["cost"] = toJson(*report.costs[m]);
        if (const std::optional<Laws>& laws = report.laws[m])
            entry["laws"] = {{"reciprocal", laws->isReciprocal()},
                             {"asymmetry", laws->asymmetry},
                             {"conserves_energy", laws->conservesEnergy()},
                             {"greatest_albedo", laws->greatestAlbedo}};
        summary[m < report.namedModels ? "models" : "published"].push_back(entry);
    }
    if (report.diagnosis) summary.update(toJson(*report.diagnosis));
    return toText(summary);
}

}  // namespace

Report reportOn(Device& device, const Comparison& comparison, Plots plots, const Progress& progress) {
    Report report{plots == Plots::with ? withPublished(comparison) : comparison, comparison.candidates.size()};
    const Study study{device, report.comparison, resolveLights(device, comparison)};
    const auto stage = [&](double fraction) {
        if (progress) progress(fraction);
    };
    report.errors = measureErrors(device, report.comparison, study.grid,
                                  [&](double done) { stage(plots == Plots::with ? done / 3 : done); });
    for (const Candidate& candidate : report.comparison.candidates) {
        report.costs.push_back(shaderCost(candidate.model, comparison.inputs.settings()));
        report.laws.push_back(measureLaws(device, candidate.model, comparison.inputs));
    }
    report.method = fmt::format(
        "The {} is {}, averaged over the domain. The figures come from {} samples that no fit has seen.",
        Measure(comparison).name,
        comparison.isDistance()
            ? "from the model's point to the reference's"
            : fmt::format("the integral of |model − reference| over {}, as a share of the reference's integral",
                          isOverPlane(comparison.inputs) ? "the surface" : "the light's directions"),
        report.errors.front().samples);
    if (plots == Plots::without) return report;

    if (const std::optional<Figure> figure = costFigure(report)) report.figures.push_back(*figure);
    report.figures.push_back(errorBars(study, report.errors));
    for (const auto make : {sliceFigures, surveyFigures}) {
        for (Figure& figure : make(study)) report.figures.push_back(std::move(figure));
        stage(make == sliceFigures ? 0.5 : 0.8);
    }
    report.portrait = portraitOf(device, report.comparison);
    if (comparison.reference.diagram) report.figures.push_back(diagramFigure(study));
    return report;
}

Report reportOn(Device& device, const std::vector<Model>& models, const Request& request,
                const Measurements& measurements) {
    const Model measured{
        .name = measurements.name, .summary = {}, .inputs = {}, .outputs = {}, .isLight = models.front().isLight};
    // Each model has its own material, so of several only what was asked for is common to all.
    const Inputs inputs = resolveBeside(measurements, models.front(), request);
    Settings common = models.size() == 1 ? inputs.settings() : request.given;
    for (const Setting& column : measurements.columns) {
        std::erase_if(common, [&](const Setting& setting) { return setting.name == column.name; });
        common.push_back({column.name, Range{measurements.samples[column.name].least(),
                                             measurements.samples[column.name].greatest()}});
    }
    Report report{{{}, measured, Inputs({}, common, false)}, models.size()};
    std::vector<Series> predictions;
    for (const Model& model : models) {
        const std::vector<double> values =
            predict(device, model, measurements.with(resolveBeside(measurements, model, request)), measurements.output);
        report.comparison.candidates.push_back({model, {measurements.output}});
        report.errors.push_back(errorsAgainst(measurements, values));
        report.costs.push_back(shaderCost(model, request.given));
        report.laws.push_back(measureLaws(device, model, resolveBeside(measurements, model, request)));
        predictions.push_back({model.name, static_cast<int>(predictions.size()) + 1, values});
    }
    report.method = fmt::format(
        "The first figure is the sum of |model − measured| over {} rows, as a share of the sum of the measured values, "
        "and the "
        "percentile is of single rows' relative differences. {} rows were skipped for a missing value.",
        measurements.rows(), measurements.skipped);
    report.figures = {residualFigure(measurements, inputs, predictions)};
    return report;
}

Report writeReport(const fs::path& folder, int processes, const std::function<Report()>& make) {
    OutputFiles files;
    files.makeFolder(folder);
    std::ostream& page = files.open(folder / "index.html");
    Report report = make();
    const std::vector<Figure>& figures = report.figures;
    const std::vector<Picture> pictures = plot(figures, processes);
    page << pageOf(report, pictures);
    files.write(folder / "report.json", summaryOf(report));
    if (report.portrait && !report.portrait->png.empty()) files.write(folder / "render.png", report.portrait->png);
    for (std::size_t i = 0; i < figures.size(); ++i) {
        files.write(folder / (figures[i].name + ".png"), pictures[i].png);
        files.write(folder / (figures[i].name + ".svg"), pictures[i].svg);
        files.write(folder / (figures[i].name + ".csv"), toCsv(figures[i]));
    }
    files.commit();
    return report;
}

}  // namespace kerato
