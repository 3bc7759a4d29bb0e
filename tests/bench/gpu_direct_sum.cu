#include <thrust/device_vector.h>

#include "cuda/launch.cuh"
#include "hair/path.h"
#include "tests/bench/gpu_direct_sum.h"

namespace kerato::bench {
namespace {

constexpr auto turn = static_cast<float>(2 * pi);
constexpr auto log2e = std::numbers::log2e_v<float>;

/// The unnormalized detector at two distances, in units that leave only the special functions to do.
template <hair::Detector Kind>
__device__ float pairOfDensities(float a, float b) {
    if constexpr (Kind == hair::Detector::gaussian) return exp2f(-a * a) + exp2f(-b * b);
    const float ea = exp2f(-a), eb = exp2f(-b), da = sqr(1 + ea), db = sqr(1 + eb);
    return __fdividef(ea * db + eb * da, da * db);
}

template <hair::Detector Kind>
__global__ void sumDirectly(const __grid_constant__ DirectSum work) {
    __shared__ float2 paths[DirectSum::mostHalfNodes][3];  // the exit azimuth, and the share of the light
    const PerAxis position = work.rows.position(blockIdx.x);
    const auto load = [&](const View& view) { return view.load<float>(offsetOf(position, view.strides)); };
    const int nodes = static_cast<int>(load(work.halfNodes));
    constexpr bool isGaussian = Kind == hair::Detector::gaussian;
    const float width = load(work.deviation) * (isGaussian ? 1 : static_cast<float>(hair::logisticScalePerDeviation));
    const float units = (isGaussian ? sqrtf(log2e / 2) : log2e) / width;
    const float norm = 0.5f / (width * (isGaussian ? sqrtf(turn) : tanhf(turn / (4 * width))));

    for (int node = static_cast<int>(threadIdx.x); node < nodes; node += static_cast<int>(blockDim.x)) {
        const float2 rule = reinterpret_cast<const float2*>(work.rules)[nodes * DirectSum::mostHalfNodes + node];
        const Angle<float> gamma = angleOf(rule.x);
        const auto path = hair::trace<float>({load(work.cosTheta), work.contrast, load(work.sigma)}, {rule.x, gamma},
                                             hair::Attenuation::physical);
        KERATO_UNROLL
        for (int p = 0; p < 3; ++p)
            paths[node][p] = {units * abs(wrapAngle(path.deflections()[p] + (p == hair::TT ? turn / 2 : 0))),
                              norm * rule.y * gamma.cos * path.attenuation[p] * load(work.gain[p])};
    }
    __syncthreads();

    const float phi = units * work.phi[threadIdx.x];
    std::array<float, 3> sums{};
#pragma unroll 2
    for (int node = 0; node < nodes; ++node) {
        KERATO_UNROLL
        for (int p = 0; p < 3; ++p) {
            const float2 path = paths[node][p];
            sums[p] +=
                path.y * pairOfDensities<Kind>(abs(phi - path.x), min(phi + path.x, (units * turn - phi) - path.x));
        }
    }
    KERATO_UNROLL
    for (int p = 0; p < 3; ++p) work.values[p][blockIdx.x * work.angles + threadIdx.x] = sums[p];
}

__global__ void compareRows(const __grid_constant__ DirectSum work, const Yardstick other, float* worst) {
    const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= work.rows.count()) return;
    const PerAxis position = work.rows.position(row);
    for (int p = 0; p < 3; ++p) {
        float peak = 1e-30f, difference = 0;
        for (unsigned j = 0; j < work.angles; ++j) {
            const float theirs = other.values[p][offsetOf(position, other.rowStrides) + j * other.angleStride];
            const float gap = abs(theirs - work.values[p][row * work.angles + j]);
            peak = max(peak, theirs);
            difference = isnan(gap) ? 1 : max(difference, gap);
        }
        // Floats that are not negative are in the order of their bits.
        atomicMax(reinterpret_cast<int*>(worst + offsetOf(position, work.halfNodes.strides)),
                  __float_as_int(difference / peak));
    }
}

}  // namespace

void launchDirectSum(const DirectSum& work) {
    const auto kernel = work.detector == hair::Detector::gaussian ? sumDirectly<hair::Detector::gaussian>
                                                                  : sumDirectly<hair::Detector::logistic>;
    kernel<<<static_cast<unsigned>(work.rows.count()), work.angles>>>(work);
    gpu::check(cudaGetLastError());
}

std::vector<float> differencesByRoughness(const DirectSum& work, const Yardstick& other, std::size_t roughnesses) {
    thrust::device_vector<float> worst(roughnesses, 0.0f);
    compareRows<<<gpu::divideUp(work.rows.count(), 128), 128>>>(work, other, worst.data().get());
    gpu::check(cudaGetLastError());
    std::vector<float> differences(roughnesses);
    thrust::copy(worst.begin(), worst.end(), differences.begin());
    return differences;
}

void setBytes(void* data, std::size_t bytes) {
    gpu::check(cudaMemsetAsync(data, 1, bytes));
}

void waitForGpu() {
    gpu::check(cudaDeviceSynchronize());
}

}  // namespace kerato::bench
