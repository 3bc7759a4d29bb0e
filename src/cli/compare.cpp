#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "model/error.h"
#include "report/report.h"
#include "report/tables.h"

namespace kerato::cli {

int runCompare(const CompareArguments& arguments) {
    if (arguments.maxError && !(*arguments.maxError >= 0))
        throw InputError("max-error is {}, but must be a fraction, 0 or more", *arguments.maxError);
    if (arguments.maxError > 1)
        tell("max-error is a fraction, so {} allows {}", *arguments.maxError, percent(*arguments.maxError));
    const Comparison comparison = loadComparison(arguments.models, arguments.against, arguments);
    const auto device = makeDevice(arguments.device, measuringSeconds(comparison));

    Report report{comparison, comparison.candidates.size(), {}};
    if (arguments.folder)
        report = writeReport(*device, comparison, *arguments.folder, ProgressBar("comparing"));
    else
        report.errors =
            measureErrors(*device, comparison, resolveLights(*device, comparison), ProgressBar("comparing"));

    std::cout << fmt::format("against {}, over {}\n\n{}", comparison.reference.name,
                             describe(comparison.inputs.settings()),
                             aligned(errorTable(report.comparison, report.errors)));
    if (arguments.folder)
        std::cout << "\nreport: " << (std::filesystem::path(*arguments.folder) / "index.html").string() << '\n';

    int status = 0;
    for (std::size_t m = 0; arguments.maxError && m < report.namedModels; ++m) {
        const double error = report.errors[m].overall.misplacedLight;
        if (error <= *arguments.maxError) continue;
        tell("the error of {} is {:.3g}, which is past --max-error {}", comparison.candidates[m].model.name, error,
             *arguments.maxError);
        status = 1;
    }
    return status;
}

}  // namespace kerato::cli
