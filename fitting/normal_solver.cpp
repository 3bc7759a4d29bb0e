#include "fitting/normal_solver.h"

#include <Eigen/Cholesky>
#include <ceres/cost_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include <algorithm>

#include "model/kernels.h"

namespace kerato {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// JᵀJ, Jᵀr and the sum of the losses, over the free constants.
struct Normals {
    MatrixXd hessian;
    VectorXd gradient;
    double loss = 0;
};

class FactoredCost final : public ceres::CostFunction {
  public:
    explicit FactoredCost(const NormalProblem& problem) : problem_(problem), count_(std::ssize(problem.free)) {
        set_num_residuals(static_cast<int>(count_) + 1);
        mutable_parameter_block_sizes()->push_back(static_cast<int>(count_));
    }

    bool Evaluate(const double* const* parameters, double* residuals, double** jacobians) const override {
        Normals normals = normalsAt(parameters[0]);
        if (!std::isfinite(normals.loss) || !normals.hessian.allFinite()) return false;
        holdAtBounds(normals, parameters[0]);

        // With a unit diagonal, a pivot is the share of a column that those before it do not explain. The sums are
        // made of floats, so a share below their precision marks a redundant constant, and its row is left at zero.
        constexpr double smallestPivot = 1e-6;
        const VectorXd norms = normals.hessian.diagonal().cwiseSqrt();
        const VectorXd inverse = (norms.array() > 0).select(norms.cwiseInverse(), 0);
        const Eigen::LDLT<MatrixXd> factors(inverse.asDiagonal() * normals.hessian * inverse.asDiagonal());
        const VectorXd roots = (factors.vectorD().array() > smallestPivot).select(factors.vectorD().cwiseSqrt(), 0);
        const VectorXd projected =
            factors.matrixL().solve(factors.transpositionsP() * inverse.cwiseProduct(normals.gradient));

        Eigen::Map<VectorXd> residual(residuals, count_ + 1);
        residual.head(count_) = (roots.array() > 0).select(projected.cwiseQuotient(roots), 0);
        residual(count_) = std::sqrt(std::max(0.0, normals.loss - residual.head(count_).squaredNorm()));
        if (jacobians == nullptr || jacobians[0] == nullptr) return true;

        // Ceres's row-major Jacobian is this column-major transpose.
        Eigen::Map<MatrixXd> transposed(jacobians[0], count_, count_ + 1);
        const MatrixXd lower = factors.transpositionsP().transpose() * MatrixXd(factors.matrixL());
        transposed.leftCols(count_) = norms.asDiagonal() * lower * roots.asDiagonal();
        transposed.col(count_).setZero();
        return true;
    }

    std::vector<double> allConstants(const double* free) const {
        std::vector<double> constants = problem_.constants;
        for (Index i = 0; i < count_; ++i) constants[problem_.free[i]] = free[i];
        return constants;
    }

    /// Ceres asks for the cost of a step and then for its Jacobian, and one pass over the samples gives both.
    const Normals& normalsAt(const double* free) const {
        const std::vector<double> constants = allConstants(free);
        if (constants == cachedAt_) return cached_;
        const int n = static_cast<int>(constants.size());
        std::vector<double> sums(normalSumCount(n));
        problem_.accumulate(constants, sums);

        const auto sum = [&](int row, int column) { return sums[row * (row + 1) / 2 + column]; };
        cached_ = {MatrixXd(count_, count_), VectorXd(count_), sums.back()};
        for (Index i = 0; i < count_; ++i) {
            cached_.gradient(i) = sum(n, problem_.free[i]);
            for (Index j = 0; j <= i; ++j)
                cached_.hessian(i, j) = cached_.hessian(j, i) = sum(problem_.free[i], problem_.free[j]);
        }
        cachedAt_ = constants;
        return cached_;
    }

  private:
    /// Ceres only clips a step to the bounds, and stalls when the clipped step no longer descends. A constant that
    /// presses against its bound is therefore hidden from it, so that the step is made by the others.
    void holdAtBounds(Normals& normals, const double* free) const {
        for (Index i = 0; i < count_; ++i) {
            const Range& bounds = problem_.bounds[problem_.free[i]];
            if (normals.gradient(i) > 0 ? free[i] > bounds.low : free[i] < bounds.high) continue;
            normals.hessian.row(i).setZero();
            normals.hessian.col(i).setZero();
            normals.gradient(i) = 0;
        }
    }

    const NormalProblem& problem_;
    Index count_;
    mutable std::vector<double> cachedAt_;
    mutable Normals cached_;
};

}  // namespace

NormalSolution solve(const NormalProblem& problem) {
    std::vector<double> free;
    free.reserve(problem.free.size());
    for (const int index : problem.free) free.push_back(problem.constants[index]);

    FactoredCost cost(problem);
    ceres::Problem::Options borrowing;
    borrowing.cost_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
    ceres::Problem ceresProblem(borrowing);
    ceresProblem.AddResidualBlock(&cost, nullptr, free.data());
    for (int i = 0; i < std::ssize(free); ++i) {
        ceresProblem.SetParameterLowerBound(free.data(), i, problem.bounds[problem.free[i]].low);
        ceresProblem.SetParameterUpperBound(free.data(), i, problem.bounds[problem.free[i]].high);
    }

    ceres::Solver::Options options;
    options.linear_solver_type = ceres::DENSE_QR;
    options.logging_type = ceres::SILENT;
    options.max_num_iterations = problem.maxIterations;
    options.max_num_line_search_step_size_iterations = 0;  // Each would be another pass over the samples.
    options.initial_trust_region_radius = 10;              // A bold first step lands on bounds, and in a worse valley.
    options.function_tolerance = problem.costTolerance;
    options.gradient_tolerance = 0;  // It is absolute, and a faint lobe has a faint gradient.
    options.parameter_tolerance = 1e-7;
    ceres::Solver::Summary summary;
    ceres::Solve(options, &ceresProblem, &summary);

    const Normals& normals = cost.normalsAt(free.data());
    NormalSolution solution{cost.allConstants(free.data()),

                            std::max(0, static_cast<int>(summary.iterations.size()) - 1),
                            summary.termination_type == ceres::CONVERGENCE,
                            summary.message,
                            {}};
    for (Index i = 0; i < std::ssize(free); ++i)
        if (normals.hessian(i, i) == 0) solution.unaffecting.push_back(problem.free[i]);
    return solution;
}

}  // namespace kerato
