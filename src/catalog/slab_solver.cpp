#include "catalog/slab_solver.h"

#include "catalog/hair_arguments.h"
#include "catalog/path_batches.h"

namespace kerato::catalog {
namespace {

using hair::SlabPaths;

bool hasLight(const Samples& samples) {
    return samples.has("theta_i") || samples.has("phi");
}

}  // namespace

Fields solveSlab(Job& job, const Samples& s, const Wanted& /*wanted*/) {
    const PathBatches batches(s["paths"], s.shape());

    Job tracer(job.device(), Precision::single);
    const hair::Strand<Field> strand{contrast(tracer, s),  sigma(tracer, s),      angle(tracer, s["tilt"]),
                                     variances(tracer, s), deviations(tracer, s), tints(tracer, s)};
    const auto sums =
        tracer.run(SlabPaths{hasLight(s) ? SlabPaths::Lighting::oneDirection : SlabPaths::Lighting::everywhere},
                   {strand, angle(tracer, s["theta_o"]), angle(tracer, s.valueOr("theta_i", 0)),
                    radians(tracer, s["phi_o"]), radians(tracer, map(wrapDegrees, s.valueOr("phi", 0))),
                    tracer.upload(s["depth"]), tracer.upload(batches.boundary(0)), tracer.upload(batches.boundary(1))});

    const auto mean = [&](int output) { return batches.mean(tracer, sums[output]); };
    const auto standardError = [](double first, double second, double count) {
        return std::sqrt(std::max(second - first * first, 0.0) / (count - 1));
    };
    Fields fields(SlabPaths::outputs);
    for (int i = 0; i < SlabPaths::tallies; ++i) {
        const Column estimate = mean(i);
        fields[i] = job.upload(estimate);
        fields[SlabPaths::tallies + i] =
            job.upload(map(standardError, estimate, mean(SlabPaths::tallies + i), batches.paths()));
    }
    fields[SlabPaths::events] = job.upload(mean(SlabPaths::events));
    return fields;
}

double slabNanoseconds(const Samples& samples) {
    // A path ends by leaving or by being absorbed.
    const double absorption = samples.has("sigma_a") ? samples["sigma_a"].least() : 0.2;
    const double events = 2 + std::min(3 * samples["depth"].greatest(), 1 / (absorption + 0.01));
    return samples["paths"].greatest() * events * (hasLight(samples) ? 16 : 8);
}

}  // namespace kerato::catalog
