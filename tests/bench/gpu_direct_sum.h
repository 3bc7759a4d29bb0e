// The baseline on a GPU: a sum over h for each texel, with a row's paths in shared memory and no more nodes than each
// roughness needs.
#pragma once

#include <vector>

#include "hair/detector.h"
#include "model/kernels.h"

namespace kerato::bench {

struct DirectSum {
    static constexpr int mostHalfNodes = 256;

    hair::Detector detector;
    Shape rows;
    View cosTheta, sigma, deviation;
    View halfNodes;  ///< half the Gauss-Legendre nodes for each roughness
    std::array<View, 3> gain;
    float contrast;
    const float* rules;  ///< γ and weight for h ≥ 0, in pairs; the rule of 2n nodes starts at pair n mostHalfNodes
    const float* phi;    ///< radians, from 0 to π
    unsigned angles;
    std::array<float*, 3> values;  ///< with φ fastest, whatever the order that was asked for
};

/// A table that it is compared with.
struct Yardstick {
    std::array<const float*, 3> values;
    PerAxis rowStrides;
    unsigned angleStride;
};

void launchDirectSum(const DirectSum& work);

/// For each roughness, the largest difference as a fraction of a lobe's peak over φ.
std::vector<float> differencesByRoughness(const DirectSum& work, const Yardstick& other, std::size_t roughnesses);

void setBytes(void* data, std::size_t bytes);
void waitForGpu();

}  // namespace kerato::bench
