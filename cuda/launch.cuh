// The kernels' host side. Each launches on the default stream, and returns without waiting.
#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

#include "model/formulas.h"
#include "model/kernels.h"

namespace kerato::gpu {

inline void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(std::string("the GPU failed: ") + cudaGetErrorString(status));
}

__host__ __device__ constexpr unsigned divideUp(std::size_t count, std::size_t size) {
    return static_cast<unsigned>((count + size - 1) / size);
}

void launch(const Formula& formula, const Pointwise& work);
void launch(const CosineSums& work);

/// Each of `blocks` blocks leaves its share of sum i at partial[i * blocks + block].
void launch(const Formula& formula, const NormalEquations& work, unsigned blocks, double* partial);

}  // namespace kerato::gpu
