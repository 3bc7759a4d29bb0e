// A tile of cosine series: a small matrix product, with the angles across the SIMD lanes.
#pragma once

#include <xsimd/xsimd.hpp>

#include "cpu/simd_kernels.h"

namespace kerato::cpu {

/// Reads a value for each row of a tile, with one load where the rows are neighbors or share their value.
template <class Batch>
class RowReader {
  public:
    explicit RowReader(const std::array<std::uint32_t, tileRows>& offsets) : offsets_(offsets) {
        for (std::uint32_t row = 0; row < tileRows; ++row) {
            areNeighbors_ &= offsets[row] == offsets[0] + row;
            areShared_ &= offsets[row] == offsets[0];
        }
    }

    Batch operator()(const float* values, int firstRow) const {
        if (areNeighbors_) return Batch::load_unaligned(values + offsets_[firstRow]);
        if (areShared_) return Batch(values[offsets_[0]]);
        alignas(64) std::array<float, Batch::size> lanes;
        for (std::size_t i = 0; i < Batch::size; ++i) lanes[i] = values[offsets_[firstRow + i]];
        return Batch::load_aligned(lanes.data());
    }

  private:
    const std::array<std::uint32_t, tileRows>& offsets_;
    bool areNeighbors_ = true, areShared_ = true;
};

/// The values of a tile's rows at a few angles, and at their mirror images.
template <class Batch>
struct Patch {
    /// Two batches by four rows, with even and odd terms apart, take 16 of AVX-512's 32 registers. Others have 16.
    static constexpr int batches = Batch::size == 16 ? 2 : 1;
    static constexpr int rowsAtOnce = 4;
    static constexpr std::uint32_t width = batches * Batch::size;

    alignas(64) std::array<std::array<float, width>, tileRows> direct, mirrored;

    Patch(const CosineSums& work, const float* coefficients, int terms, std::uint32_t firstAngle) {
        for (int firstRow = 0; firstRow < tileRows; firstRow += rowsAtOnce) {
            std::array<std::array<std::array<Batch, batches>, rowsAtOnce>, 2> sums;
            for (auto& parity : sums)
                for (auto& row : parity) row.fill(Batch(0.0f));

            const float* basis = work.basis + firstAngle;
            const float* coefficient = coefficients + firstRow;
            for (int k = 0; k < terms; k += 2) {
                for (auto& parity : sums) {
                    for (int b = 0; b < batches; ++b) {
                        const Batch cosine = Batch::load_unaligned(basis + b * Batch::size);
                        for (int r = 0; r < rowsAtOnce; ++r) parity[r][b] += Batch(coefficient[r]) * cosine;
                    }
                    basis += work.basisStride;
                    coefficient += tileRows;
                }
            }

            for (int r = 0; r < rowsAtOnce; ++r) {
                for (int b = 0; b < batches; ++b) {
                    const Batch even = sums[0][r][b], odd = sums[1][r][b], zero(0.0f);
                    max(even + odd, zero).store_aligned(&direct[firstRow + r][b * Batch::size]);
                    max(even + work.oddSignInMirror * odd, zero)
                        .store_aligned(&mirrored[firstRow + r][b * Batch::size]);
                }
            }
        }
    }

    void store(const CosineSums& work, const Tile& tile, float* values, std::uint32_t firstAngle) const {
        const std::uint32_t mirroredAngles = work.angleCount - work.basisAngles;
        const std::size_t lastAngle = work.angleCount - 1;
        if (work.angleStride == 1 && firstAngle + width <= mirroredAngles) {
            for (int row = 0; row < tile.count; ++row) {
                float* start = values + tile.value[row];
                float* mirror = start + (lastAngle - firstAngle - (width - 1));
                for (std::size_t j = 0; j < width; ++j) start[firstAngle + j] = direct[row][j];
                for (std::size_t j = 0; j < width; ++j) mirror[j] = mirrored[row][width - 1 - j];
            }
            return;
        }
        for (std::size_t j = 0, angle = firstAngle; j < width && angle < work.basisAngles; ++j, ++angle) {
            for (int row = 0; row < tile.count; ++row)
                values[tile.value[row] + angle * work.angleStride] = direct[row][j];
            if (angle >= mirroredAngles) continue;
            for (int row = 0; row < tile.count; ++row)
                values[tile.value[row] + (lastAngle - angle) * work.angleStride] = mirrored[row][j];
        }
    }
};

template <class Batch>
[[gnu::flatten]] void sumCosines(const CosineSums& work, const Tile& tile, float* scratch) {
    const RowReader<Batch> moment(tile.moment), filter(tile.filter);
    for (int p = 0; p < work.planeCount; ++p) {
        const CosineSums::Plane& plane = work.planes[p];
        const int terms = plane.isConstant ? 2 : tile.terms;
        for (std::size_t k = 0; k < static_cast<std::size_t>(terms); ++k) {
            const float* moments = plane.moments + k % CosineSums::runLength * work.termStride +
                                   k / CosineSums::runLength * work.runStride;
            const float* filters = work.filters + k;
            for (int row = 0; row < tileRows; row += Batch::size) {
                const Batch coefficient =
                    plane.isConstant && k > 0 ? Batch(0.0f) : moment(moments, row) * filter(filters, row);
                (coefficient * Batch::load_unaligned(&tile.gain[p][row])).store_unaligned(scratch + k * tileRows + row);
            }
        }
        for (std::uint32_t angle = 0; angle < work.basisAngles; angle += Patch<Batch>::width)
            Patch<Batch>(work, scratch, terms, angle).store(work, tile, plane.values, angle);
    }
}

}  // namespace kerato::cpu
