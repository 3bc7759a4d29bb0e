// A formula at every point.
#include <algorithm>
#include <bit>

#include "cuda/launch.cuh"
#include "model/formula_call.h"

namespace kerato::gpu {
namespace {

constexpr unsigned blockThreads = 128;

/// Threads lie along axis 0 in x, and along the rows of the other axes in y. A thread finds its row's arguments once,
/// and may then take several points of it, so that the divisions do not show beside a cheap formula.
template <class Real, class F>
__global__ void __launch_bounds__(blockThreads)
    evaluate(const F formula, const __grid_constant__ Pointwise work, const Shape rows, const unsigned rowCount) {
    const unsigned row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= rowCount) return;
    const Points& points = work.points;
    const PerAxis position = rows.position(row);
    std::array<std::uint32_t, argumentCount<F>> starts;
    KERATO_UNROLL
    for (int i = 0; i < argumentCount<F>; ++i) starts[i] = offsetOf(position, points.arguments[i].strides);

    const unsigned length = points.shape.size[0];
    for (unsigned x = blockIdx.y * blockDim.x + threadIdx.x; x < length; x += gridDim.y * blockDim.x) {
        const auto outputs = callFormula<Real>(
            formula,
            [&](int i) { return points.arguments[i].load<Real>(starts[i] + x * points.arguments[i].strides[0]); },
            [&](int i) { return static_cast<Real>(points.constants[i]); });
        KERATO_UNROLL
        for (int i = 0; i < outputCount<F>; ++i)
            if (auto* values = static_cast<Real*>(work.outputs[i])) values[row * length + x] = outputs[i];
    }
}

template <class Real, class F>
void launchAs(const F& formula, const Pointwise& work) {
    constexpr std::size_t threadsToFillAGpu = 1 << 18;
    constexpr unsigned mostBlocksInY = 65535;
    const Shape& shape = work.points.shape;
    const Shape rows = shape.with(0, 1);
    const std::size_t perThread = Integral<F> ? 1 : std::clamp<std::size_t>(shape.count() / threadsToFillAGpu, 1, 8);
    const unsigned lanes = std::max(divideUp(shape.size[0], perThread), std::min(shape.size[0], 32U));
    const unsigned width = std::min(std::bit_ceil(lanes), blockThreads);
    const dim3 block(width, blockThreads / width);
    const dim3 grid(divideUp(rows.count(), block.y), std::min(divideUp(lanes, width), mostBlocksInY));
    evaluate<Real><<<grid, block>>>(formula, work, rows, static_cast<unsigned>(rows.count()));
    check(cudaGetLastError());
}

}  // namespace

void launch(const Formula& formula, const Pointwise& work) {
    std::visit(
        [&]<class F>(const F& f) {
            if (work.precision == Precision::single)
                launchAs<float>(f, work);
            else if constexpr (!isSingleOnly<F>)
                launchAs<double>(f, work);
        },
        formula);
}

}  // namespace kerato::gpu
