// Measured values, and a model held against them.
#pragma once

#include "fitting/errors.h"

namespace kerato {

inline constexpr std::size_t maxMeasuredRows = 1000000;

struct Measurements {
    std::string name;
    Settings columns;                    ///< the inputs that the rows give
    Samples samples;                     ///< those inputs, along axis 0
    std::string output;                  ///< what was measured
    Column values;                       ///< along axis 0, and the channels if they are RGB
    std::size_t skipped = 0;             ///< rows with a missing value
    std::vector<std::string> ignored{};  ///< columns that were not used

    std::size_t rows() const { return values.shape().size[0]; }

    /// The rows for which keep(index) holds.
    Measurements subset(const std::function<bool(std::size_t)>& keep) const;

    /// The measured inputs with the fixed ones. Throws an InputError if those are RGB and the values are not.
    Samples with(const Inputs& inputs) const;
};

/// A model's values at the measured points, in the measurements' scale.
std::vector<double> predict(Device& device, const Model& model, const Samples& samples, const std::string& output);

/// The inputs of a model beside the measured ones. None may be a range or an axis.
Inputs resolveBeside(const Measurements& measurements, const Model& model, Request request);

/// Each row counts once, so misplaced light is the sum of the differences over that of the measured values.
ModelErrors errorsAgainst(const Measurements& measurements, const std::vector<double>& predicted);

/// How far a value is from a measurement: in proportion, like a difference of logarithms, down to a floor, below which
/// it is a plain difference. So neither a lobe's faint tail nor a reading of zero outweighs the rest.
class RelativeResidual {
  public:
    explicit RelativeResidual(const Measurements& measurements);

    double operator()(double value, double measured) const {
        return std::asinh(value / floor_) - std::asinh(measured / floor_);
    }

    /// A value near the top of those measured, which a few outliers do not move.
    double height() const { return height_; }

    /// It starts at a thousandth of the height, and may rise to the height.
    double floor() const { return floor_; }
    void raiseFloor(double value) { floor_ = std::clamp(value, floor_, height_); }

  private:
    double height_, floor_;
};

}  // namespace kerato
