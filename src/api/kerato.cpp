#include "kerato/kerato.h"

#include "catalog/catalog.h"
#include "catalog/devices.h"
#include "engine/kit.h"
#include "engine/shader_export.h"
#include "files/fit_file.h"
#include "files/map_file.h"
#include "files/material.h"
#include "model/error.h"
#include "model/free_inputs.h"
#include "model/named.h"
#include "model/text.h"
#include "texture/bake.h"
#include "texture/load_model.h"

namespace kerato {
namespace {

template <class Work>
auto withPublicErrors(const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw BadInput(error.what());
    }
}

Request requestOf(const Task& task) {
    Request request{{}, task.material.empty() ? Settings() : loadMaterial(task.material).settings};
    const std::vector<Input> inputs = allInputs();
    for (const auto& [name, text] : task.inputs)
        request.given.push_back(settingOf(requireNamed(inputs, "input", canonicalName(name)), text));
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

ErrorFigures figuresOf(const ModelErrors& errors) {
    return {errors.overall.misplacedLight, errors.overall.rms, errors.overall.max};
}

}  // namespace

std::vector<std::string> modelNames() {
    return namesOf(allModels());
}

Values evaluateModel(const Task& task) {
    return withPublicErrors([&] {
        constexpr std::size_t pointsPerSlab = 1 << 16;
        const Model model = loadModel(task.model);
        const Inputs inputs = resolvePoints(model, requestOf(task));
        const Samples samples = inputs.samples();
        const std::vector<std::string> outputs = task.outputs.empty() ? namesOf(model.outputs) : task.outputs;
        const auto device = makeDevice(choiceOf(task), referenceSeconds(model, inputs));

        Values values;
        for (const Setting& axis : inputs.settingsOf<Axis>()) values.shape.push_back(axis.as<Axis>()->count);
        forEachSlab(samples.shape(), pointsPerSlab, [&](const PerAxis& corner, const Shape& box) {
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

std::vector<std::filesystem::path> bakeTexture(const Task& task, const std::filesystem::path& path) {
    return withPublicErrors([&] {
        const ImageFormat format = requireImageFormat(path, "the texture");
        const BakeOptions options{.outputs = task.outputs};
        const TableDescription table =
            isRecipe(task.model) ? describeTable(loadRecipe(task.model).table({}), requestOf(task), options, format)
                                 : describeTable(loadModel(task.model), requestOf(task), options, format);
        OutputFiles files;
        std::vector<std::filesystem::path> paths;
        const auto device = makeDevice(choiceOf(task), table.coreSeconds(), table.writingSeconds());
        for (const BakedFile& file : bake(*device, table, files, path)) paths.push_back(file.path);
        files.commit();
        return paths;
    });
}

FittedConstants fitConstants(const Task& task, const std::filesystem::path& path) {
    return withPublicErrors([&] {
        const Request request = requestOf(task);
        const std::optional<Model> reference = referenceOf(task);
        const Comparison comparison = Comparison::of({withFreeInputs(loadModel(task.model), reference, request)},
                                                     reference, request, task.outputs);
        checkFittedOutputs(comparison, task.outputs);
        OutputFiles files;
        std::ostream* file = path.empty() ? nullptr : &openFit(files, path);
        const Fit result = fit(*makeDevice(choiceOf(task), fittingSeconds(comparison, {})), comparison, {});
        if (!result.converged) throw std::runtime_error("the fit did not converge: " + result.message);

        if (file != nullptr) *file << fitToText(result, comparison);
        files.commit();
        FittedConstants fitted{{}, figuresOf(result.before), figuresOf(result.after)};
        for (const Constant& constant : result.model.constants) fitted.constants[constant.name] = constant.value;
        return fitted;
    });
}

ErrorFigures measureError(const Task& task) {
    return withPublicErrors([&] {
        const Comparison comparison =
            Comparison::of({loadModel(task.model)}, referenceOf(task), requestOf(task), task.outputs);
        const auto device = makeDevice(choiceOf(task), measuringSeconds(comparison));
        return figuresOf(measureErrors(*device, comparison, resolveLights(*device, comparison)).front());
    });
}

std::vector<std::filesystem::path> exportShader(const Task& task, const std::filesystem::path& path) {
    return withPublicErrors([&] {
        const Model model = loadModel(task.model);
        const Language language = languageOf(path);
        const ShaderExport exported(model, task.against.empty() ? std::nullopt : std::optional(task.against),
                                    requestOf(task), {.outputs = task.outputs});
        OutputFiles files;
        writeShader(files, path, language, exported.shader(),
                    provenanceOf(model, exported.shader(), exported.measureError(choiceOf(task))));
        return files.commit();
    });
}

}  // namespace kerato
