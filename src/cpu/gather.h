// Lays broadcast arguments out in full, a block at a time, so that kernels see only plain arrays.
#pragma once

#include <algorithm>
#include <span>

#include "cpu/simd_kernels.h"

namespace kerato::cpu {

template <class Real>
class Gatherer {
  public:
    Gatherer(const Points& points, int argumentCount) : shape_(points.shape) {
        for (int i = 0; i < argumentCount; ++i) {
            const View& view = points.arguments[i];
            if (view.data == nullptr)
                block_.columns[i].fill(static_cast<Real>(view.uniform));
            else
                varying_[varyingCount_++] = {block_.columns[i].data(), &view};
        }
    }

    const Block<Real>& gather(std::size_t first, std::size_t count) {
        block_.count = static_cast<int>(count);
        for (std::size_t done = 0; done < count;) {
            const PerAxis position = shape_.position(static_cast<std::uint32_t>(first + done));
            const std::size_t run = std::min<std::size_t>(count - done, shape_.size[0] - position[0]);
            for (const auto& [column, view] : std::span(varying_.data(), varyingCount_)) {
                const Real* values = static_cast<const Real*>(view->data) + offsetOf(position, view->strides);
                if (view->strides[0] == 0)
                    std::fill_n(column + done, run, *values);
                else
                    std::copy_n(values, run, column + done);
            }
            done += run;
        }
        for (const auto& [column, view] : std::span(varying_.data(), varyingCount_))
            std::fill(column + count, column + roundUp(count, padding), column[count - 1]);
        return block_;
    }

  private:
    Block<Real> block_;
    Shape shape_;
    std::array<std::pair<Real*, const View*>, maxArguments> varying_{};
    std::size_t varyingCount_ = 0;
};

/// Up to tileRows rows from `first` on.
inline Tile gatherTile(const CosineSums& work, std::size_t first) {
    Tile tile{};
    tile.count = static_cast<int>(std::min<std::size_t>(tileRows, work.rows.count() - first));
    PerAxis position = work.rows.position(static_cast<std::uint32_t>(first));
    for (int row = 0; row < tileRows; ++row) {
        tile.moment[row] = offsetOf(position, work.momentStrides);
        const std::uint32_t filter = offsetOf(position, work.filterStrides);
        tile.filter[row] = filter * work.terms;
        tile.value[row] = offsetOf(position, work.valueStrides);
        tile.terms = std::max(tile.terms, static_cast<int>(work.termCounts[filter]));
        const std::uint32_t gain = offsetOf(position, work.gainStrides);
        for (int p = 0; p < work.planeCount; ++p) tile.gain[p][row] = work.planes[p].gain.load<float>(gain);
        if (row + 1 < tile.count) work.rows.advance(position);
    }
    return tile;
}

}  // namespace kerato::cpu
