// The choice of device.
#pragma once

#include <memory>

#include "cpu/cpu_device.h"

namespace kerato {

enum class DeviceKind : unsigned char { automatic, cpu, gpu };

struct DeviceChoice {
    DeviceKind kind = DeviceKind::automatic;
    int threads = defaultThreadCount();
};

/// `coreSeconds` is about how long the job would take on one core. Starting CUDA costs more than most jobs do, so the
/// automatic choice does not even ask for a GPU unless the job is long, and takes the CPU if there is none. The choice
/// of threads also holds for the host's own work on the calling thread.
std::unique_ptr<Device> makeDevice(const DeviceChoice& choice, double coreSeconds);

}  // namespace kerato
