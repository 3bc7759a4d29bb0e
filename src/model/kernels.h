// The three kinds of work that a device does, as plain data that can be handed to a kernel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "expression/instruction.h"
#include "model/shape.h"

namespace kerato {

inline constexpr int maxArguments = 44;
inline constexpr int maxConstants = 64;
inline constexpr int maxOutputs = 100;

/// Every array on a device has room for a multiple of this many values, so that a SIMD store never needs a mask.
inline constexpr std::size_t padding = 16;

constexpr std::size_t roundUp(std::size_t count, std::size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Tables, fits and reports are computed in float. Point evaluation, which they are tested against, is in double.
enum class Precision : unsigned char { single, reference };

/// Strided values in a device's memory, or one value for every position.
struct View {
    const void* data = nullptr;
    double uniform = 0;
    PerAxis strides{};

    template <class Real>
    KERATO_HD Real load(std::uint32_t offset) const {
        return data != nullptr ? static_cast<const Real*>(data)[offset] : static_cast<Real>(uniform);
    }
};

/// The points that a formula is run at. The axes that vary come first.
struct Points {
    Shape shape;
    std::array<View, maxArguments> arguments;
    std::array<double, maxConstants> constants;
};

/// A formula at every point.
struct Pointwise {
    Points points;
    Precision precision;
    std::array<void*, maxOutputs> outputs;  ///< null where an output is not wanted
};

/// The sum over the points of each product of two of a program's results, in single precision. With the results a row
/// of a Jacobian and its residual, these are the normal equations of a fit.
struct GramMatrix {
    /// Both devices multiply the results out in square tiles of this size.
    static constexpr int tile = 4;
    static constexpr int maxResults = maxConstants + 2;

    Points points;
    Code code;
};

/// Where row i and column j ≤ i lie, in a lower triangle that is stored by rows.
KERATO_HD constexpr int triangleIndex(int i, int j = 0) {
    return i * (i + 1) / 2 + j;
}

/// Rows of cosine series, each summed at the same angles and clamped at zero:
///
///     value(row, j) = max(0, gain(row) Σ_k moment(k, row) filter(k, row) cos(k φ_j))
///
/// Since cos k(π − φ) = (−1)^k cos kφ, the even and odd terms at one angle also give the value at its mirror image.
struct CosineSums {
    /// Term k of a moment lies at (k mod runLength) termStride + (k div runLength) runStride.
    static constexpr int runLength = 32;
    /// Filters and the basis hold a multiple of this many terms, and a series may be summed on to the next.
    static constexpr int termAlignment = 16;
    /// Rows of the basis are padded with zeros to a multiple of this.
    static constexpr int basisAlignment = 64;

    struct Plane {
        const float* moments;
        bool isConstant;  ///< It has no term but k = 0.
        View gain;        ///< read by gainStrides
        float* values;
    };

    Shape rows;
    std::array<Plane, 4> planes;
    int planeCount;

    PerAxis gainStrides, momentStrides;
    std::uint32_t termStride, runStride;

    const float* filters;     ///< Filter i starts at i terms.
    const float* termCounts;  ///< how many terms each filter needs; always even
    PerAxis filterStrides;
    std::uint32_t terms;

    const float* basis;  ///< cos(k φ_j) at k basisStride + j
    std::uint32_t basisStride;
    std::uint32_t basisAngles;  ///< The other angles are mirror images: angle j gives angle angleCount − 1 − j.
    float oddSignInMirror;      ///< −1 for a mirror about 90°, 1 for one about 0, and 0 for none

    PerAxis valueStrides;
    std::uint32_t angleCount, angleStride;
};

}  // namespace kerato
