// The sums of a fit: a program is run on a block of points, and its results are multiplied out.
#pragma once

#include <xsimd/xsimd.hpp>

#include "cpu/simd_kernels.h"

namespace kerato::cpu {

template <class Batch>
float sumOfLanes(const Batch& batch) {
#if XSIMD_VERSION_MAJOR < 9
    return xsimd::hadd(batch);
#else
    return xsimd::reduce_add(batch);
#endif
}

template <class Batch>
using BlockRow = std::array<Batch, blockLength / Batch::size>;

/// Leaves each result in a row, with zeros past the block's last point.
template <class Batch>
void runProgram(const Code& code, const Block<float>& block, Slot* slots, BlockRow<Batch>* rows) {
    constexpr int lanes = slotLength / Batch::size;
    const auto at = [slots](std::size_t slot, int lane) -> Batch& {
        return reinterpret_cast<Batch*>(slots[slot].values.data())[lane];
    };
    for (int first = 0; first < block.count; first += slotLength) {
        for (int i = 0; i < code.slots.arguments; ++i)
            for (int lane = 0; lane < lanes; ++lane)
                at(code.slots.uniform() + i, lane) = Batch::load_aligned(&block.columns[i][first + lane * Batch::size]);
        execute<Batch, lanes>(code, at);
        for (int i = 0; i < code.resultCount; ++i)
            for (int lane = 0; lane < lanes; ++lane) rows[i][first / Batch::size + lane] = at(code.results[i], lane);
    }
    for (int i = 0; i < code.resultCount; ++i)
        for (int point = block.count; point < blockLength; ++point) reinterpret_cast<float*>(&rows[i])[point] = 0;
}

/// A block is short enough for float, and blocks are added up in double.
template <class Batch>
[[gnu::flatten]] void addToGramMatrix(const Code& code, const Block<float>& block, Slot* slots, double* sums) {
    constexpr int tile = GramMatrix::tile;
    const int count = code.resultCount;
    std::array<BlockRow<Batch>, roundUp(GramMatrix::maxResults, tile)> rows;
    runProgram(code, block, slots, rows.data());
    for (std::size_t i = count; i < roundUp(count, tile); ++i) rows[i].fill(Batch(0.0f));

    for (int top = 0; top < count; top += tile) {
        for (int left = 0; left <= top; left += tile) {
            std::array<Batch, tile * tile> products;
            products.fill(Batch(0.0f));
            for (std::size_t k = 0; k < rows[0].size(); ++k)
                for (int i = 0; i < tile; ++i)
                    for (int j = 0; j < tile; ++j) products[i * tile + j] += rows[top + i][k] * rows[left + j][k];

            for (int i = top; i < top + tile && i < count; ++i)
                for (int j = left; j < left + tile && j <= i; ++j)
                    sums[triangleIndex(i, j)] += sumOfLanes(products[(i - top) * tile + j - left]);
        }
    }
}

}  // namespace kerato::cpu
