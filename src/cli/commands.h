// Each command, as a function of its parsed arguments. It returns the exit status, or throws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/devices.h"
#include "fitting/fit.h"
#include "fitting/measurements.h"
#include "shader/shader.h"
#include "texture/bake.h"
#include "texture/load_model.h"

namespace kerato::cli {

/// What every command that computes takes.
struct CommonArguments {
    Settings given;
    std::optional<std::string> material;
    std::vector<std::string> outputs;
    DeviceChoice device;

    Request request() const;

    /// The same, with a message if nothing in the material bears on these models, or on these other inputs.
    Request requestFor(const std::vector<Model>& models, std::vector<std::string> inputs = {}) const;
};

struct EvalArguments : CommonArguments {
    std::string model;
    std::optional<std::string> rows, path;
};

struct BakeArguments : CommonArguments {
    std::string model, path;
    BakeOptions options;
    std::optional<std::string> table;
    std::optional<ImageFormat> format;
    std::optional<double> maxError;
};

struct FitArguments : CommonArguments {
    std::string model;
    std::optional<std::string> formula, against, path;
    FitOptions options;

    /// The model that was named, or the user's formula.
    Model load() const;
};

struct CompareArguments : CommonArguments {
    std::vector<std::string> models;
    std::optional<std::string> against, folder, recipe, table;
    std::optional<double> maxError;
};

struct ExportArguments : CommonArguments {
    std::vector<std::string> models;
    std::string path;
    std::optional<std::string> against, engine;
    ShaderOptions options;
};

struct RenderArguments : CommonArguments {
    std::string scene, path;
    std::vector<std::string> models, lights;
    std::optional<std::string> size, ambient, camera, gaze;
    std::optional<std::size_t> antialias, strands;
    std::optional<double> curl;
    double zoom = 1, exposure = 1;
};

int runList(bool asJson);
int runShow(const std::string& name, bool asJson);
int runEval(const EvalArguments& arguments);
int runBake(const BakeArguments& arguments);
int runFit(const FitArguments& arguments);
int runMeasuredFit(const Model& model, const FitArguments& arguments);
int runCompare(const CompareArguments& arguments);
int runRecipeCompare(const CompareArguments& arguments);
int runExport(const ExportArguments& arguments);
int runRender(const RenderArguments& arguments);

std::vector<Model> loadModels(const std::vector<std::string>& names, std::size_t limit);

void tellUnusedColumns(const Model& model, const std::vector<std::string>& columns);

/// The exit status for a model's error, with a message if that is past --max-error.
int statusFor(const std::string& model, double error, const CompareArguments& arguments);

Measurements loadMeasurements(const std::string& path, const Model& model, const CommonArguments& arguments);

/// The comparison that the arguments of `fit` or `compare` ask for.
Comparison loadComparison(const std::vector<Model>& models, const std::optional<Model>& against,
                          const CommonArguments& arguments);

}  // namespace kerato::cli
