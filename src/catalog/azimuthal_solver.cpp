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

/// Over the roughnesses, of a cost that is a function of the detector's deviation.
template <class Function>
double meanOf(const Samples& samples, Function function) {
    const Column all = map(function, map(hair::azimuthalDeviation, samples["beta_n"]));
    // SIMD lanes wait for the slowest, and they run on into the second axis.
    if (all.shape().varies(0) || (all.shape().varies(1) && samples.shape().size[0] < 32)) return all.greatest();
    return std::accumulate(all.values().begin(), all.values().end(), 0.0) / static_cast<double>(all.values().size());
}

double panelsFor(const Samples& samples, hair::Detector detector, double tolerance) {
    return meanOf(samples, [&](double w) { return (pi / 2) / hair::panelWidthForDetector(detector, w, tolerance); });
}

double azimuthalNanoseconds(const Samples& samples, hair::Detector detector, Precision precision) {
    if (samples.has("h")) return 10;
    if (samples.has("detector")) detector = samples.choice<hair::Detector>("detector");
    const double perPanel = detector == hair::Detector::logistic ? 80 : 190;
    if (precision == Precision::reference) return 3 * perPanel * panelsFor(samples, detector, referenceTolerance);

    const double direct = perPanel * panelsFor(samples, detector, defaultTolerance);
    const std::size_t angles = samples.valueOr("phi", 0).shape().count();
    if (angles < 4 || angles == samples.shape().with(channelAxis, 1).count()) return direct;
    // As the lobes narrow, a series needs both more terms and more nodes.
    return std::min(direct, 3 + sqr(perPanel) * 2e-6 * meanOf(samples, [](double w) { return 1 / sqr(w); }));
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

Model withAzimuthalCost(Model model, hair::Detector detector, double factor) {
    model.nanosecondsPerSample = [=](const Samples& s) {
        return factor * azimuthalNanoseconds(s, detector, Precision::single);
    };
    model.nanosecondsInDouble = [=](const Samples& s) {
        return factor * azimuthalNanoseconds(s, detector, Precision::reference);
    };
    return model;
}

}  // namespace kerato::catalog
