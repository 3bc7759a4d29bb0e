#include "cpu/cpu_device.h"
#include "tests/bench/ratios.h"
#include "tests/bench/sampled_split_sum.h"
#include "tests/bench/table.h"

namespace kerato::bench {
namespace {

std::shared_ptr<SampledTable> sampledTable() {
    auto table = std::make_shared<SampledTable>();
    for (int i = 0; i < SampledTable::side; ++i)
        table->centers[i] = (static_cast<float>(i) + 0.5f) / SampledTable::side;
    for (int i = 0; i < SampledTable::samples; ++i) {
        table->cosPhi[i] = static_cast<float>(std::cos(2 * pi * i / SampledTable::samples));
        for (int bit = 1; bit < SampledTable::samples; bit *= 2)
            if ((i & bit) != 0) table->uniform[i] += 0.5f / static_cast<float>(bit);
    }
    return table;
}

double meanDifference(const SampledTable& sampled, Device& device, const Table& table) {
    Job job(device, Precision::single);
    const Fields fields = table.compute(job);
    double sum = 0;
    for (int output = 0; output < 2; ++output) {
        const float* ours = job.read<float>(fields[output]).data();
        for (const auto& row : sampled.values[output])
            for (const float value : row) sum += std::abs(value - *ours++);
    }
    return sum / (2 * sqr(SampledTable::side));
}

}  // namespace

void addSplitSumBenchmarks() {
    const Axis centers{0.5 / SampledTable::side, 1 - 0.5 / SampledTable::side, SampledTable::side};
    const Table table("surface.dfg", {{"n_dot_v", centers}, {"roughness", centers}}, {"scale", "bias"});
    for (const std::string& set : availableInstructionSets()) {
        const std::shared_ptr<Device> core = makeCpuDevice(1, set);
        const std::string ours = "128x128 surface.dfg, " + set + ": kerato",
                          theirs = "128x128 surface.dfg, " + set + ": 1,024 samples";
        auto* estimate = baselineSampledSplitSum;
#if defined(__x86_64__)
        if (set == "avx2") estimate = avx2SampledSplitSum;
        if (set == "avx512") estimate = avx512SampledSplitSum;
#endif
        time(ours, [=] { return computing(core, table); });
        time(theirs, [=] {
            const auto sampled = sampledTable();
            estimate(*sampled);
            agreement(theirs + " differs on average by", meanDifference(*sampled, *core, table), 2e-3);
            return [=] { estimate(*sampled); };
        });
        ratio(theirs, ours, Bound::atLeast, 5);
    }
}

}  // namespace kerato::bench
