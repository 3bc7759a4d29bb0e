#include "catalog/devices.h"

#include <omp.h>

#include "cuda/gpu_device.h"

namespace kerato {

std::unique_ptr<Device> makeDevice(const DeviceChoice& choice, double coreSeconds) {
    omp_set_num_threads(choice.threads);
    constexpr double worthStartingGpu = 0.5;  // seconds on the CPU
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

double referenceSeconds(const Model& model, const Inputs& inputs) {
    // In double, a model that integrates sums every point directly, as it would if the points were scattered.
    Samples scattered = inputs.samples().slice({}, {});
    for (const Setting& column : inputs.settingsOf<PerRow>()) scattered.set(column.name, 0.0);
    constexpr double doubleOverFloat = 8;
    return 1e-9 * doubleOverFloat * model.nanosecondsPerSample(scattered) *
           static_cast<double>(inputs.samples().shape().count());
}

}  // namespace kerato
