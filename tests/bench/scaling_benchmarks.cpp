// How the CPU's path scales with its cores.
#include <fmt/format.h>

#include "catalog/devices.h"
#include "tests/bench/table.h"

namespace kerato::bench {
namespace {

void addScaling(const std::string& name, const Table& table, Precision precision) {
    const int cores = defaultThreadCount();
    const auto nameFor = [&](int threads) { return fmt::format("scaling of {}: {} threads", name, threads); };
    for (const int threads : {1, cores})
        time(nameFor(threads), [=] { return computing(makeCpuDevice(threads), table, precision); });
    // Ten times on sixteen cores.
    ratio(nameFor(1), nameFor(cores), Bound::atLeast, 0.625 * cores);
}

}  // namespace

void addScalingBenchmarks() {
    addScaling("the large table", largeTable(), Precision::single);
    addScaling("64^3 hair.deon in double", Table("hair.deon", {}), Precision::reference);
    addScaling("eye.caustic", Table("eye.caustic", {}, {"irradiance"}), Precision::single);
    addScaling("hair.multiple", Table("hair.multiple", {{"paths", 16384.0}}, {"reflected"}), Precision::single);
}

}  // namespace kerato::bench
