#include "tests/bench/jet.h"
// The formulas come after it.
#include <ceres/ceres.h>

#include <deque>
#include <iostream>

#include "catalog/catalog.h"
#include "cpu/cpu_device.h"
#include "fitting/fit.h"
#include "fitting/normal_solver.h"
#include "model/error.h"
#include "tests/bench/plain_ceres.h"
#include "tests/bench/ratios.h"

namespace kerato::bench {
namespace {

using Fast = hair::FromAngles<hair::ClosedForm<hair::Fast>>;

struct Residual {
    std::array<double, argumentCount<Fast>> arguments;
    double target, scale;

    template <class T>
    bool operator()(const T* constants, T* residual) const {
        const auto outputs =
            callFormula<T>(Fast(), [&](int i) { return T(arguments[i]); }, [&](int i) { return constants[i]; });
        *residual = scale * (outputs.back() - target);
        return true;
    }
};

/// The samples, the loss and the tolerances are those of fit().
class PlainFit {
  public:
    PlainFit(const Comparison& comparison, const FitOptions& options)
        : model_(comparison.candidates.front().model),
          constants_(model_.constantValues()),
          problem_(borrowingLosses()) {
        const auto cpu = makeCpuDevice();
        const Sampling sampling =
            sampleDomain(comparison.inputs, resolveLights(*cpu, comparison), *options.samples, Purpose::fitting);
        const Shape shape = sampling.samples.shape();
        Job job(*cpu, Precision::single);
        const auto exact =
            job.read<float>(evaluate(comparison.reference, job, sampling.samples, {hair::lobeCount}).front());
        const std::vector<double> means = sampling.caseMeans(exact);
        std::vector<std::span<const float>> arguments;
        for (const Field& field : model_.formula(job, sampling.samples).arguments)
            arguments.push_back(job.read<float>(job.expand(field, shape)));

        for (const double weight : sampling.weight.values())
            losses_.emplace_back(&softness_, weight / static_cast<double>(means.size()), ceres::DO_NOT_TAKE_OWNERSHIP);
        for (std::uint32_t i = 0; i < shape.count(); ++i) {
            auto residual = std::make_unique<Residual>(Residual{{}, exact[i], 1 / means[i / sampling.lights()]});
            for (std::size_t a = 0; a < arguments.size(); ++a) residual->arguments[a] = arguments[a][i];
            problem_.AddResidualBlock(
                new ceres::AutoDiffCostFunction<Residual, 1, constantCount<Fast>>(residual.release()),
                &losses_[shape.position(i)[elevationAxis]], constants_.data());
        }
        for (int i = 0; i < constantCount<Fast>; ++i) {
            problem_.SetParameterLowerBound(constants_.data(), i, model_.constants[i].bounds.low);
            problem_.SetParameterUpperBound(constants_.data(), i, model_.constants[i].bounds.high);
        }
    }

    void solve() {
        ceres::Solver::Options options;
        options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
        options.num_threads = defaultThreadCount();
        options.logging_type = ceres::SILENT;
        options.max_num_iterations = FitOptions().maxIterations;
        options.max_num_line_search_step_size_iterations = 0;
        options.initial_trust_region_radius = firstTrustRadius;
        options.function_tolerance = misplacedLightTolerance;
        ceres::Solver::Summary summary;
        ceres::Solve(options, &problem_, &summary);
        std::cout << summary.BriefReport() << '\n';
    }

    const std::vector<double>& constants() const { return constants_; }

    double costAt(const std::vector<double>& constants) {
        std::copy(constants.begin(), constants.end(), constants_.begin());
        ceres::Problem::EvaluateOptions options;
        options.num_threads = defaultThreadCount();
        double cost = 0;
        problem_.Evaluate(options, &cost, nullptr, nullptr, nullptr);
        return cost;
    }

  private:
    static ceres::Problem::Options borrowingLosses() {
        ceres::Problem::Options options;
        options.loss_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
        return options;
    }

    Model model_;
    std::vector<double> constants_;
    ceres::SoftLOneLoss softness_{misplacedLightSoftness};
    std::deque<ceres::ScaledLoss> losses_;
    ceres::Problem problem_;
};

}  // namespace

void addFitAgainstCeres(const std::string& name, const std::shared_ptr<Device>& device, std::size_t samples,
                        double target) {
    // Both start from the shipped constants, rounded to one digit.
    Model model = findModel("hair.fast");
    for (Constant& constant : model.constants)
        constant.value =
            std::clamp(std::stod(fmt::format("{:.1g}", constant.value)), constant.bounds.low, constant.bounds.high);
    const Comparison comparison = Comparison::of({model}, {}, {});
    const FitOptions options{.samples = samples};

    time(name + ": kerato", [=] { return [=] { fit(*device, comparison, options); }; });
    const auto plain = std::make_shared<std::optional<PlainFit>>();
    timeOnce(
        name + ": plain Ceres", [=] { plain->emplace(comparison, options); }, [=] { (*plain)->solve(); },
        [=] {
            const double theirs = (*plain)->costAt(std::vector((*plain)->constants()));
            const Fit ours = fit(*device, comparison, options);
            std::cout << fmt::format("{}: kerato took {} iterations on {} samples\n", name, ours.iterations,
                                     ours.samples);
            agreement(name + ": the final costs differ by",
                      std::abs((*plain)->costAt(ours.model.constantValues()) / theirs - 1), 1e-3);
            *plain = std::nullopt;
        });
    ratio(name + ": plain Ceres", name + ": kerato", Bound::atLeast, target);
}

}  // namespace kerato::bench
