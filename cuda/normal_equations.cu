// The sums of a fit. Each thread differentiates one sample, and then the block multiplies the rows out.
#include "cuda/launch.cuh"
#include "model/formula_call.h"

namespace kerato::gpu {
namespace {

constexpr int blockThreads = 128;

template <class F>
__device__ FitRow<float, constantCount<F>> differentiate(const F& formula, const NormalEquations& work,
                                                         unsigned index) {
    using Number = Dual<float, constantCount<F>>;
    const PerAxis position = work.points.shape.position(index);
    const auto load = [&](const View& view) { return view.load<float>(offsetOf(position, view.strides)); };
    // Every constant is a variable, free or not, so that the compiler knows which derivatives are zero.
    const auto outputs = callFormula<Number>(
        formula, [&](int i) { return Number(load(work.points.arguments[i])); },
        [&](int i) { return Number::variable(static_cast<float>(work.points.constants[i]), i); });
    Number chosen = outputs[0];
    KERATO_UNROLL
    for (int i = 1; i < outputCount<F>; ++i) chosen = select(i == work.output, outputs[i], chosen);
    return fitRow(chosen, load(work.target), load(work.scale), load(work.weight), work.softness);
}

template <class F>
__global__ void __launch_bounds__(blockThreads)
    accumulate(const F formula, const __grid_constant__ NormalEquations work, const unsigned count, double* partial) {
    // After [J r] come the loss and a column of ones, so that the sum of the losses is one more product.
    constexpr int n = constantCount<F>, lossColumn = n + 1, onesColumn = n + 2;
    constexpr int sumCount = normalSumCount(n), sumsPerThread = divideUp(sumCount, blockThreads);
    __shared__ float4 columns[n + 3][blockThreads / 4 + 1];  // The extra one staggers the columns over the banks.
    const auto own = [&](int column) -> float& { return reinterpret_cast<float*>(columns[column])[threadIdx.x]; };
    const int thread = static_cast<int>(threadIdx.x);

    std::array<int2, sumsPerThread> factors;
    KERATO_UNROLL
    for (int s = 0; s < sumsPerThread; ++s) {
        int i = 0, j = s * blockThreads + thread;
        while (j > i) j -= ++i;
        factors[s] = i <= n ? int2{i, j} : int2{lossColumn, onesColumn};
    }

    std::array<double, sumsPerThread> sums{};
    for (unsigned first = blockIdx.x * blockThreads; first < count; first += gridDim.x * blockThreads) {
        const bool isSample = first + thread < count;
        const auto row = differentiate(formula, work, isSample ? first + thread : first);
        KERATO_UNROLL
        for (int i = 0; i <= n; ++i) own(i) = isSample ? row.weighted[i] : 0.0f;
        own(lossColumn) = isSample ? row.loss : 0.0f;
        own(onesColumn) = 1.0f;
        __syncthreads();

        KERATO_UNROLL
        for (int s = 0; s < sumsPerThread; ++s) {
            if (s * blockThreads + thread >= sumCount) continue;
            float sum = 0;
            for (int k = 0; k < blockThreads / 4; ++k) {
                const float4 a = columns[factors[s].x][k], b = columns[factors[s].y][k];
                sum += a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
            }
            sums[s] += static_cast<double>(sum);
        }
        __syncthreads();
    }

    KERATO_UNROLL
    for (int s = 0; s < sumsPerThread; ++s)
        if (const int index = s * blockThreads + thread; index < sumCount)
            partial[index * gridDim.x + blockIdx.x] = sums[s];
}

}  // namespace

void launch(const Formula& formula, const NormalEquations& work, unsigned blocks, double* partial) {
    const auto count = static_cast<unsigned>(work.points.shape.count());
    std::visit(
        [&]<class F>(const F& f) {
            if constexpr (Fittable<F>) accumulate<<<blocks, blockThreads>>>(f, work, count, partial);
        },
        formula);
    check(cudaGetLastError());
}

}  // namespace kerato::gpu
