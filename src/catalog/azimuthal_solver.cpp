#include "catalog/azimuthal_solver.h"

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

double azimuthalNanoseconds(const Samples& samples) {
    const bool isDirectSum = !samples.has("h") && samples["phi"].shape().count() < 4;
    const bool isScattered =
        !samples.has("h") && samples["phi"].shape().count() == samples.shape().with(channelAxis, 1).count();
    return isDirectSum || isScattered ? 300 : 3;
}

}  // namespace kerato::catalog
