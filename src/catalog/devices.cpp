#include "catalog/devices.h"

#include <omp.h>

#include "cuda/gpu_device.h"

namespace kerato {

std::unique_ptr<Device> makeDevice(const DeviceChoice& choice, double coreSeconds) {
    omp_set_num_threads(choice.threads);
    constexpr double worthStartingGpu = 1.0;  // seconds on the CPU
    const bool isLong = coreSeconds / choice.threads > worthStartingGpu;
    if (choice.kind == DeviceKind::cpu || (choice.kind == DeviceKind::automatic && !isLong))
        return makeCpuDevice(choice.threads);
    try {
        return makeGpuDevice(choice.threads);
    } catch (const NoGpu&) {
        if (choice.kind == DeviceKind::gpu) throw;
        return makeCpuDevice(choice.threads);
    }
}

}  // namespace kerato
