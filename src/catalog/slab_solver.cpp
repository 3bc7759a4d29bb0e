#include "catalog/slab_solver.h"

#include "catalog/hair_arguments.h"

namespace kerato::catalog {
namespace {

using hair::SlabPaths;

bool hasLight(const Samples& samples) {
    return samples.has("theta_i") || samples.has("phi");
}

/// The paths of a sample are split into batches until there are enough to fill a GPU.
std::size_t batchCount(const Samples& samples) {
    constexpr std::size_t enoughThreads = 1 << 18, fewestPaths = 64;
    const std::size_t most = 1 + static_cast<std::size_t>(samples["paths"].greatest()) / fewestPaths;
    return std::clamp<std::size_t>(enoughThreads / samples.shape().count(), 1, most);
}

Column sumOverBatches(Job& job, const Field& field) {
    const Shape shape = field.shape.with(solverAxis, 1);
    std::vector<double> sums(shape.count());
    const std::span<const float> values = job.read<float>(field);
    for (std::size_t first = 0; first < values.size(); first += sums.size())
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += values[first + i];
    return {shape, std::move(sums)};
}

}  // namespace

Fields solveSlab(Job& job, const Samples& s, const Wanted& /*wanted*/) {
    const Column paths = map([](double count) { return std::round(count); }, s["paths"]);
    const std::size_t batches = batchCount(s);
    const auto boundary = [&](double offset) {
        const Column fraction = Column::tabulate(solverAxis, batches,
                                                 [&](double b) { return (b + offset) / static_cast<double>(batches); });
        return map([](double count, double f) { return std::round(count * f); }, paths, fraction);
    };
    const auto orZero = [&](const char* input) { return s.has(input) ? s[input] : Column(0); };

    Job tracer(job.device(), Precision::single);
    const hair::Strand<Field> strand{contrast(tracer, s),  sigma(tracer, s),      angle(tracer, s["tilt"]),
                                     variances(tracer, s), deviations(tracer, s), tints(tracer, s)};
    const auto sums =
        tracer.run(SlabPaths{hasLight(s) ? SlabPaths::Lighting::oneDirection : SlabPaths::Lighting::everywhere},
                   {strand, angle(tracer, s["theta_o"]), angle(tracer, orZero("theta_i")), radians(tracer, s["phi_o"]),
                    radians(tracer, map(wrapDegrees, orZero("phi"))), tracer.upload(s["depth"]),
                    tracer.upload(boundary(0)), tracer.upload(boundary(1))});

    const auto mean = [&](int output) { return map(std::divides(), sumOverBatches(tracer, sums[output]), paths); };
    const auto standardError = [](double first, double second, double count) {
        return std::sqrt(std::max(second - first * first, 0.0) / (count - 1));
    };
    Fields fields(SlabPaths::outputs);
    for (int i = 0; i < SlabPaths::tallies; ++i) {
        const Column estimate = mean(i);
        fields[i] = job.upload(estimate);
        fields[SlabPaths::tallies + i] = job.upload(map(standardError, estimate, mean(SlabPaths::tallies + i), paths));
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
