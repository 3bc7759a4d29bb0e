// The baseline for surface.dfg: the estimator of Karis 2013, with 1,024 Hammersley samples, in the same SIMD as kerato.
#pragma once

#include <array>

namespace kerato::bench {

struct SampledTable {
    static constexpr int side = 128, samples = 1024;

    std::array<float, side> centers{};  ///< of the texels, along both axes
    std::array<float, samples> cosPhi{}, uniform{};

    /// The scale and the bias, by roughness and N·V.
    std::array<std::array<std::array<float, side>, side>, 2> values{};
};

void baselineSampledSplitSum(SampledTable& table);
void avx2SampledSplitSum(SampledTable& table);
void avx512SampledSplitSum(SampledTable& table);

}  // namespace kerato::bench
