#pragma once

#include <numeric>

#include "catalog/exact_eye.h"
#include "tests/bench/table.h"

namespace kerato::bench {

/// A caustic table over half the iris, for lights from 0 to 120°. Only rays that a live search asked for are counted.
inline void addCaustic(const std::string& name, const std::shared_ptr<Device>& device, std::uint32_t width,
                       double target) {
    const Samples samples =
        Table("eye.caustic",
              {{"x", Axis{-5.5, 5.5, width}}, {"y", Axis{0, 5.5, width / 4}}, {"theta", Axis{0, 120, 16}}},
              {"irradiance"})
            .samples;
    const auto rays = [=] {
        Job job(*device, Precision::single);
        const Call call = catalog::causticCall(job, samples);
        const std::span<const float> counts = job.read<float>(job.run(call, call.shape(), Wanted().set()).back());
        return std::accumulate(counts.begin(), counts.end(), 0.0);
    };
    time(name, [=] { return [=] { rays(); }; });
    rate(name, "rays", rays, target);
}

}  // namespace kerato::bench
