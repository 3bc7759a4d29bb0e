// The kernels' host side. Each launches on the default stream, and returns without waiting. So scratch memory
// can go back to the device at once: whatever takes it next runs later.
#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

#include "model/device.h"

namespace kerato::gpu {

inline void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(std::string("the GPU failed: ") + cudaGetErrorString(status));
}

__host__ __device__ constexpr unsigned divideUp(std::size_t count, std::size_t size) {
    return static_cast<unsigned>((count + size - 1) / size);
}

void launch(const Formula& formula, const Pointwise& work);

/// Launches nothing, and is false, unless absorption has a long axis to itself.
bool launchAlongAbsorption(const hair::AzimuthalMoments& formula, const Pointwise& work, Device& device);

void launch(const CosineSums& work, Device& device);

/// Leaves the lower triangle at `sums`, in the device's memory.
void launch(const GramMatrix& work, const cudaDeviceProp& gpu, Device& device, double* sums);

}  // namespace kerato::gpu
