#include "kerato/kerato.h"

#include "catalog/catalog.h"
#include "catalog/devices.h"
#include "engine/kit.h"
#include "engine/shader_export.h"
#include "files/fit_file.h"
#include "files/map_file.h"
#include "files/material.h"
#include "files/measurements_file.h"
#include "model/error.h"
#include "model/free_inputs.h"
#include "model/named.h"
#include "model/text.h"
#include "texture/bake.h"
#include "texture/load_model.h"
#include "texture/recipe_model.h"

namespace kerato {
namespace {

/// The caller gets its own count of OpenMP threads back, and no error of a type that it cannot name.
template <class Work>
auto onBehalfOfCaller(const Work& work) {
    const ThreadCountKeeper keeper;
    try {
        return work();
    } catch (const InputError& error) {
        throw BadInput(error.what());
    }
}

std::optional<std::string> unlessEmpty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

Request requestOf(const Task& task) {
    Request request{{}, task.material.empty() ? Settings() : loadMaterial(task.material).settings};
    const std::vector<Input> inputs = allInputs();
    for (const auto& [name, text] : task.inputs) {
        // An unknown one is refused later, by a model that can list its own.
        const Input* input = findNamed(inputs, canonicalName(name));
        request.given.push_back(input != nullptr ? settingOf(*input, text) : Setting{name, text});
    }
    return request;
}

DeviceChoice choiceOf(const Task& task) {
    if (task.threads < 0 || task.threads > maxThreads)
        throw InputError("threads is {}, but must be from 0 to {}", task.threads, maxThreads);
    return {choiceNamed<DeviceKind>("device", task.device, deviceKindNames),
            task.threads > 0 ? task.threads : defaultThreadCount()};
}

std::optional<Model> referenceOf(const Task& task) {
    return task.against.empty() ? std::nullopt : std::optional(loadModel(task.against));
}

TableDescription tableOf(const Task& task, const TextureOptions& asked, const BakeOptions& options,
                         ImageFormat format) {
    const Request request = requestOf(task);
    if (!isRecipe(task.model)) {
        if (!asked.table.empty()) throw InputError("a table is named, but {} is no recipe", task.model);
        return describeTable(loadModel(task.model), request, options, format);
    }
    const RecipeTable table = loadRecipe(task.model).table(unlessEmpty(asked.table));
    checkTaken({table}, request.given);
    return describeTable(table, request, options, format);
}

FitOptions fitOptionsOf(const FittingOptions& asked) {
    FitOptions options;
    std::transform(asked.free.begin(), asked.free.end(), std::back_inserter(options.free), canonicalName);
    for (const auto& [name, ends] : asked.bounds)
        options.bounds.push_back(parseSetting(canonicalName(name), fmt::format("{}:{}", ends.first, ends.second)));
    for (const auto& [name, value] : asked.start)
        options.start.push_back(parseSetting(canonicalName(name), fmt::to_string(value)));
    return options;
}

ErrorFigures figuresOf(const ModelErrors& errors) {
    ErrorFigures figures{errors.overall.misplacedLight, errors.overall.rms, errors.overall.max, {}};
    for (const Error& output : errors.outputs) figures.misplacedByOutput[output.name] = output.misplacedLight;
    return figures;
}

FittedConstants fitToModel(const Task& task, const FitOptions& options, std::ostream& file) {
    const Request request = requestOf(task);
    const std::optional<Model> reference = referenceOf(task);
    const Comparison comparison =
        Comparison::of({withFreeInputs(loadModel(task.model), reference, request)}, reference, request, task.outputs);
    checkFittedOutputs(comparison, task.outputs);
    const Fit result = fit(*makeDevice(choiceOf(task), fittingSeconds(comparison, options)), comparison, options);
    if (!result.converged) throw std::runtime_error("the fit did not converge: " + result.message);

    file << fitToText(result, comparison);
    FittedConstants fitted{{}, figuresOf(result.before), figuresOf(result.after)};
    for (const Constant& constant : result.model.constants) fitted.constants[constant.name] = constant.value;
    return fitted;
}

FittedConstants fitToMeasurements(const Task& task, const FitOptions& options, std::ostream& file) {
    const Model model = loadModel(task.model);
    const Measurements measurements = readMeasurements(task.against, model, task.outputs);
    const Unknowns unknowns = Unknowns::of(model, requestOf(task), measurements, options);
    const MeasuredFit result =
        fit(*makeDevice(choiceOf(task), fittingSeconds(unknowns, measurements)), unknowns, measurements, options);
    if (!result.converged) throw std::runtime_error("the fit did not converge");

    file << fitToText(result, measurements);
    FittedConstants fitted{{}, figuresOf(result.before), figuresOf(result.after)};
    for (const Estimate& estimate : result.estimates) fitted.constants[estimate.unknown.label()] = estimate.value;
    return fitted;
}

}  // namespace

std::vector<std::string> modelNames() {
    return namesOf(allModels());
}

Values evaluateModel(const Task& task) {
    return onBehalfOfCaller([&] {
        const Model model = loadModel(task.model);
        const Inputs inputs = resolvePoints(model, requestOf(task));
        const Samples samples = inputs.samples();
        const std::vector<std::string> outputs = task.outputs.empty() ? namesOf(model.outputs) : task.outputs;
        const auto device = makeDevice(choiceOf(task), referenceSeconds(model, inputs));

        Values values;
        for (const Setting& axis : inputs.settingsOf<Axis>()) values.shape.push_back(axis.as<Axis>()->count);
        forEachSlab(samples.shape(), pointsPerSlab(model), [&](const PerAxis& corner, const Shape& box) {
            Job job(*device, Precision::reference);
            const Fields fields = evaluate(model, job, samples.slice(corner, box), outputIndices(model, outputs));
            const std::size_t colors = box.size[channelAxis], count = box.count() / colors;
            for (std::size_t i = 0; i < fields.size(); ++i) {
                if (std::find(outputs.begin(), outputs.end(), outputs[i]) !=
                    outputs.begin() + static_cast<std::ptrdiff_t>(i))
                    continue;
                const double* slab = job.read<double>(fields[i]).data();
                for (std::size_t c = 0; c < colors; ++c) {
                    std::vector<double>& all =
                        values.outputs[colors > 1 ? outputs[i] + '.' + channelNames.at(c) : outputs[i]];
                    all.insert(all.end(), slab + c * count, slab + (c + 1) * count);
                }
            }
        });
        return values;
    });
}

std::vector<std::filesystem::path> bakeTexture(const Task& task, const std::filesystem::path& path,
                                               const TextureOptions& options) {
    return onBehalfOfCaller([&] {
        BakeOptions baking{
            .outputs = task.outputs,
            .compression = choiceNamed<Compression>("compression", options.compression, compressionNames)};
        if (!options.precision.empty())
            baking.type = choiceNamed<TexelType>("precision", options.precision, texelTypeNames);
        const TableDescription table = tableOf(task, options, baking, requireImageFormat(path, "the texture"));
        const auto device = makeDevice(choiceOf(task), table.coreSeconds(), table.writingSeconds(baking.compression));
        OutputFiles files;
        std::vector<std::filesystem::path> paths;
        for (const BakedFile& file : bake(*device, table, files, path, baking.compression)) paths.push_back(file.path);
        files.commit();
        return paths;
    });
}

FittedConstants fitConstants(const Task& task, const std::filesystem::path& path, const FittingOptions& options) {
    return onBehalfOfCaller([&] {
        OutputFiles files;
        std::ostream nowhere(nullptr);
        std::ostream& file = path.empty() ? nowhere : openFit(files, path);
        FittedConstants fitted =
            (isMeasurementsFile(task.against) ? fitToMeasurements : fitToModel)(task, fitOptionsOf(options), file);
        files.commit();
        return fitted;
    });
}

ErrorFigures measureError(const Task& task) {
    return onBehalfOfCaller([&] {
        const Model model = loadModel(task.model);
        if (isMeasurementsFile(task.against)) {
            const Measurements measurements = readMeasurements(task.against, model, task.outputs);
            const Samples samples = measurements.with(resolveBeside(measurements, model, requestOf(task)));
            const auto device = makeDevice(choiceOf(task), 0);
            return figuresOf(errorsAgainst(measurements, predict(*device, model, samples, measurements.output)));
        }
        const Comparison comparison = Comparison::of({model}, referenceOf(task), requestOf(task), task.outputs);
        const auto device = makeDevice(choiceOf(task), measuringSeconds(comparison));
        return figuresOf(measureErrors(*device, comparison, resolveLights(*device, comparison)).front());
    });
}

std::vector<std::filesystem::path> exportShader(const Task& task, const std::filesystem::path& path,
                                                const std::string& entryPoint) {
    return onBehalfOfCaller([&] {
        const Model model = loadModel(task.model);
        const Language language = languageOf(path);
        const ShaderExport exported(model, unlessEmpty(task.against), requestOf(task),
                                    {.outputs = task.outputs, .name = entryPoint});
        OutputFiles files;
        writeShader(files, path, language, exported.shader(),
                    provenanceOf(model, exported.shader(), exported.measureError(choiceOf(task))));
        return files.commit();
    });
}

}  // namespace kerato
