// Least squares in Ceres, for a problem that is known only by its normal equations.
//
// Ceres need not see every sample. With [J r]ᵀ[J r] summed elsewhere and factored, a block of n + 1 residuals has the
// same cost, gradient and Gauss-Newton step as the millions that it stands for.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "model/setting.h"

namespace kerato {

/// A bold first step lands on bounds, and in a worse valley.
inline constexpr double firstTrustRadius = 10;

struct NormalProblem {
    /// Adds to `sums` the lower triangle of [J r]ᵀ[J r] by rows, over the free constants, and then the loss.
    std::function<void(std::span<const double> constants, std::span<double> sums)> accumulate;
    std::vector<double> constants;
    std::vector<Range> bounds;
    std::vector<int> free;  ///< indices of the constants that may move, in rising order
    int maxIterations;
    double costTolerance;  ///< It has converged when a step changes the cost by less than this fraction.
};

struct NormalSolution {
    std::vector<double> constants;
    int iterations;
    bool converged;
    std::string message;           ///< Ceres's reason for stopping
    std::vector<int> unaffecting;  ///< free constants that no sample depends on
};

NormalSolution solve(const NormalProblem& problem);

/// From Ceres's covariance at the problem's constants: the variance of each free one, if residuals have variance 1.
/// It is infinite for one that has no effect, or whose effect others can cancel.
std::vector<double> unitVariances(const NormalProblem& problem);

}  // namespace kerato
