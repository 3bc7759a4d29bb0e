// A model: named inputs, named outputs and, for an approximation, named constants and the model that it stands in for.
//
// Commands work on this and know no model by name. A Model is a value, so a fit is a copy with other constants.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/diagram.h"
#include "model/input.h"
#include "model/job.h"

namespace kerato {

struct Output {
    std::string name;
    std::string meaning;
    bool isInTotal = true;  ///< A BRDF is the total over a cosine, and so is no share of it.
};

/// The output that is the sum of the others, where a model has one.
inline constexpr std::string_view totalName = "total";

struct Constant {
    std::string name;
    std::string meaning;
    double value;
    Range bounds;
    bool isFree = true;  ///< whether a fit moves it, unless told which to move

    /// Throws an InputError unless it is one number within the bounds.
    void set(const Value& number);
};

/// What a fit minimizes by default. `relative` also makes every reported difference a fraction of the exact value.
enum class Objective : unsigned char { squares, relative, misplacedLight };

/// Two outputs that are the coordinates of a point, so that an error in them is a distance.
struct Position {
    std::vector<std::string> outputs;
    std::string_view unit;
};

struct Model {
    std::string name;
    std::string summary;
    std::string source{};
    std::vector<Input> inputs;
    std::vector<Output> outputs;
    std::vector<Constant> constants{};  ///< in the order of the formula's Constants

    Settings axes{};    ///< the table that `bake` makes by default
    Settings domain{};  ///< where `fit` and `compare` look by default
    Settings preset{};  ///< inputs that a fit found or was made at, which replace the defaults
    Settings pinned{};  ///< inputs that can take one value only, as in a table that was baked at it

    std::shared_ptr<const Model> against{};    ///< what it is measured against by default
    std::shared_ptr<const Model> published{};  ///< the same model with its published constants, if these are others
    std::shared_ptr<const Model> baked{};      ///< for a table, the model that it was baked from
    Objective objective = Objective::squares;
    bool isLight = true;  ///< Whether its outputs are amounts of light, so that an error in them is misplaced light.
    Position position{};

    bool isRgb = false;         ///< Whether it has three channels whatever its inputs are.
    bool isStochastic = false;  ///< Whether its values are estimates, with noise far above rounding.
    bool isCostly = false;      ///< Whether a value takes so long that a comparison must make do with fewer.
    double measuredScale = 1;   ///< what a fit found that measurements are multiples of its values by
    std::string origin{};       ///< for a fit or a table, the catalog's name for the formula behind it

    std::string typed{};                     ///< the text of a user's formula
    std::string constantsAre = "published";  ///< what the catalog's constants are called beside fitted ones

    /// What a saved fit was made against, and where.
    std::string fittedTo{};
    Settings fittedOver{};

    /// A model is one formula, whose arguments this makes from the samples…
    std::function<Call(Job&, const Samples&)> formula{};
    /// …or a solver that runs several. It returns a field for each output; one that is not wanted may be empty.
    std::function<Fields(Job&, const Samples&, const Wanted&)> solver{};

    /// The outputs as a shader computes them, for a model that can be exported.
    std::function<std::vector<Traced>(Tracer&)> trace{};

    /// 1 at the samples that an error against this model counts, and 0 at the rest. Without it, all count.
    std::function<Field(Job&, const Samples&)> counts{};
    /// At one sample.
    std::function<Diagram(const Samples&)> diagram{};

    /// Roughly what a sample takes in float, on one core of a server's Xeon. It decides whether a GPU is worth
    /// starting.
    std::function<double(const Samples&)> nanosecondsPerSample = [](const Samples&) { return 5.0; };

    /// The same in double, for a model where that is more than a few times as long.
    std::function<double(const Samples&)> nanosecondsInDouble{};

    const std::string& catalogName() const { return origin.empty() ? name : origin; }

    std::vector<double> constantValues() const;

    /// The index of an output, or an InputError that suggests one.
    int outputIndex(std::string_view output) const;
};

std::vector<int> outputIndices(const Model& model, const std::vector<std::string>& outputs);

/// The input of this role, or null.
const Input* inputWith(const Model& model, Role role);

/// The preset without the directions that it was measured at.
Settings materialOf(const Model& model);

/// The single values that a fit or a table was made at. It may lack an input for some, as Phong does for a roughness.
Settings madeFor(const Model& model);

/// Is told what fraction of a long job is done.
using Progress = std::function<void(double)>;

/// The samples with each stand-in converted to the input that it stands for.
Samples withStandInsConverted(const Model& model, Samples samples);

/// The outputs with these indices, each with a value for every sample.
Fields evaluate(const Model& model, Job& job, const Samples& samples, const std::vector<int>& outputs);

}  // namespace kerato
