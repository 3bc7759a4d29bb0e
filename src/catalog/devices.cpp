#include "catalog/devices.h"

#include <omp.h>

#include "cuda/gpu_device.h"

namespace kerato {

std::unique_ptr<Device> makeDevice(const DeviceChoice& choice, double coreSeconds, double writingSeconds) {
    omp_set_num_threads(choice.threads);
    constexpr double startingGpu = 0.22;  // the seconds that CUDA takes to start and stop
    const double onCpu = coreSeconds / choice.threads;
    // Threads spin while they wait for the writer, and would take its core.
    const int besideWriter = writingSeconds > 0 && choice.threads > 2 ? choice.threads / 2 : choice.threads;
    const bool isLong = onCpu > startingGpu + writingSeconds;
    if (choice.kind == DeviceKind::cpu || (choice.kind == DeviceKind::automatic && !isLong))
        return makeCpuDevice(2 * onCpu < writingSeconds ? besideWriter : choice.threads);
    try {
        return makeGpuDevice(besideWriter);
    } catch (const NoGpu&) {
        if (choice.kind == DeviceKind::gpu) throw;
        return makeCpuDevice(choice.threads);
    }
}

ThreadCountKeeper::~ThreadCountKeeper() {
    omp_set_num_threads(threads_);
}

double referenceSeconds(const Model& model, const Inputs& inputs) {
    Samples samples = inputs.samples();
    const auto count = static_cast<double>(samples.shape().count());
    // Rows are not read yet, so their columns stand at their defaults.
    for (const Setting& column : inputs.settingsOf<PerRow>()) {
        const auto& fallback = inputs.input(column.name).fallback;
        const double* usual = fallback ? std::get_if<double>(&*fallback) : nullptr;
        samples.set(column.name, usual != nullptr ? *usual : 0.0);
    }
    const double doubleOverFloat = model.isStochastic ? 1 : 3;  // Paths are always in float.
    return 1e-9 * count *
           (model.nanosecondsInDouble ? model.nanosecondsInDouble(samples)
                                      : doubleOverFloat * model.nanosecondsPerSample(samples));
}

}  // namespace kerato
