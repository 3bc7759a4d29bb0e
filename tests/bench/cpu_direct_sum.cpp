// Compiled once for each instruction set, with KERATO_DIRECT_SUM naming the result.
#include "tests/bench/cpu_direct_sum.h"

#include <xsimd/xsimd.hpp>

#include "hair/path.h"

namespace kerato::bench {

[[gnu::flatten]] void KERATO_DIRECT_SUM(DirectTable& table) {
    using Batch = xsimd::batch<float>;
    using Nodes = std::array<float, DirectTable::paddedHalf>;
    constexpr auto turn = static_cast<float>(2 * pi);
    const float norm = 0.5f / (std::sqrt(turn) * table.deviation), falloff = -0.5f / sqr(table.deviation);

    for (int row = 0; row < DirectTable::side; ++row) {
        std::array<Nodes, 3> exit;
        std::array<std::array<Nodes, 3>, 3> share;
        for (int node = 0; node < DirectTable::paddedHalf; node += Batch::size) {
            const Batch gamma = Batch::load_unaligned(&table.gamma[node]);
            const Angle<Batch> angle = angleOf(gamma);
            const Batch weight = Batch::load_unaligned(&table.weight[node]) * angle.cos * norm;
            for (int c = 0; c < 3; ++c) {
                const auto path = hair::trace<Batch>({table.cosTheta[row], table.contrast, table.sigma[c]},
                                                     {gamma, angle}, hair::Attenuation::physical);
                for (int p = 0; p < 3; ++p) (weight * path.attenuation[p]).store_unaligned(&share[p][c][node]);
                if (c > 0) continue;
                const std::array<Batch, 3> deflections = path.deflections();
                for (int p = 0; p < 3; ++p)
                    abs(wrapAngle(deflections[p] + (p == hair::TT ? turn / 2 : 0))).store_unaligned(&exit[p][node]);
            }
        }

        // One detector value serves all three channels, and a lobe this narrow needs only its nearest image.
        for (int p = 0; p < 3; ++p) {
            for (int column = 0; column < DirectTable::side; column += Batch::size) {
                const Batch phi = Batch::load_unaligned(&table.phi[column]);
                std::array<Batch, 3> sums{0.0f, 0.0f, 0.0f};
                for (int node = 0; node < DirectTable::nodes / 2; ++node) {
                    const Batch near = phi - exit[p][node], around = phi + exit[p][node],
                                far = min(around, turn - around);
                    const Batch density =
                        exp(max(falloff * sqr(near), Batch(-40.0f))) + exp(max(falloff * sqr(far), Batch(-40.0f)));
                    for (int c = 0; c < 3; ++c) sums[c] += share[p][c][node] * density;
                }
                for (int c = 0; c < 3; ++c) sums[c].store_unaligned(&table.values[p][c][row][column]);
            }
        }
    }
}

}  // namespace kerato::bench
