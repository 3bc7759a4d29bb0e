// What one thread runs on one block of work. simd_kernels.cpp is compiled once for each instruction set.
#pragma once

#include <array>

#include "model/formulas.h"
#include "model/kernels.h"

namespace kerato::cpu {

/// A block of arguments stays in the first-level cache between being gathered and being used.
inline constexpr int blockLength = 256;

/// Cosine series are summed this many rows at a time.
inline constexpr int tileRows = 16;

/// Consecutive points, with each argument laid out in full.
template <class Real>
struct Block {
    alignas(64) std::array<std::array<Real, blockLength>, maxArguments> columns;
    int count;  ///< Columns are filled to a multiple of `padding`, with copies of the last point.
};

/// A program's slot holds this many points: enough to hide the choice of the next operation, and few enough for the
/// slots to stay in the first-level cache.
inline constexpr int slotLength = 64;

/// A thread's room for running a program.
struct alignas(64) Slot {
    std::array<float, slotLength> values;
};

/// Where each row of a tile finds its terms and puts its values.
struct Tile {
    std::array<std::uint32_t, tileRows> moment, filter, value;
    std::array<std::array<float, tileRows>, 4> gain;  ///< by plane
    int count;                                        ///< The rest are copies of the last row.
    int terms;
};

struct SimdKernels {
    /// Each writes outputs from index `first` on.
    void (*evaluateSingle)(const Formula&, const Pointwise&, const Block<float>&, std::size_t first);
    void (*evaluateReference)(const Formula&, const Pointwise&, const Block<double>&, std::size_t first);
    /// Adds to the lower triangle. `slots` has the uniform ones filled in.
    void (*addToGramMatrix)(const Code&, const Block<float>&, Slot* slots, double* sums);
    /// `scratch` has room for tileRows floats a term.
    void (*sumCosines)(const CosineSums&, const Tile&, float* scratch);
};

extern const SimdKernels baselineKernels, avx2Kernels, avx512Kernels;

}  // namespace kerato::cpu
