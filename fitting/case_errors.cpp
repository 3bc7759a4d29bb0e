#include "fitting/case_errors.h"

#include <algorithm>
#include <bit>
#include <set>

namespace kerato {
namespace {

template <bool IsRelative>
float differenceOf(float value, float exact) {
    return IsRelative ? (value - exact) / std::max(std::abs(exact), static_cast<float>(blackLevel)) : value - exact;
}

template <bool IsRelative>
CaseError measureCase(const float* values, const float* exact, std::size_t azimuths,
                      const std::vector<double>& weights) {
    CaseError error;
    for (const double weight : weights) {
        float absolute = 0, squared = 0, light = 0, excess = 0;
        std::int32_t largest = 0;  // Positive floats sort as their bits do, and clang vectorizes only that maximum.
#pragma omp simd reduction(+ : absolute, squared, light, excess) reduction(max : largest)
        for (std::size_t i = 0; i < azimuths; ++i) {
            const float difference = std::abs(differenceOf<IsRelative>(values[i], exact[i]));
            absolute += std::abs(values[i] - exact[i]);
            squared += difference > 1e-18f ? difference * difference : 0.0f;  // A denormal square would be slow.
            light += std::abs(exact[i]);
            excess += values[i] - exact[i];
            const auto bits = std::bit_cast<std::int32_t>(difference);
            largest = bits > largest ? bits : largest;
        }
        error = {error.absolute + weight * absolute, error.squared + weight * squared, error.exact + weight * light,
                 error.excess + weight * excess, std::max<double>(error.largest, std::bit_cast<float>(largest))};
        values += azimuths;
        exact += azimuths;
    }
    return error;
}

Traced distanceBetween(const Traced& x0, const Traced& y0, const Traced& x1, const Traced& y1) {
    return sqrt(sqr(x1 - x0) + sqr(y1 - y0));
}

/// Where case c of a slab lies among all. The slab starts at case `first` of each channel.
std::size_t caseIndex(const Sampling& sampling, const Shape& slab, std::uint32_t first, std::size_t c) {
    return c / slab.size[caseAxis] * sampling.samples.shape().size[caseAxis] + first + c % slab.size[caseAxis];
}

/// Adds the cases of one slab.
template <bool IsRelative>
void measureSlab(OutputCases& output, const Sampling& sampling, const Shape& slab, std::uint32_t first,
                 std::span<const float> values, std::span<const float> exact, int threads) {
    const std::size_t lights = sampling.lights();
    std::vector<CaseError> errors(values.size() / lights);
#pragma omp parallel for num_threads(threads) if (values.size() > 1 << 15)
    for (std::size_t c = 0; c < errors.size(); ++c)
        errors[c] = measureCase<IsRelative>(&values[c * lights], &exact[c * lights], slab.size[azimuthAxis],
                                            sampling.weight.values());

    for (std::size_t c = 0; c < errors.size(); ++c) {
        output.cases[caseIndex(sampling, slab, first, c)] = errors[c];
        if (errors[c].largest <= output.worst.difference) continue;
        for (std::size_t i = c * lights; i < (c + 1) * lights; ++i) {
            const double difference = std::abs(differenceOf<IsRelative>(values[i], exact[i]));
            if (difference <= output.worst.difference) continue;
            output.worst = {slab.position(static_cast<std::uint32_t>(i)), difference, values[i], exact[i]};
            output.worst.position[caseAxis] += first;
        }
    }
}

}  // namespace

bool CandidateCases::isHeadline(const OutputCases& output) const {
    return std::find(headlineOutputs.begin(), headlineOutputs.end(), output.name) != headlineOutputs.end();
}

std::vector<double> CandidateCases::misplaced() const {
    std::vector<double> fractions(light.size());
    for (const OutputCases& output : outputs)
        for (std::size_t c = 0; isHeadline(output) && c < light.size(); ++c)
            fractions[c] += output.cases[c].absolute / light[c];
    return fractions;
}

std::vector<CandidateCases> measureCases(Device& device, const Comparison& comparison, const Sampling& sampling,
                                         const Progress& progress) {
    const Shape& shape = sampling.samples.shape();
    std::vector<CandidateCases> all;
    std::set<std::string> needed;
    for (const Candidate& candidate : comparison.candidates) {
        CandidateCases& cases = all.emplace_back(CandidateCases{{}, candidate.headlineOutputs()});
        for (const std::string& output : candidate.outputs)
            cases.outputs.push_back({output, std::vector<CaseError>(shape.count() / sampling.lights()), {}});
        cases.coverage.assign(shape.count() / sampling.lights(), 1);
        if (comparison.isDistance()) {
            cases.headlineOutputs = {"distance"};
            cases.outputs.push_back({"distance", cases.outputs.front().cases, {}});
        }
        needed.insert(candidate.outputs.begin(), candidate.outputs.end());
    }
    const std::vector<std::string> exactOutputs(needed.begin(), needed.end());
    const auto measure = comparison.isRelative() ? measureSlab<true> : measureSlab<false>;

    constexpr std::size_t slabSamples = 1 << 19;
    const auto step =
        static_cast<std::uint32_t>(std::max<std::size_t>(1, slabSamples / shape.with(caseAxis, 1).count()));
    for (std::uint32_t first = 0; first < shape.size[caseAxis]; first += step) {
        const Samples slab = sampling.samples.slice(caseAxis, first, step);
        Job exactJob(device, Precision::single);
        const Fields fields =
            evaluate(comparison.reference, exactJob, slab, outputIndices(comparison.reference, exactOutputs));
        const Counted counted(comparison.reference, exactJob, slab);
        std::map<std::string, std::pair<Field, std::span<const float>>> exact;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const Field field = counted.only(exactJob, fields[i]);
            exact[exactOutputs[i]] = {field, exactJob.read<float>(field)};
        }
        const std::vector<double> coverage =
            counted.mask() ? sampling.caseMeans(exactJob.read<float>(*counted.mask())) : std::vector<double>();

        for (std::size_t m = 0; m < all.size(); ++m) {
            const auto& [model, outputs] = comparison.candidates[m];
            Job job(device, Precision::single);
            Fields values = evaluate(model, job, slab, outputIndices(model, outputs));
            for (Field& field : values) field = counted.only(job, field);
            std::vector<std::span<const float>> truths;
            for (const std::string& output : outputs) truths.push_back(exact[output].second);
            if (comparison.isDistance()) {
                values.push_back(
                    job.map(distanceBetween, values[0], values[1], exact[outputs[0]].first, exact[outputs[1]].first));
                truths.push_back(job.read<float>(job.expand(job.upload(0.0), slab.shape())));
            }
            for (std::size_t i = 0; i < values.size(); ++i)
                measure(all[m].outputs[i], sampling, slab.shape(), first, job.read<float>(values[i]), truths[i],
                        device.hostThreads());
            for (std::size_t c = 0; c < coverage.size(); ++c)
                all[m].coverage[caseIndex(sampling, slab.shape(), first, c)] = coverage[c];
        }
        if (progress) progress(static_cast<double>(first + slab.shape().size[caseAxis]) / shape.size[caseAxis]);
    }

    for (CandidateCases& cases : all) {
        std::vector<double> sums(cases.outputs.front().cases.size());
        for (const OutputCases& output : cases.outputs)
            for (std::size_t c = 0; cases.isHeadline(output) && c < sums.size(); ++c) sums[c] += output.cases[c].exact;
        cases.light = withBlackFloor(comparison.isDistance() ? cases.coverage : sums, comparison.reference);
    }
    return all;
}

}  // namespace kerato
