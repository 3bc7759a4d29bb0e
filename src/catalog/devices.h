// The choice of device.
#pragma once

#include <memory>

#include "cpu/cpu_device.h"
#include "model/resolve.h"

namespace kerato {

enum class DeviceKind : unsigned char { automatic, cpu, gpu };

inline constexpr std::array<std::string_view, 3> deviceKindNames{"auto", "cpu", "gpu"};
inline constexpr int maxThreads = 1024;

struct DeviceChoice {
    DeviceKind kind = DeviceKind::automatic;
    int threads = defaultThreadCount();
};

/// `coreSeconds` is about how long the job would take on one core. Starting CUDA costs more than most jobs do, so the
/// automatic choice does not even ask for a GPU unless the job is long, and takes the CPU if there is none. The choice
/// of threads also holds for the host's own work on the calling thread. `writingSeconds` is what a further thread takes
/// to write the results as they come.
std::unique_ptr<Device> makeDevice(const DeviceChoice& choice, double coreSeconds, double writingSeconds = 0);

/// Puts back the calling thread's count of threads, which makeDevice() sets.
class ThreadCountKeeper {
  public:
    ThreadCountKeeper() = default;
    ThreadCountKeeper(const ThreadCountKeeper&) = delete;
    ThreadCountKeeper& operator=(const ThreadCountKeeper&) = delete;
    ~ThreadCountKeeper();

  private:
    int threads_ = defaultThreadCount();
};

/// Of evaluation in double. A term that does not vary along the last axis is found anew for each slab, so slabs are
/// large, unless one would be a long wait.
inline std::size_t pointsPerSlab(const Model& model) {
    return model.isCostly || model.isStochastic ? 1 << 15 : 1 << 18;
}

/// About what evaluation in double takes on one core, at every point of the axes.
double referenceSeconds(const Model& model, const Inputs& inputs);

}  // namespace kerato
