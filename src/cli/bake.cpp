#include <iostream>

#include "cli/commands.h"
#include "cli/messages.h"
#include "model/error.h"
#include "report/tables.h"
#include "texture/recipe_model.h"
#include "texture/smallest_table.h"

namespace kerato::cli {
namespace {

namespace fs = std::filesystem;

/// With --max-error, kerato chooses the counts, so a range serves as an axis.
Request withRangesAsAxes(Request request) {
    for (Setting& setting : request.given) {
        if (setting.as<Axis>() != nullptr)
            tell("--max-error chooses the count of {}, so only its ends are used", setting.name);
        if (const auto* range = setting.as<Range>()) setting.value = Axis{range->low, range->high, 2};
    }
    return request;
}

BakedFile planModel(const BakeArguments& arguments, const BakeOptions& options) {
    const Model model = loadModel(arguments.model);
    if (arguments.table || arguments.format)
        throw InputError("--table and --format are for a recipe, and {} is a model", model.name);
    const ImageFormat format = requireImageFormat(arguments.path, "the texture");
    const Request request = arguments.requestFor({model});
    if (!arguments.maxError) return {arguments.path, describeTable(model, request, options, format)};

    // The number of slices is not known yet, so the columns cannot be checked against it.
    BakeOptions unsized = options;
    if (unsized.atlasColumns) unsized.atlasColumns = 1;
    TableDescription table = describeTable(model, withRangesAsAxes(request), unsized, format);
    table.columns = options.atlasColumns.value_or(1);
    return {arguments.path, table};
}

std::vector<BakedFile> planRecipe(const BakeArguments& arguments, const BakeOptions& options, OutputFiles& files) {
    const Recipe recipe = loadRecipe(arguments.model);
    if (arguments.maxError) throw InputError("a recipe fixes the size of its tables, so leave out --max-error");
    const fs::path path = arguments.path;
    const bool isFolder = !path.has_extension() || fs::is_directory(path);
    if (!isFolder && !imageFormatOf(path))
        throw InputError("{} is no texture's name, which ends in one of .{}; for a folder, write {}/", arguments.path,
                         fmt::join(imageFormatNames, ", ."), arguments.path);
    if (!isFolder && arguments.format)
        throw InputError("--format is for a folder; the name of {} gives its format", arguments.path);
    const std::vector<RecipeTable> tables =
        isFolder && !arguments.table ? recipe.tables : std::vector{recipe.table(arguments.table)};
    checkTaken(tables, arguments.given);
    const Request request = arguments.request();

    std::vector<BakedFile> plans;
    for (const RecipeTable& table : tables) {
        const ImageFormat format =
            isFolder ? arguments.format.value_or(table.format) : requireImageFormat(path, "the texture");
        const std::string name = fmt::format("{}.{}", table.name, nameOf(format));
        plans.push_back({isFolder ? path / name : path, describeTable(table, request, options, format)});
    }
    if (isFolder) files.makeFolder(path);
    return plans;
}

std::string summaryOf(const BakedFile& file, const Device& device) {
    const TableDescription& table = file.description;
    const Layout layout = table.layout();
    std::vector<std::string> channels;
    for (std::size_t c = 0; c < table.channelCount(); ++c) channels.push_back(table.channelLabel(c));
    const std::string size = table.isVolume
                                 ? fmt::format("{} x {} x {}", layout.width(), layout.sliceHeight(), layout.slices())
                                 : fmt::format("{} x {}", layout.width(), layout.height());
    std::string text = fmt::format("{}: {} over {}; {} {}, on the {}\n", file.path.string(), fmt::join(channels, ", "),
                                   describe(table.axes), size, nameOf(table.type), device.description());
    for (std::size_t c = 0; c < table.ranges.size(); ++c)
        text += fmt::format("  {}: offset {:.6g}, scale {:.6g}, rounding error up to {:.2g}\n", channelNames.at(c),
                            table.ranges[c].low, table.ranges[c].high - table.ranges[c].low, table.roundingErrors[c]);
    return text;
}

}  // namespace

int runBake(const BakeArguments& arguments) {
    BakeOptions options = arguments.options;
    options.outputs = arguments.outputs;
    OutputFiles files;
    std::vector<BakedFile> plans =
        isRecipe(arguments.model) ? planRecipe(arguments, options, files) : std::vector{planModel(arguments, options)};
    double computing = 0, writing = 0;
    for (const BakedFile& plan : plans) {
        computing += plan.description.coreSeconds();
        writing += plan.description.writingSeconds(options.compression);
    }
    const auto device = makeDevice(arguments.device, computing, arguments.maxError ? 0 : writing);

    std::string summary, verdict;
    if (arguments.maxError) {
        const auto [table, error] =
            smallestTable(*device, plans.front().description, *arguments.maxError, ProgressBar("sizing"));
        plans.front().description = table;
        verdict = fmt::format("The error is {:.4g} after filtering and rounding, as `compare` measures it.\n", error);
    }
    for (const auto& [path, table] : plans)
        for (const BakedFile& file : bake(*device, table, files, path, options.compression, ProgressBar("baking")))
            summary += summaryOf(file, *device);
    files.commit();
    std::cout << summary << verdict;
    return 0;
}

}  // namespace kerato::cli
