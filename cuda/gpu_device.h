// An NVIDIA GPU as a device.
#pragma once

#include <memory>
#include <stdexcept>

#include "model/device.h"

namespace kerato {

/// The build has no CUDA, or the machine has no driver or no GPU that it can use. The message says which.
class NoGpu : public std::runtime_error {
  public:
    explicit NoGpu(const std::string& reason) : std::runtime_error("no GPU can be used: " + reason) {}
};

/// The first GPU that CUDA lists. Starting it takes about a third of a second. Throws NoGpu.
std::unique_ptr<Device> makeGpuDevice(int hostThreads);

/// In bytes, once a GPU has been made.
std::size_t freeGpuMemory();

}  // namespace kerato
