// The sums that a fit takes from its samples.
#pragma once

#include "fitting/normal_solver.h"
#include "model/job.h"

namespace kerato {

/// What a fit of one output aims at. Its loss is Σ weight ρ(scale (output − target)).
struct FitTarget {
    int output;
    Field target, scale, weight;
};

/// The formula is differentiated once, into a program that the device runs on every pass.
class NormalEquations {
  public:
    /// With `softness` δ above zero, ρ(r) is 2δ (√(r² + δ²) − δ): r² near zero, and in proportion to |r| far from it.
    NormalEquations(Job& job, const Call& call, const FitTarget& aim, const NormalProblem& problem, double softness);

    /// Adds to the sums of a NormalProblem.
    void accumulate(std::span<const double> constants, std::span<double> sums) const;

  private:
    Job* job_;
    Fields arguments_;
    Code code_;
};

}  // namespace kerato
