// What a fit to measurements may move: a model's inputs, its constants, and the measurements' overall scale.
#pragma once

#include "fitting/fit.h"
#include "fitting/measurements.h"

namespace kerato {

inline constexpr std::string_view scaleName = "scale";
inline constexpr Range scaleBounds{1e-15, 1e15};

/// One number of the fit. The solver moves its coordinate, in which a step means much the same anywhere in its range.
struct Unknown {
    enum class Kind : unsigned char { input, constant, scale };

    std::string name;
    Kind kind;
    int channel = -1;  ///< for one of an RGB input's three
    double start = 0;
    Range bounds{};
    Range plausible{};  ///< where a search looks, within the bounds
    /// If it has one, the coordinate is log(value + offset). Otherwise it is the value.
    std::optional<double> offset{};

    double coordinateOf(double value) const { return offset ? std::log(value + *offset) : value; }
    double valueAt(double coordinate) const {
        return std::clamp(offset ? std::exp(coordinate) - *offset : coordinate, bounds.low, bounds.high);
    }

    /// The nearest coordinate within the bounds.
    double within(double coordinate) const {
        return std::clamp(coordinate, coordinateOf(bounds.low), coordinateOf(bounds.high));
    }

    /// "sigma_a.G".
    std::string label() const { return channel < 0 ? name : name + '.' + "RGB"[channel]; }

    /// A change of the coordinate that is large enough to make a different material.
    double largeStep() const { return offset ? 0.5 : (plausible.high - plausible.low) / 8; }
};

struct Unknowns {
    std::vector<Unknown> list;
    Model model;    ///< with the starting values of its constants
    Inputs inputs;  ///< with those of the free inputs

    /// Throws an InputError if the options name anything that cannot be fitted.
    static Unknowns of(const Model& original, const Request& asked, const Measurements& measurements,
                       const FitOptions& options);

    Unknowns withScale() const;

    /// The coordinates of the starting values.
    std::vector<double> start() const;

    double scaleAt(std::span<const double> coordinates) const;

    /// Puts the constants into the model, and returns the free inputs.
    Settings apply(std::span<const double> coordinates, Model& into) const;
};

}  // namespace kerato
