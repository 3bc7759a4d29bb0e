#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "files/fit_file.h"
#include "files/measurements_file.h"
#include "io/input_file.h"
#include "io/output_files.h"
#include "model/free_inputs.h"
#include "report/tables.h"

namespace kerato::cli {
namespace {

TextTable annotatedConstants(const Fit& result) {
    TextTable table = constantsTable(result.model);
    for (auto row = table.begin() + 1; row != table.end(); ++row) {
        const auto isAmong = [&](const std::vector<std::string>& names) {
            return std::find(names.begin(), names.end(), row->front()) != names.end();
        };
        if (!isAmong(result.free))
            row->back() += " (held fixed)";
        else if (isAmong(result.unaffecting))
            row->back() += " (no effect here)";
        else if (isAmong(result.atBound))
            row->back() += " (at its bound)";
    }
    return table;
}

TextTable errorsBeside(const Fit& result, const Comparison& comparison) {
    const Error &before = result.before.overall, &after = result.after.overall;
    const Measure measure(comparison);
    const auto number = [](double value) { return fmt::format("{:.4g}", value); };
    TextTable table{{"error in " + after.name, result.model.constantsAre, "fitted"},
                    {comparison.isRelative() ? "relative rms" : "rms", number(before.rms), number(after.rms)},
                    {"worst", number(before.max), number(after.max)},
                    {measure.name, measure.text(before.misplacedLight), measure.text(after.misplacedLight)}};
    for (std::size_t i = 0; i < result.after.outputs.size(); ++i)
        if (const Error& lobe = result.after.outputs[i]; lobe.name != after.name)
            table.push_back({"  of " + lobe.name, measure.text(result.before.outputs[i].misplacedLight),
                             measure.text(lobe.misplacedLight)});
    return table;
}

}  // namespace

int runFit(const FitArguments& arguments) {
    const Model model = arguments.load();
    if (arguments.against && isMeasurementsFile(*arguments.against)) return runMeasuredFit(model, arguments);
    const std::optional<Model> reference =
        arguments.against ? std::optional(loadModel(*arguments.against)) : std::nullopt;
    const Model freed = withFreeInputs(model, reference, arguments.request());
    checkFit(freed, arguments.options);
    const Comparison comparison = loadComparison({freed}, reference, arguments);
    checkFittedOutputs(comparison, arguments.outputs);
    OutputFiles files;
    std::ostream* file = arguments.path ? &openFit(files, *arguments.path) : nullptr;

    const auto device = makeDevice(arguments.device, fittingSeconds(comparison, arguments.options));
    const Fit result = fit(*device, comparison, arguments.options, ProgressBar("fitting"));
    if (result.converged) {
        if (file != nullptr) *file << fitToText(result, comparison);
        files.commit();
    }
    std::cout << fmt::format(
                     "{} against {}, over {}\n\n{}\n{}\n{} after {} iterations on {} samples, on the {}. The errors "
                     "are from {} others.\n",
                     arguments.formula.value_or(arguments.model), comparison.reference.name,
                     describe(comparison.inputs.settings()), aligned(annotatedConstants(result)),
                     aligned(errorsBeside(result, comparison)), result.converged ? "Converged" : "NOT CONVERGED",
                     result.iterations, result.samples, device->description(), result.after.samples)
              << std::flush;
    if (!result.converged)
        throw std::runtime_error(
            fmt::format("the fit did not converge, so nothing was written; try more --max-iterations or fewer --free "
                        "constants ({})",
                        result.message));

    return 0;
}

}  // namespace kerato::cli
