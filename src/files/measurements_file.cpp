#include "files/measurements_file.h"

#include "files/rows.h"
#include "io/input_file.h"
#include "model/named.h"

namespace kerato {
namespace {

std::string measuredOutput(const Rows& rows, const Model& model, const std::string& file,
                           const std::vector<std::string>& asked) {
    if (asked.size() > 1)
        throw InputError("measurements are fitted one output at a time, but {} are named", asked.size());
    if (!asked.empty()) return model.outputs[model.outputIndex(asked.front())].name;

    std::vector<std::string> present = namesOf(model.outputs);
    std::erase_if(present, [&](const std::string& output) { return !rows.hasColumn(output); });
    const std::vector<std::string> possible = present.empty() ? namesOf(model.outputs) : present;
    if (std::find(possible.begin(), possible.end(), totalName) != possible.end()) return std::string(totalName);
    if (possible.size() > 1)
        throw InputError("{} could hold any of {}; name one with --outputs", file, fmt::join(possible, ", "));
    return possible.front();
}

}  // namespace

bool isMeasurementsFile(const std::string& nameOrPath) {
    const std::string extension = extensionOf(nameOrPath);
    return extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".dat";
}

Measurements readMeasurements(const std::filesystem::path& path, const Model& model,
                              const std::vector<std::string>& outputs) {
    const std::string name = path.string();
    std::ifstream stream = openInput(path);
    Rows rows(stream, name, model);
    const std::string output = measuredOutput(rows, model, name, outputs);
    if (rows.hasColumn(output) == rows.hasColumn(anyValue))
        throw InputError("{} needs one column of values, named {} or {}, and has {}", name, output, anyValue,
                         rows.hasColumn(output) ? "both" : "neither");
    const std::string column = rows.hasColumn(output) ? output : anyValue;
    rows.expectMeasured(column);

    Samples all;
    if (!rows.read(all, 0, maxMeasuredRows + 1))
        throw InputError("{} has no usable rows; {} have a missing value", name, rows.skipped());
    if (all.shape().size[0] > maxMeasuredRows)
        throw InputError("{} has more rows than the limit of {}", name, maxMeasuredRows);
    Measurements measurements{name, rows.settings(), {}, output, all[column], rows.skipped(), rows.ignored()};
    for (const Setting& input : rows.settings()) measurements.samples.set(input.name, all[input.name]);
    if (measurements.values.least() == 0 && measurements.values.greatest() == 0)
        throw InputError("every value in {} is zero", name);
    return measurements;
}

}  // namespace kerato
