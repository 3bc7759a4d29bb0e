#include "fitting/fit.h"

#include <algorithm>

#include "fitting/normal_equations.h"
#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

/// A fit would follow too few cases too closely, so each constant gets a dozen however many lights they have.
std::size_t sampleCount(const Comparison& comparison, const FitOptions& options, const LightGrid& grid) {
    const std::size_t parameters = rangesOf(comparison.inputs, Role::parameter).size();
    const std::size_t usual =
        std::max<std::size_t>(128 * std::min<std::size_t>(parameters, 4), 1) * coarsestLights(comparison).count();
    const std::size_t least = 12 * comparison.candidates.front().model.constants.size() * grid.count();
    return options.samples.value_or(
        std::min({std::max(usual, least), maxFitSamples / 4, comparison.affordableSamples()}));
}

/// The model's constants with the options' bounds, starting values and choice of free ones.
std::vector<Constant> constantsFor(const Model& model, const FitOptions& options) {
    if (model.constants.empty())
        throw InputError("{} has no constants to fit; its inputs can be fitted --against a file of measurements",
                         model.name);
    std::vector<Constant> constants = model.constants;
    if (!options.free.empty())
        for (Constant& constant : constants) constant.isFree = false;
    for (const std::string& name : options.free) requireNamed(constants, "constant", name).isFree = true;
    for (const Setting& bound : options.bounds) {
        Constant& constant = requireNamed(constants, "constant", bound.name);
        const auto* range = bound.as<Range>();
        if (range == nullptr)
            throw InputError("the bounds of {} are {}; write LOW:HIGH", bound.name, toString(bound.value));
        if (!constant.isFree)
            throw InputError("{} has bounds but is not free; name it in --free, or fix it with --start", bound.name);
        for (const double end : {range->low, range->high}) Constant(constant).set(end);
        constant.bounds = *range;
        constant.value = std::clamp(constant.value, range->low, range->high);
    }
    for (const Setting& start : options.start) requireNamed(constants, "constant", start.name).set(start.value);
    return constants;
}

/// The reference's values on the device, with the scale that turns a difference into the objective's residual.
std::vector<FitTarget> targetsFor(Job& job, const Comparison& comparison, const Sampling& sampling,
                                  Objective objective) {
    const Candidate& candidate = comparison.candidates.front();
    const std::vector<std::string> outputs = candidate.headlineOutputs();
    const Fields exact =
        evaluate(comparison.reference, job, sampling.samples, outputIndices(comparison.reference, outputs));
    const Shape cases = sampling.samples.shape().with(azimuthAxis, 1).with(elevationAxis, 1);

    const Counted counted(comparison.reference, job, sampling.samples);
    std::vector<double> light(cases.count());
    for (const Field& field : exact) {
        const std::vector<double> means = sampling.caseMeans(job.read<float>(counted.only(job, field)));
        std::transform(light.begin(), light.end(), means.begin(), light.begin(), std::plus());
    }
    const Column floored(cases, withBlackFloor(light, comparison.reference));
    const auto scaleFor = [&](const Field& field) {
        if (objective == Objective::squares) return Column(1 / floored.greatest());  // so that floats hold the squares
        if (objective == Objective::misplacedLight) return map([](double mean) { return 1 / mean; }, floored);
        const std::span<const float> values = job.read<float>(field);
        return map([](double value, double mean) { return 1 / std::max(std::abs(value), 1e-3 * mean); },
                   Column(field.shape, {values.begin(), values.end()}), floored);
    };

    const Column isCounted = counted.mask() ? job.download(*counted.mask()) : Column(1);
    const Field weight =
        job.upload(map([&](double w, double counts) { return w * counts / static_cast<double>(cases.count()); },
                       sampling.weight, isCounted));
    std::vector<FitTarget> targets;
    for (std::size_t i = 0; i < outputs.size(); ++i)
        targets.push_back({candidate.model.outputIndex(outputs[i]), exact[i], job.upload(scaleFor(exact[i])), weight});
    return targets;
}

