#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "files/measurements_file.h"
#include "model/error.h"
#include "report/costs.h"
#include "report/laws_table.h"
#include "report/tables.h"

namespace kerato::cli {

namespace {

Report deliver(const CompareArguments& arguments, const std::function<Report()>& make) {
    return arguments.folder ? writeReport(*arguments.folder, arguments.device.threads, make) : make();
}

/// Nothing means the model that it stands in for. An exact BRDF stands in for none, but has its laws to report.
std::optional<Model> referenceFor(const Model& first, const CompareArguments& arguments) {
    if (arguments.against) return loadModel(*arguments.against);
    return !first.against && isBrdf(first) ? std::optional(first) : std::nullopt;
}

Report againstModel(const std::vector<Model>& models, const CompareArguments& arguments) {
    const Comparison comparison = loadComparison(models, referenceFor(models.front(), arguments), arguments);
    const auto device = makeDevice(arguments.device, measuringSeconds(comparison));
    ProgressBar bar("comparing");
    return deliver(arguments,
                   [&] { return reportOn(*device, comparison, arguments.folder ? Plots::with : Plots::without, bar); });
}

Report againstMeasurements(const std::vector<Model>& models, const CompareArguments& arguments) {
    const Measurements measurements = loadMeasurements(*arguments.against, models.front(), arguments);
    if (measurements.skipped > 0)
        tell("{} rows of {} were skipped for a missing value", measurements.skipped, measurements.name);
    const auto device = makeDevice(arguments.device, 0);
    return deliver(arguments, [&] { return reportOn(*device, models, arguments.request(), measurements); });
}

}  // namespace

int statusFor(const std::string& model, double error, const CompareArguments& arguments) {
    if (!arguments.maxError || error <= *arguments.maxError) return 0;
    tell("the error of {} is {:.3g}, which is past --max-error {}", model, error, *arguments.maxError);
    return 1;
}

int runCompare(const CompareArguments& arguments) {
    if (arguments.maxError && !(*arguments.maxError >= 0))
        throw InputError("max-error is {}, but must be a fraction, 0 or more", *arguments.maxError);
    if (arguments.maxError > 1)
        tell("max-error is a fraction, so {} allows {}", *arguments.maxError, percent(*arguments.maxError));
    if (arguments.recipe) return runRecipeCompare(arguments);
    if (arguments.table) throw InputError("--table names a table of a recipe; give --recipe too");
    const std::vector<Model> models = loadModels(arguments.models, maxComparedModels);
    const Report report = arguments.against && isMeasurementsFile(*arguments.against)
                              ? againstMeasurements(models, arguments)
                              : againstModel(models, arguments);
    const Comparison& comparison = report.comparison;

    std::cout << fmt::format("against {}, over {}\n\n{}", comparison.reference.name,
                             describe(comparison.inputs.settings()),
                             aligned(errorTable(report.comparison, report.errors)));
    if (const TextTable costs = costTable(report); costs.size() > 1) std::cout << '\n' << aligned(costs);
    if (const TextTable laws = lawsTable(report); laws.size() > 1) std::cout << '\n' << aligned(laws);
    if (arguments.folder)
        std::cout << "\nreport: " << (std::filesystem::path(*arguments.folder) / "index.html").string() << '\n';

    int status = 0;
    for (std::size_t m = 0; m < report.namedModels; ++m)
        status |= statusFor(comparison.candidates[m].model.name, report.errors[m].overall.misplacedLight, arguments);
    return status;
}

}  // namespace kerato::cli
