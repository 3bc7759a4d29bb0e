// `fit` against a file of measurements.
#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "files/fit_file.h"
#include "io/output_files.h"
#include "model/error.h"
#include "model/named.h"
#include "report/plotter.h"
#include "report/residuals.h"
#include "report/tables.h"

namespace kerato::cli {
namespace {

TextTable estimatesTable(const MeasuredFit& result) {
    TextTable table{{"unknown", "start", "fitted", "uncertainty", ""}};
    for (const auto& [unknown, value, uncertainty] : result.estimates)
        table.push_back(
            {unknown.label(), fmt::format("{:.5g}", unknown.start), fmt::format("{:.5g}", value),
             fmt::format("± {:.2g}", uncertainty),
             std::min(value - unknown.bounds.low, unknown.bounds.high - value) <= 1e-9 * std::abs(value) + 1e-15
                 ? "at its bound"
                 : ""});
    return table;
}

/// Beside fit.json, as fit.residuals.png and so on. A fit is worth keeping without them.
void addPlots(OutputFiles& files, const std::filesystem::path& path, const Figure& figure) {
    Picture picture;
    try {
        picture = plot({figure}, 1).front();
    } catch (const std::runtime_error& error) {
        tell("no plot of the residuals: {}", error.what());
        return;
    }
    const auto beside = [&](const char* extension) { return std::filesystem::path(path).replace_extension(extension); };
    files.write(beside(".residuals.png"), picture.png);
    files.write(beside(".residuals.svg"), picture.svg);
    files.write(beside(".residuals.csv"), toCsv(figure));
}

}  // namespace

int runMeasuredFit(const Model& model, const FitArguments& arguments) {
    if (arguments.options.samples || arguments.options.objective == Objective::misplacedLight)
        throw InputError("measurements are fitted on their rows, by the objective relative or squares");
    const Measurements measurements = loadMeasurements(*arguments.against, model, arguments);
    const Unknowns unknowns = Unknowns::of(model, arguments.request(), measurements, arguments.options);
    OutputFiles files;
    std::ostream* file = arguments.path ? &openFit(files, *arguments.path) : nullptr;

    const auto device = makeDevice(arguments.device, fittingSeconds(unknowns, measurements));
    const MeasuredFit result = fit(*device, unknowns, measurements, arguments.options, ProgressBar("fitting"));
    if (result.converged && file != nullptr) {
        *file << fitToText(result, measurements);
        const Inputs inputs = resolveBeside(measurements, result.model, {});
        addPlots(files, *arguments.path,
                 residualFigure(measurements, inputs,
                                {{model.name + ", fitted", 1,
                                  predict(*device, result.model, measurements.with(inputs), measurements.output)}}));
    }
    const auto written = result.converged ? files.commit() : std::vector<std::filesystem::path>();

    const Error &before = result.before.overall, &after = result.after.overall;
    const TextTable errors{
        {"on a fifth of the rows, held back", "start", "fitted"},
        {"median difference", percent(result.before.median), percent(result.after.median)},
        {"misplaced light, with outliers", percent(before.misplacedLight), percent(after.misplacedLight)},
        {"rms, with outliers", fmt::format("{:.4g}", before.rms), fmt::format("{:.4g}", after.rms)}};
    Settings fixed = unknowns.inputs.settings();
    std::erase_if(fixed, [&](const Setting& setting) { return findNamed(unknowns.list, setting.name) != nullptr; });
    std::cout << fmt::format(
        "{} against {} of {}: {} rows, and {} skipped for a missing value\n{}\n{}\n{}\n"
        "{} after {} iterations, on the {}. The noise is {}, and {} values are outliers.\n",
        model.name, measurements.output, measurements.name, measurements.rows(), measurements.skipped,
        describe(fixed).empty() ? "" : "at " + describe(fixed) + '\n', aligned(estimatesTable(result)), aligned(errors),
        result.converged ? "Converged" : "NOT CONVERGED", result.iterations, device->description(),
        percent(result.noise), result.outliers);
    if (written.size() > 1) std::cout << "residuals: " << written[1].string() << '\n';
    std::cout.flush();
    if (!result.converged)
        throw std::runtime_error(
            "the fit did not converge, so nothing was written; try more --max-iterations or fewer --free unknowns");
    return 0;
}

}  // namespace kerato::cli
