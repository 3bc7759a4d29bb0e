#include "fitting/errors.h"

#include <algorithm>
#include <numeric>

#include "fitting/case_errors.h"
#include "model/error.h"

namespace kerato {
namespace {

/// Enough cases that the figures hold to about three digits.
Sampling testSamples(const Comparison& comparison, const LightGrid& grid) {
    const Inputs& inputs = comparison.inputs;
    constexpr std::size_t cases = 2048, mostSamples = std::size_t{1} << 25;
    const std::size_t channels = inputs.samples().shape().size[channelAxis];
    return sampleDomain(
        inputs, grid,
        std::min({cases * channels * grid.refined().count(), mostSamples, comparison.affordableSamples()}),
        Purpose::testing);
}

Error summarize(const OutputCases& output, const CandidateCases& candidate, const Inputs& inputs,
                const Samples& samples) {
    Error error{.name = output.name,
                .max = output.worst.difference,
                .worstValue = output.worst.value,
                .worstExact = output.worst.exact};
    const std::vector<double>& light = candidate.light;
    const double counted = std::accumulate(candidate.coverage.begin(), candidate.coverage.end(), 0.0);
    const auto cases = static_cast<double>(light.size());
    for (std::size_t c = 0; c < light.size(); ++c) {
        error.misplacedLight += output.cases[c].absolute / light[c] / cases;
        error.energyGain += output.cases[c].excess / light[c] / cases;
        error.rms += output.cases[c].squared / counted;
    }
    error.rms = std::sqrt(error.rms);

    for (const Setting& range : inputs.settingsOf<Range>())
        error.worstPoint.push_back({range.name, samples[range.name].at(output.worst.position)});
    if (samples.isRgb())
        error.worstPoint.push_back({"channel", std::string(1, "RGB"[output.worst.position[channelAxis]])});
    return error;
}

Error pooled(const std::vector<Error>& errors) {
    if (errors.size() == 1) return errors.front();
    Error all =
        *std::max_element(errors.begin(), errors.end(), [](const Error& a, const Error& b) { return a.max < b.max; });
    all.name = "all";
    all.misplacedLight = all.energyGain = all.rms = 0;
    for (const Error& error : errors) {
        all.misplacedLight += error.misplacedLight;
        all.energyGain += error.energyGain;
        all.rms += sqr(error.rms) / static_cast<double>(errors.size());
    }
    all.rms = std::sqrt(all.rms);
    return all;
}

}  // namespace

std::vector<ModelErrors> measureErrors(Device& device, const Comparison& comparison, const LightGrid& grid,
                                       const Progress& progress) {
    const Sampling sampling = testSamples(comparison, grid);
    std::vector<ModelErrors> all;
    for (const CandidateCases& cases : measureCases(device, comparison, sampling, progress)) {
        const std::vector<double>& light = cases.light;
        if (*std::max_element(light.begin(), light.end()) <= blackLevel)
            throw InputError("{} of {} is zero all over this domain, so no error can be a fraction of it",
                             fmt::join(cases.headlineOutputs, ", "), comparison.reference.name);

        ModelErrors errors;
        std::vector<Error> headline;
        for (const OutputCases& output : cases.outputs) {
            errors.outputs.push_back(summarize(output, cases, comparison.inputs, sampling.samples));
            if (cases.isHeadline(output)) headline.push_back(errors.outputs.back());
        }
        errors.overall = pooled(headline);
        if (!std::isfinite(errors.overall.misplacedLight + errors.overall.rms))
            throw std::runtime_error(fmt::format(
                "{} is not finite all over this domain, or is too far from {} for a float to hold the error",
                comparison.candidates[all.size()].model.name, comparison.reference.name));

        errors.median = quantileOf(cases.misplaced(), 0.5);
        errors.percentile95 = quantileOf(cases.misplaced(), 0.95);
        errors.samples = sampling.samples.shape().count();
        all.push_back(errors);
    }
    return all;
}

double measuringSeconds(const Comparison& comparison) {
    const Samples samples = testSamples(comparison, coarsestLights(comparison)).samples;
    double nanoseconds = comparison.reference.nanosecondsPerSample(samples);
    for (const Candidate& candidate : comparison.candidates)
        nanoseconds += candidate.model.nanosecondsPerSample(samples);
    return 1e-9 * nanoseconds * static_cast<double>(samples.shape().count());
}

double quantileOf(std::vector<double> values, double fraction) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size()));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

}  // namespace kerato
