// kerato as a library: what its commands do, as functions.
//
//     const kerato::Task task{.model = "hair.azimuthal", .inputs = {{"phi", "0:180:64"}, {"sigma_a", "0.5"}}};
//     const double forward = kerato::evaluateModel(task).outputs.at("tt").back();
//     kerato::bakeTexture(task, "n.ktx2", {.precision = "float"});
//
// Bad input throws BadInput, and a job that fails throws another std::exception. Calls may run on several threads at
// once.
#pragma once

#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#define KERATO_API [[gnu::visibility("default")]]

namespace kerato {

/// Its message is the command's: it names the input, the value and what is allowed.
class KERATO_API BadInput : public std::invalid_argument {
  public:
    using std::invalid_argument::invalid_argument;
};

/// What a command's arguments would say.
struct Task {
    std::string model;  ///< a name from the catalog, a baked texture or a fit's file

    /// Each name with its value as the command line takes it: "0.3", "0.2,0.4,0.9", "0:80" or "0:180:128". Axes are in
    /// this order.
    std::vector<std::pair<std::string, std::string>> inputs{};

    /// What a fit or an error is against: a model or a file of measurements. By default, the model that it stands in
    /// for.
    std::string against{};

    std::string material{};              ///< a name or a file
    std::vector<std::string> outputs{};  ///< with none, the command's default
    std::string device = "auto";         ///< or "cpu", or "gpu"
    int threads = 0;                     ///< 0 is OpenMP's default, one for each core
};

struct TextureOptions {
    std::string precision{};           ///< "half", "float", "8" or "16"; by default half, or 16 bits in a PNG
    std::string compression = "none";  ///< or, in an EXR, "zip" or "piz"
    std::string table{};               ///< which, of a recipe that has several
};

struct FittingOptions {
    std::vector<std::string> free{};  ///< constants; against measurements, inputs and "scale" too
    std::map<std::string, std::pair<double, double>> bounds{};
    std::map<std::string, double> start{};  ///< where a free constant starts, or the value of one that is not free
};

struct Values {
    std::vector<std::size_t> shape;  ///< the count of each axis; the first varies fastest

    /// An output in color is three: tt.R, tt.G and tt.B.
    std::map<std::string, std::vector<double>> outputs;
};

struct ErrorFigures {
    double misplacedLight;  ///< a fraction
    double rms, max;
    std::map<std::string, double> misplacedByOutput;
};

struct FittedConstants {
    std::map<std::string, double> constants;  ///< Against measurements, what was free.
    ErrorFigures before, after;
};

KERATO_API std::vector<std::string> modelNames();

/// In double, at every point of the axes.
KERATO_API Values evaluateModel(const Task& task);

/// In the format of the path's name. The model may also be a recipe. Returns the textures written, since outputs in
/// color make a file each: n.tt.ktx2 for n.ktx2.
KERATO_API std::vector<std::filesystem::path> bakeTexture(const Task& task, const std::filesystem::path& path,
                                                          const TextureOptions& options = {});

/// With a path, which ends in .json, it also saves the fit, which any task can then take as its model.
KERATO_API FittedConstants fitConstants(const Task& task, const std::filesystem::path& path = {},
                                        const FittingOptions& options = {});

KERATO_API ErrorFigures measureError(const Task& task);

/// In the language of the path's name, with its error in its header and any textures beside it. Returns the files
/// written.
KERATO_API std::vector<std::filesystem::path> exportShader(const Task& task, const std::filesystem::path& path,
                                                           const std::string& entryPoint = {});

}  // namespace kerato
