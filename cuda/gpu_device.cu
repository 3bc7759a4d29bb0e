#include <set>
#include <vector>

#include "cuda/gpu_device.h"
#include "cuda/launch.cuh"

namespace kerato {
namespace {

using gpu::check;

class GpuDevice final : public Device {
  public:
    GpuDevice(const cudaDeviceProp& properties, int hostThreads) : properties_(properties), hostThreads_(hostThreads) {}
    GpuDevice(const GpuDevice&) = delete;
    GpuDevice& operator=(const GpuDevice&) = delete;
    ~GpuDevice() override { releaseSpares(); }

    std::string description() const override { return "GPU (" + std::string(properties_.name) + ")"; }
    bool sharesHostMemory() const override { return false; }
    int hostThreads() const override { return hostThreads_; }

    /// From pageable memory this returns once the source has been read, without waiting for earlier kernels.
    void upload(void* to, const void* from, std::size_t bytes) override {
        // A copy within the host would not wait its turn behind the kernels that still read the block.
        if (!onHost_.empty()) check(cudaDeviceSynchronize());
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault));
    }

    void download(void* to, const void* from, std::size_t bytes) override {
        if (!onHost_.empty()) check(cudaDeviceSynchronize());
        check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    }

    void run(const Formula& formula, const Pointwise& work) override {
        const auto* moments = std::get_if<hair::AzimuthalMoments>(&formula);
        if (moments == nullptr || !gpu::launchAlongAbsorption(*moments, work, *this)) gpu::launch(formula, work);
    }

    void run(const CosineSums& work) override { gpu::launch(work, *this); }

    std::vector<double> run(const GramMatrix& work) override {
        std::vector<double> sums(triangleIndex(work.code.resultCount));
        const Allocation onDevice = borrow(sums.size() * sizeof(double));
        gpu::launch(work, properties_, *this, static_cast<double*>(onDevice.data));
        download(sums.data(), onDevice.data, sums.size() * sizeof(double));
        giveBack(onDevice);
        return sums;
    }

  private:
    /// Work comes in slabs of a few megabytes. Where another program has left less than that, kernels reach over the
    /// bus into the host's memory, which is slower and gives the same values.
    void* allocate(std::size_t bytes, Memory memory) override {
        void* data = nullptr;
        if (memory == Memory::download) {
            check(cudaMallocHost(&data, bytes));
            return data;
        }
        for (int attempt = 0; attempt < 2; ++attempt) {
            if (cudaMalloc(&data, bytes) == cudaSuccess) return data;
            cudaGetLastError();  // It would be taken for the next kernel's.
            releaseSpares();
        }
        check(cudaHostAlloc(&data, bytes, cudaHostAllocMapped));
        onHost_.insert(data);
        return data;
    }

    void release(const Allocation& block) override {
        if (block.memory == Memory::own && onHost_.erase(block.data) == 0) {
            cudaFree(block.data);
            return;
        }
        cudaDeviceSynchronize();
        cudaFreeHost(block.data);
    }

    std::set<void*> onHost_;
    cudaDeviceProp properties_;
    int hostThreads_;
};

}  // namespace

std::unique_ptr<Device> makeGpuDevice(int hostThreads) {
    const auto require = [](cudaError_t status) {
        if (status == cudaErrorInsufficientDriver) throw NoGpu("there is no NVIDIA driver for CUDA 13 or later");
        if (status != cudaSuccess) throw NoGpu(cudaGetErrorString(status));
    };
    cudaDeviceProp properties{};
    require(cudaGetDeviceProperties(&properties, 0));
    if (properties.major * 10 + properties.minor < 75)
        throw NoGpu(std::string(properties.name) + " is older than compute capability 7.5");
    require(cudaSetDevice(0));
    return std::make_unique<GpuDevice>(properties, hostThreads);
}

std::size_t freeGpuMemory() {
    std::size_t free = 0, total = 0;
    gpu::check(cudaMemGetInfo(&free, &total));
    return free;
}

}  // namespace kerato
