// Compiled once for each instruction set, with KERATO_SAMPLED_SPLIT_SUM naming the result.
#include "tests/bench/sampled_split_sum.h"

#include <xsimd/xsimd.hpp>

#include "surface/split_sum.h"

namespace kerato::bench {

[[gnu::flatten]] void KERATO_SAMPLED_SPLIT_SUM(SampledTable& table) {
    using Batch = xsimd::batch<float>;
    for (int row = 0; row < SampledTable::side; ++row) {
        // A row's texels share their halfway vectors.
        const Batch alpha = sqr(table.centers[row]);
        std::array<float, SampledTable::samples> x, z, inverseZ;
        for (int i = 0; i < SampledTable::samples; i += Batch::size) {
            const Batch u = Batch::load_unaligned(&table.uniform[i]),
                        cos2 = (1.0f - u) / (1.0f + (sqr(alpha) - 1.0f) * u);
            (safeSqrt(1.0f - cos2) * Batch::load_unaligned(&table.cosPhi[i])).store_unaligned(&x[i]);
            sqrt(cos2).store_unaligned(&z[i]);
            (1.0f / sqrt(cos2)).store_unaligned(&inverseZ[i]);
        }
        for (int column = 0; column < SampledTable::side; column += Batch::size) {
            const Batch cosView = Batch::load_unaligned(&table.centers[column]), sinView = sqrt(1.0f - sqr(cosView));
            Batch total = 0.0f, bias = 0.0f;
            for (int i = 0; i < SampledTable::samples; ++i) {
                const Batch cosHalf = max(sinView * x[i] + cosView * z[i], Batch(0.0f)), grazing = 1.0f - cosHalf;
                const Batch cosLight = max(2 * z[i] * cosHalf - cosView, Batch(0.0f));
                const Batch weight = surface::visibilityOf(surface::Masking::correlated, cosView, cosLight, alpha) *
                                     cosLight * cosHalf * inverseZ[i];
                total += weight;
                bias += weight * grazing * sqr(sqr(grazing));
            }
            constexpr float norm = 4.0f / SampledTable::samples;
            (norm * (total - bias)).store_unaligned(&table.values[0][row][column]);
            (norm * bias).store_unaligned(&table.values[1][row][column]);
        }
    }
}

}  // namespace kerato::bench
