#include "report/report.h"

#include <algorithm>

#include "files/json.h"
#include "files/output_files.h"
#include "model/error.h"
#include "report/page.h"
#include "report/study.h"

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
        summary[m < report.namedModels ? "models" : "published"].push_back(entry);
    }
    return toText(summary);
}

Report writeInto(const fs::path& folder, Device& device, const Comparison& comparison, const Progress& progress) {
    OutputFiles files;
    std::ofstream& page = files.open(folder / "index.html");
    const auto stage = [&](double fraction) {
        if (progress) progress(fraction);
    };

    Report report{withPublished(comparison), comparison.candidates.size(), {}};
    const Study study{device, report.comparison, resolveLights(device, comparison)};
    report.errors =
        measureErrors(device, report.comparison, study.grid, [&](double fraction) { stage(0.25 * fraction); });
    std::vector<Figure> figures{errorBars(study, report.errors)};
    for (const auto make : {sliceFigures, surveyFigures})
        for (Figure& figure : make(study)) figures.push_back(std::move(figure));
    stage(0.6);
    const std::vector<Picture> pictures = plot(figures, device.hostThreads());

    page << pageOf(report, figures, pictures);
    files.write(folder / "report.json", summaryOf(report));
    for (std::size_t i = 0; i < figures.size(); ++i) {
        files.write(folder / (figures[i].name + ".png"), pictures[i].png);
        files.write(folder / (figures[i].name + ".svg"), pictures[i].svg);
        files.write(folder / (figures[i].name + ".csv"), toCsv(figures[i]));
    }
    files.commit();
    return report;
}

}  // namespace

Report writeReport(Device& device, const Comparison& comparison, const fs::path& folder, const Progress& progress) {
    if (comparison.candidates.size() > maxComparedModels)
        throw InputError("{} models are given, but the limit is {}", comparison.candidates.size(), maxComparedModels);
    std::error_code error;
    const bool isNew = fs::create_directories(folder, error);
    if (error) throw std::runtime_error(fmt::format("cannot write {}: {}", folder.string(), error.message()));
    try {
        return writeInto(folder, device, comparison, progress);
    } catch (...) {
        if (isNew) fs::remove(folder, error);
        throw;
    }
}

}  // namespace kerato
