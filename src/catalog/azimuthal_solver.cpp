#include "catalog/azimuthal_solver.h"

#include <numeric>

#include "catalog/azimuthal_series.h"
#include "catalog/hair_arguments.h"
#include "hair/accuracy.h"

namespace kerato::catalog {

namespace {

Fields solveAtOneRoughness(Job& job, const Samples& samples, const AzimuthalProblem& problem, const Wanted& wanted) {
    const hair::Fiber<Field> strand = fiber(job, samples, problem.cosTheta);
    const Column deviation = map(hair::azimuthalDeviation, samples["beta_n"]);
    const auto withGain = [&](const hair::Lobes<Field>& lobes) {
        const Call product(hair::Product(), {problem.gain, lobes});
        return job.run(product, product.shape(), wanted);
    };

    if (samples.has("h"))
        return withGain(job.run(hair::NearAzimuthal{problem.detector, problem.attenuation},
                                {strand, offset(job, samples["h"]), job.upload(deviation), phiRadians(job, samples)}));

    const Column panelWidth =
        map([&](double w) { return hair::panelWidthForDetector(problem.detector, w, job.tolerance()); }, deviation);
    const AzimuthalSeries series(job, samples, problem, strand, deviation, panelWidth.least());
    if (!series.isWorthwhile())
        return withGain(job.run(hair::FarAzimuthal{problem.detector, problem.attenuation},
                                {strand, job.upload(panelWidth), job.upload(deviation), phiRadians(job, samples)}));

    // Where N is as large as the result, a second pass over it would cost more than the series did.
    const bool wantsTotal = wanted[hair::lobeCount];
    if (!wantsTotal && series.canApply(problem.gain)) {
        const hair::Lobes<Field> lobes = series.sum(wanted, problem.gain);
        return {lobes.begin(), lobes.end()};
    }
    return withGain(series.sum(wantsTotal ? Wanted().set() : wanted, AzimuthalProblem().gain));
}

/// Of 1 / deviation to this power, over the roughnesses.
double meanSharpness(const Samples& samples, int power) {
    const Column all =
        map([&](double beta) { return std::pow(hair::azimuthalDeviation(beta), -power); }, samples["beta_n"]);
    return std::accumulate(all.values().begin(), all.values().end(), 0.0) / static_cast<double>(all.values().size());
}

}  // namespace

Fields solveAzimuthal(Job& job, const Samples& samples, const AzimuthalProblem& problem, const Wanted& wanted) {
    const auto isOwn = [&](int p) { return samples.has(lobeInput("beta_n", p)); };
    if (!isOwn(hair::R) && !isOwn(hair::TT) && !isOwn(hair::TRT))
        return solveAtOneRoughness(job, samples, problem, wanted);

    hair::Lobes<Field> lobes;
    for (int p = 0; p < hair::lobeCount; ++p) {
        if (!wanted[p] && !wanted[hair::lobeCount]) continue;
        Samples own = samples;
        own.set("beta_n", ofLobe(samples, "beta_n", p));
        lobes[p] = solveAtOneRoughness(job, own, problem, Wanted().set(p))[p];
    }
    const Call total(hair::Product(), {AzimuthalProblem().gain, lobes});
    return job.run(total, total.shape(), wanted);
}

double directSumNanoseconds(const Samples& samples) {
    return 60 * std::max(meanSharpness(samples, 1), 4.0);
}

double azimuthalNanoseconds(const Samples& samples) {
    if (samples.has("h")) return 10;
    const std::size_t angles = samples["phi"].shape().count();
    const bool isScattered = angles == samples.shape().with(channelAxis, 1).count();
    return angles < 4 || isScattered ? directSumNanoseconds(samples) : 3 + 0.012 * meanSharpness(samples, 2);
}

}  // namespace kerato::catalog
