// `compare` of another tool's table with a recipe.
#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "model/error.h"
#include "report/diagnosis_table.h"
#include "report/report.h"
#include "texture/recipe_model.h"
#include "texture/table_model.h"

namespace kerato::cli {

int runRecipeCompare(const CompareArguments& arguments) {
    if (arguments.models.size() > 1)
        throw InputError("--recipe takes one table at a time, but {} are given", arguments.models.size());
    if (arguments.against) throw InputError("a recipe names its own models, so leave out --against");
    const Recipe recipe = loadRecipe(*arguments.recipe);
    const RecipeTable& layout = recipe.table(arguments.table);
    checkTaken({layout}, arguments.given);
    const ForeignTable table =
        readForeignTable(arguments.models.front(),
                         describeTable(layout, arguments.request(), {.outputs = arguments.outputs}, ImageFormat::exr));

    const auto device = makeDevice(arguments.device, table.description.coreSeconds());
    const Diagnosis diagnosis = diagnose(*device, table);
    std::cout << fmt::format("{} against {}, over {}\n\n{}\n", table.name, layout.name,
                             describe(table.description.axes), aligned(texelTable(diagnosis)));
    for (const std::string& line : verdictOf(diagnosis)) std::cout << line << '\n';

    if (arguments.folder) {
        const Comparison comparison =
            Comparison::of({tableModel(table.name, table.description, table.texture)}, std::nullopt, {});
        writeReport(*arguments.folder, arguments.device.threads, [&] {
            Report report = reportOn(*device, comparison, Plots::with, ProgressBar("comparing"));
            report.diagnosis = diagnosis;
            return report;
        });
        std::cout << "\nreport: " << (std::filesystem::path(*arguments.folder) / "index.html").string() << '\n';
    }
    return statusFor(table.name, diagnosis.error, arguments);
}

}  // namespace kerato::cli
