#include "catalog/path_batches.h"

namespace kerato::catalog {

PathBatches::PathBatches(const Column& paths, const Shape& samples, std::size_t longer)
    : paths_(map([](double count) { return std::round(count); }, paths)) {
    constexpr std::size_t enoughThreads = 1 << 18, fewestPaths = 64;
    const std::size_t most = 1 + static_cast<std::size_t>(paths.greatest()) / fewestPaths;
    count_ = std::clamp<std::size_t>(enoughThreads / longer / (samples | paths.shape()).count(), 1, most);
}

Column PathBatches::boundary(double offset) const {
    const Column fraction =
        Column::tabulate(solverAxis, count_, [&](double b) { return (b + offset) / static_cast<double>(count_); });
    return map([](double count, double f) { return std::round(count * f); }, paths_, fraction);
}

Column PathBatches::mean(Job& job, const Field& sums) const {
    const Shape shape = sums.shape.with(solverAxis, 1);
    std::vector<double> totals(shape.count());
    const std::span<const float> values = job.read<float>(sums);
    for (std::size_t first = 0; first < values.size(); first += totals.size())
        for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += values[first + i];
    return map(std::divides(), Column(shape, std::move(totals)), paths_);
}

}  // namespace kerato::catalog
