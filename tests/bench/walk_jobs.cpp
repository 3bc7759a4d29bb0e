#include "tests/bench/walk_jobs.h"

#include <algorithm>

#include "catalog/devices.h"
#include "fitting/fit.h"
#include "model/free_inputs.h"
#include "model/named.h"
#include "texture/tabulation.h"

namespace kerato::bench {
namespace {

/// Values as text take far longer than a table's, so eval's usual size is this share of one.
constexpr double evalShare = 0.1;

Settings gridOf(const Model& model, double size, bool isRough) {
    Settings given(model.axes.rbegin(), model.axes.rend());
    for (Setting& setting : given) {
        auto& axis = std::get<Axis>(setting.value);
        axis.count = static_cast<std::uint32_t>(
                         std::max(axis.count * std::pow(size, 1.0 / static_cast<double>(given.size())), 2.0)) |
                     1U;
    }
    const auto isFree = [&](const char* name) {
        return findNamed(model.inputs, name) != nullptr && findNamed(given, name) == nullptr;
    };
    if (isFree("sigma_a")) given.push_back({"sigma_a", Rgb{0.21, 0.47, 1.3}});
    for (const char* name : {"beta_m", "beta_n", "roughness"}) {
        const Input* input = findNamed(model.inputs, name);
        if (isFree(name) && !input->standsFor) given.push_back({name, isRough ? input->high : input->low});
    }
    return given;
}

std::string flagsOf(const Settings& given) {
    std::string flags;
    for (const Setting& setting : given) flags += fmt::format(" {} {}", flagOf(setting.name), toString(setting.value));
    return flags;
}

WalkJob evalJob(const Model& model, double size) {
    const Settings given = gridOf(model, evalShare * size, size < 1);
    return {model.name,
            "eval",
            size,
            flagsOf(given),
            referenceSeconds(model, resolvePoints(model, {given})),
            [&model, given](Device& device) {
                const Samples samples = resolvePoints(model, {given}).samples();
                forEachSlab(samples.shape(), pointsPerSlab(model), [&](const PerAxis& corner, const Shape& box) {
                    Job job(device, Precision::reference);
                    for (const Field& field :
                         evaluate(model, job, samples.slice(corner, box), outputIndices(model, namesOf(model.outputs))))
                        job.read<double>(field);
                });
            }};
}

WalkJob bakeJob(const Model& model, double size) {
    const Settings given = gridOf(model, size, size < 1);
    const TableDescription table = describeTable(model, {given}, {.type = TexelType::single}, ImageFormat::exr);
    return {model.name,
            "bake",
            size,
            flagsOf(given) + " --precision float -o table.exr",
            table.coreSeconds(),
            [table](Device& device) {
                const Samples samples = table.samples();
                const std::size_t planes = table.outputs.size() * samples.shape().size[channelAxis];
                StripBuffer buffer(table.layout(), table.type, planes);
                for (const Strip& strip : cutIntoStrips(table.layout(), valuesPerStrip / planes))
                    fillStrip(buffer, strip, table, samples, device);
            }};
}

/// Such a reference affords only the fewest samples.
bool isDear(const Model& model) {
    return model.against->isCostly || model.against->isStochastic;
}

WalkJob fitJob(const Model& model, double size) {
    const auto samples = static_cast<std::size_t>(size * (isDear(model) ? minFitSamples : 2e5));
    const Comparison comparison = Comparison::of({withFreeInputs(model, std::nullopt, {})}, std::nullopt, {});
    const FitOptions options{.samples = samples};
    return {model.name,
            "fit",
            size,
            fmt::format(" --samples {}", samples),
            fittingSeconds(comparison, options),
            [=](Device& device) { fit(device, comparison, options); }};
}

WalkJob compareJob(const Model& model) {
    const Comparison comparison = Comparison::of({model}, std::nullopt, {});
    return {model.name, "compare", 1, "", measuringSeconds(comparison), [=](Device& device) {
                measureErrors(device, comparison, resolveLights(device, comparison));
            }};
}

}  // namespace

std::vector<WalkJob> jobsOf(const Model& model) {
    std::vector<WalkJob> jobs;
    for (const auto make : {evalJob, bakeJob, fitJob}) {
        if (make == fitJob && withFreeInputs(model, std::nullopt, {}).constants.empty()) continue;
        for (const double size : {0.1, 1.0, 10.0})
            if (make != fitJob || size >= 1 || !isDear(model)) jobs.push_back(make(model, size));
    }
    if (model.against) jobs.push_back(compareJob(model));
    return jobs;
}

}  // namespace kerato::bench
