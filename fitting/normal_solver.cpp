#include "fitting/normal_solver.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <ceres/cost_function.h>
#include <ceres/covariance.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include <algorithm>

#include "model/error.h"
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

    bool isFinite() const { return std::isfinite(loss) && hessian.allFinite(); }
};

/// What scales JᵀJ to a unit diagonal. A pivot is then the share of a column that those before it do not explain.
VectorXd inverseNorms(const MatrixXd& hessian) {
    return (hessian.diagonal().array() > 0).select(hessian.diagonal().cwiseSqrt().cwiseInverse(), 0);
}

/// The sums are made of floats, so a share below this marks a redundant constant, whose row is left at zero.
constexpr double smallestPivot = 1e-6;

class FactoredCost final : public ceres::CostFunction {
  public:
    explicit FactoredCost(const NormalProblem& problem) : problem_(problem), count_(std::ssize(problem.free)) {
        set_num_residuals(static_cast<int>(count_) + 1);
        mutable_parameter_block_sizes()->push_back(static_cast<int>(count_));
    }

    bool Evaluate(const double* const* parameters, double* residuals, double** jacobians) const override {
        Normals normals = normalsAt(parameters[0]);
        if (!normals.isFinite()) return false;
        holdAtBounds(normals, parameters[0]);

        const VectorXd norms = normals.hessian.diagonal().cwiseSqrt(), inverse = inverseNorms(normals.hessian);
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
        const int n = static_cast<int>(count_);
        std::vector<double> sums(triangleIndex(n + 1) + 1);
        problem_.accumulate(constants, sums);

        cached_ = {MatrixXd(n, n), VectorXd(n), sums.back()};
        for (int i = 0; i < n; ++i) {
            cached_.gradient(i) = sums[triangleIndex(n, i)];
            for (int j = 0; j <= i; ++j) cached_.hessian(i, j) = cached_.hessian(j, i) = sums[triangleIndex(i, j)];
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

/// A problem as Ceres takes it.
struct Posed {
    explicit Posed(const NormalProblem& problem) : cost(problem), ceresProblem(borrowing()) {
        for (const int index : problem.free) free.push_back(problem.constants[index]);
        ceresProblem.AddResidualBlock(&cost, nullptr, free.data());
    }

    static ceres::Problem::Options borrowing() {
        ceres::Problem::Options options;
        options.cost_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
        return options;
    }

    std::vector<double> free;
    FactoredCost cost;
    ceres::Problem ceresProblem;
};

}  // namespace

NormalSolution solve(const NormalProblem& problem) {
    auto [free, cost, ceresProblem] = Posed(problem);
    if (!cost.normalsAt(free.data()).isFinite())
        throw InputError(
            "at the starting values, the model or its slope is not finite everywhere in the domain; "
            "give others with --start, or guard its roots, logarithms and divisions");
    for (int i = 0; i < std::ssize(free); ++i) {
        ceresProblem.SetParameterLowerBound(free.data(), i, problem.bounds[problem.free[i]].low);
        ceresProblem.SetParameterUpperBound(free.data(), i, problem.bounds[problem.free[i]].high);
    }

    ceres::Solver::Options options;
    options.linear_solver_type = ceres::DENSE_QR;
    options.logging_type = ceres::SILENT;
    options.max_num_iterations = problem.maxIterations;
    options.max_num_line_search_step_size_iterations = 0;  // Each would be another pass over the samples.
    options.initial_trust_region_radius = firstTrustRadius;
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

std::vector<double> unitVariances(const NormalProblem& problem) {
    constexpr double unknown = std::numeric_limits<double>::infinity();
    NormalProblem unbounded = problem;  // A constant at its bound is no better known for that.
    unbounded.bounds.assign(problem.bounds.size(), {-unknown, unknown});
    auto [free, cost, ceresProblem] = Posed(unbounded);
    const Index count = std::ssize(free);

    // Ceres would drop a direction that the data do not see, and report no variance along it.
    const MatrixXd& hessian = cost.normalsAt(free.data()).hessian;
    const VectorXd inverse = inverseNorms(hessian);
    const Eigen::SelfAdjointEigenSolver<MatrixXd> directions(inverse.asDiagonal() * hessian * inverse.asDiagonal());
    std::vector<double> variances(count);
    for (Index k = 0; k < count && directions.eigenvalues()(k) <= smallestPivot; ++k)
        for (Index i = 0; i < count; ++i)
            if (std::abs(directions.eigenvectors()(i, k)) > 0.1) variances[i] = unknown;

    ceres::Covariance::Options options;
    options.algorithm_type = ceres::DENSE_SVD;
    options.null_space_rank = -1;
    options.min_reciprocal_condition_number = 1e-24;
    ceres::Covariance covariance(options);
    MatrixXd matrix(count, count);
    if (!covariance.Compute(std::vector<const double*>{free.data()}, &ceresProblem) ||
        !covariance.GetCovarianceBlock(free.data(), free.data(), matrix.data()))
        throw std::runtime_error("Ceres could not compute the covariance");
    for (Index i = 0; i < count; ++i) variances[i] += matrix(i, i);
    return variances;
}

}  // namespace kerato
