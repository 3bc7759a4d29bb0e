// Takes the place of the .cu files where there is no CUDA compiler.
#include "cuda/gpu_device.h"

namespace kerato {

std::unique_ptr<Device> makeGpuDevice(int /*hostThreads*/) {
    throw NoGpu("this kerato was built without CUDA");
}

std::size_t freeGpuMemory() {
    return 0;
}

}  // namespace kerato
