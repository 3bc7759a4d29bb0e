// A model as a shader computes it.
//
//     const Model& model = findModel("hair.fast");
//     const Shader shader = traceShader(model, {.given = {{"tilt", 2.0}}}, {});
//     std::cout << shader.cost().operations() << sourceOf(shader, Language::glsl);
#pragma once

#include "expression/cost.h"
#include "model/resolve.h"
#include "model/texture.h"

namespace kerato {

enum class Tangent : unsigned char { rootToTip, tipToRoot };

/// How a table of three or four axes is bound: as the flat image that its file holds, or as a volume.
enum class Slices : unsigned char { flat, volume };

/// Where an engine puts the first row of a flat image.
enum class FirstRow : unsigned char { atZero, atOne };

struct ShaderOptions {
    std::vector<std::string> outputs{};  ///< with none, `total`, or else all
    Tangent tangent = Tangent::rootToTip;
    std::optional<Slices> slices{};  ///< by default, as its file has them, and a volume for a model's own table
    std::string name{};              ///< of the entry point; by default, kerato_ and the model's
    FirstRow firstRow = FirstRow::atZero;
};

struct Parameter {
    std::string name, meaning;
    Traced value;
    bool isPerLight = false;
    bool isInput = true;               ///< as against a vector that stands for inputs
    std::optional<Traced> fallback{};  ///< the default of a material's input
};

struct TextureBinding {
    std::shared_ptr<const Texture> texture;
    Slices slices;
    bool isRead = true;  ///< An output that was left out may have been its only use.
};

struct Shader {
    std::string name;
    std::vector<Parameter> parameters;     ///< only those that it uses
    std::vector<TextureBinding> textures;  ///< by the index that a sample has
    std::vector<Output> outputs;
    Graph graph;     ///< with a result for each output
    Settings fixed;  ///< the inputs that were folded into its constants
    bool isRgb;      ///< Whether it returns colors, even for an output that is gray.
    std::vector<std::string> notes{};
    FirstRow firstRow = FirstRow::atZero;

    /// A material with many inputs takes them as one struct. These are its members, or none.
    std::vector<Parameter> controls() const;

    /// Of one RGB evaluation for one light, with the work for the pixel.
    Cost cost() const;
};

/// An input that has one value in the request, or in the model's fit, folds into constants. Any other is a parameter.
/// Throws an InputError for a model that has no shader.
Shader traceShader(const Model& model, const Request& request, const ShaderOptions& options);

/// With every input varying, for a model that has a shader. The choices among `settings` pick its form.
std::optional<Cost> shaderCost(const Model& model, const Settings& settings = {});

}  // namespace kerato
