// A table computed through the library, as a benchmark's subject.
#pragma once

#include <numeric>

#include "catalog/catalog.h"
#include "model/resolve.h"
#include "tests/bench/ratios.h"

namespace kerato::bench {

struct Table {
    Table(const std::string& name, const Settings& given, const std::vector<std::string>& lobes = {"r", "tt", "trt"})
        : model(&findModel(name)),
          samples(resolveTable(*model, {given}).samples()),
          outputs(outputIndices(*model, lobes)) {}

    Fields compute(Job& job) const { return evaluate(*model, job, samples, outputs); }

    const Model* model;
    Samples samples;
    std::vector<int> outputs;
};

inline std::function<void()> computing(const std::shared_ptr<Device>& device, const Table& table,
                                       Precision precision = Precision::single) {
    return [=] {
        Job job(*device, precision);
        table.compute(job);
    };
}

/// 805 MB in float.
inline Table largeTable() {
    return {"hair.azimuthal",
            {{"phi", Axis{0, 180, 128}},
             {"theta", Axis{0, 90, 128}},
             {"beta_n", Axis{0.1, 0.7, 64}},
             {"sigma_a", Axis{0, 4, 64}}}};
}

inline Table fiberTable(const std::string& model) {
    return {model, {{"theta_i", Axis{-90, 90, 256}}, {"theta_o", Axis{-90, 90, 256}}, {"phi", Axis{0, 180, 256}}}};
}

/// Blonde hair's red channel in slabs of several depths, seen from several angles.
inline void addSlab(const std::string& name, const std::shared_ptr<Device>& device, double paths, double target) {
    const Table table("hair.multiple",
                      {{"theta_o", Axis{0, 75, 16}}, {"depth", Axis{1, 31, 16}}, {"sigma_a", 0.125}, {"paths", paths}},
                      {"events"});
    const auto events = [=] {
        Job job(*device, Precision::single);
        const std::span<const float> perPath = job.read<float>(table.compute(job).front());
        return paths * std::accumulate(perPath.begin(), perPath.end(), 0.0);
    };
    time(name, [=] { return [=] { events(); }; });
    rate(name, "events", events, target);
}

}  // namespace kerato::bench
