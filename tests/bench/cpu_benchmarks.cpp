#include <cstring>

#include "cpu/cpu_device.h"
#include "hair/frame.h"
#include "hair/roughness.h"
#include "model/error.h"
#include "tests/bench/cpu_direct_sum.h"
#include "tests/bench/eye_benchmarks.h"
#include "tests/bench/plain_ceres.h"
#include "tests/bench/ratios.h"
#include "tests/bench/table.h"

namespace kerato::bench {
namespace {

std::shared_ptr<DirectTable> directTableFor(const Samples& samples) {
    auto table = std::make_shared<DirectTable>();
    for (int i = 0; i < DirectTable::nodes / 2; ++i) {
        const QuadratureNode node = gaussLegendreNode(i, DirectTable::nodes);
        table->gamma[i] = static_cast<float>(pi * (0.5 - node.position));
        table->weight[i] = static_cast<float>(pi * node.weight);
    }
    for (int i = 0; i < DirectTable::side; ++i) {
        table->phi[i] = static_cast<float>(toRadians(samples["phi"].values()[i]));
        table->cosTheta[i] =
            static_cast<float>(std::max(cosDegrees(samples["theta"].values()[i]), hair::smallestCosTheta));
    }
    std::transform(samples["sigma_a"].values().begin(), samples["sigma_a"].values().end(), table->sigma.begin(),
                   [](double s) { return static_cast<float>(s); });
    table->contrast = static_cast<float>(sqr(samples["eta"].least()) - 1);
    table->deviation = static_cast<float>(hair::azimuthalDeviation(samples["beta_n"].least()));
    return table;
}

double differenceOverPeak(const DirectTable& direct, Device& device, const Table& table) {
    Job job(device, Precision::single);
    const Fields fields = table.compute(job);
    double worst = 0;
    for (int p = 0; p < 3; ++p) {
        const float* ours = job.read<float>(fields[p]).data();
        for (const auto& channel : direct.values[p]) {
            for (const auto& row : channel) {
                const float peak = *std::max_element(row.begin(), row.end());
                for (const float value : row) worst = std::max<double>(worst, std::abs(value - *ours++) / peak);
            }
        }
    }
    return worst;
}

void addTungstenTable(const std::string& set) {
    const Table table("hair.azimuthal", {{"phi", Axis{0, 180, 64}},
                                         {"theta", Axis{0, 90, 64}},
                                         {"sigma_a", Rgb{0.42, 0.7, 1.37}},
                                         {"detector", "gaussian"}});
    const std::shared_ptr<Device> core = makeCpuDevice(1, set);
    const std::string ours = "64x64 RGB, " + set + ": kerato", theirs = "64x64 RGB, " + set + ": direct sum";
    auto* directSum = baselineDirectSum;
#if defined(__x86_64__)
    if (set == "avx2") directSum = avx2DirectSum;
    if (set == "avx512") directSum = avx512DirectSum;
#endif
    time(ours, [=] { return computing(core, table); });
    time(theirs, [=] {
        const auto direct = directTableFor(table.samples);
        directSum(*direct);
        agreement(theirs + " differs by", differenceOverPeak(*direct, *core, table), defaultTolerance);
        return [=] { directSum(*direct); };
    });
    ratio(theirs, ours, Bound::atLeast, 8);
}

void addWholeTable(const std::string& name, const Table& table) {
    time(name + ", CPU: kerato", [=] { return computing(makeCpuDevice(), table); });
    time(name + ", CPU: memset", [=] {
        const auto values = std::make_shared<std::vector<float>>(3 * table.samples.shape().count());
        return [=] { std::memset(values->data(), 1, values->size() * sizeof(float)); };
    });
    ratio(name + ", CPU: kerato", name + ", CPU: memset");
}

}  // namespace

void addCpuBenchmarks() {
    for (const std::string& set : availableInstructionSets()) addTungstenTable(set);
    addSplitSumBenchmarks();
    addSlab("hair.multiple, one core", makeCpuDevice(1), 4096, 1e7);
    addCaustic("128x32x16 eye.caustic, CPU", makeCpuDevice(), 128, 1e8);
    addFitAgainstCeres("fit of 2^19 samples, CPU", makeCpuDevice(), 1 << 19, 10);
    addWholeTable("large table", largeTable());
    for (const char* model : {"hair.chiang", "hair.deon"})
        addWholeTable(std::string("256^3 ") + model, fiberTable(model));
}

}  // namespace kerato::bench
