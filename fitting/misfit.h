// How far a model is from measurements, as a function of a fit's unknowns.
#pragma once

#include "fitting/normal_solver.h"
#include "fitting/unknowns.h"

namespace kerato {

using Coordinates = std::vector<double>;  ///< one for each unknown
using Values = std::vector<double>;       ///< one for each measurement

class Misfit {
  public:
    Misfit(Device& device, const Unknowns& unknowns, Measurements measurements, const RelativeResidual& relative,
           const FitOptions& options);

    const Measurements& measurements() const { return measurements_; }

    /// The values at each point. Points that differ only in inputs and scale are one job for the device.
    std::vector<Values> predictions(const std::vector<Coordinates>& points);
    Values predictions(const Coordinates& at) { return predictions(std::vector<Coordinates>{at}).front(); }

    Values residualsOf(Values values) const;
    Values residuals(const Coordinates& at) { return residualsOf(predictions(at)); }

    /// Cauchy's loss: residuals well past `width` count for less and less. An infinite width is plain least squares.
    static double totalLoss(const Values& residuals, double width);

    NormalProblem problem(const Coordinates& start, double width, double costTolerance);

  private:
    void predictTogether(std::span<const Coordinates> points, std::vector<Values>& all);
    std::vector<Values> linearize(const Coordinates& at);
    void accumulate(std::span<const double> at, double width, std::span<double> sums);

    Device& device_;
    const Unknowns& unknowns_;
    Measurements measurements_;
    const RelativeResidual& relative_;
    const FitOptions& options_;
    Model model_;
    Samples samples_;
};

}  // namespace kerato