NormalSolution minimize(Device& device, const Comparison& comparison, const Sampling& sampling,
                        const std::vector<Constant>& constants, Objective objective, int maxIterations,
                        const Progress& progress) {
    const bool isMisplacedLight = objective == Objective::misplacedLight;
    NormalProblem problem{{}, {}, {}, {}, maxIterations, isMisplacedLight ? misplacedLightTolerance : 1e-8};
    for (int i = 0; i < std::ssize(constants); ++i) {
        problem.constants.push_back(constants[i].value);
        problem.bounds.push_back(constants[i].bounds);
        if (constants[i].isFree) problem.free.push_back(i);
    }

    const Model& model = comparison.candidates.front().model;
    Job job(device, Precision::single);
    const Call call = model.formula(job, withStandInsConverted(model, sampling.samples));
    std::vector<NormalEquations> parts;
    for (const FitTarget& target : targetsFor(job, comparison, sampling, objective))
        parts.emplace_back(job, call, target, problem, isMisplacedLight ? misplacedLightSoftness : 0);
    int passes = 0;
    problem.accumulate = [&](std::span<const double> values, std::span<double> sums) {
        for (const NormalEquations& part : parts) part.accumulate(values, sums);
        if (progress) progress(1 - std::exp(-++passes / 25.0));  // The end is not known, and most fits take under 50.
    };
    return solve(problem);
}

}  // namespace

void checkFit(const Model& model, const FitOptions& options) {
    constantsFor(model, options);
}

Fit fit(Device& device, const Comparison& comparison, const FitOptions& options, const Progress& progress) {
    const Candidate& candidate = comparison.candidates.front();
    if (comparison.inputs.settingsOf<Range>().empty())
        throw InputError("every input is fixed, so there is nothing to fit over; give one a range");
    const std::vector<Constant> constants = constantsFor(candidate.model, options);
    const Objective objective = options.objective.value_or(candidate.model.objective);

    const LightGrid grid = resolveLights(device, comparison);
    const Sampling sampling =
        sampleDomain(comparison.inputs, grid, sampleCount(comparison, options, grid), Purpose::fitting);
    const NormalSolution solution =
        minimize(device, comparison, sampling, constants, objective, options.maxIterations, progress);

    Fit result{.model = candidate.model,
               .objective = objective,
               .samples = sampling.samples.shape().count(),
               .iterations = solution.iterations,
               .converged = solution.converged,
               .message = solution.message};
    result.model.origin = candidate.model.catalogName();
    if (!result.model.published) result.model.published = std::make_shared<Model>(candidate.model);
    for (std::size_t i = 0; i < constants.size(); ++i) {
        const double value = result.model.constants[i].value = solution.constants[i];
        if (!constants[i].isFree) continue;
        result.free.push_back(constants[i].name);
        if (value <= constants[i].bounds.low || value >= constants[i].bounds.high)
            result.atBound.push_back(constants[i].name);
    }
    for (const int index : solution.unaffecting) result.unaffecting.push_back(constants[index].name);

    const Comparison both{{{*result.model.published, candidate.outputs}, {result.model, candidate.outputs}},
                          comparison.reference,
                          comparison.inputs};
    const std::vector<ModelErrors> errors = measureErrors(device, both, grid);
    result.before = errors[0];
    result.after = errors[1];
    return result;
}

double fittingSeconds(const Comparison& comparison, const FitOptions& options) {
    constexpr double passes = 25, nanosecondsPerConstant = 0.5;
    const auto constants = static_cast<double>(comparison.candidates.front().model.constants.size());
    const LightGrid grid = coarsestLights(comparison);
    const Samples samples =
        sampleDomain(comparison.inputs, grid, sampleCount(comparison, options, grid), Purpose::fitting).samples;
    const double nanoseconds =
        comparison.reference.nanosecondsPerSample(samples) + passes * nanosecondsPerConstant * constants;
    return measuringSeconds(comparison) + 1e-9 * nanoseconds * static_cast<double>(samples.shape().count());
}

void checkFittedOutputs(const Comparison& comparison, const std::vector<std::string>& asked) {
    if (asked.size() > comparison.candidates.front().headlineOutputs().size())
        throw InputError("total holds the other outputs already; fit it, or fit those");
}

}  // namespace kerato
