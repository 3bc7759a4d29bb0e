// The CPU as a device: OpenMP threads, each running SIMD kernels for the best instruction set that the processor has.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/device.h"

namespace kerato {

/// The instruction sets that this build has and this processor runs, best first.
std::vector<std::string> availableInstructionSets();

/// All the cores that the process may use.
int defaultThreadCount();

/// With no instruction set named, the best.
std::unique_ptr<Device> makeCpuDevice(int threads = defaultThreadCount(), const std::string& instructionSet = {});

}  // namespace kerato
