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
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice));
    }

    void download(void* to, const void* from, std::size_t bytes) override {
        check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost));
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
    void* allocate(std::size_t bytes) override {
        void* data = nullptr;
        check(cudaMalloc(&data, bytes));
        return data;
    }
    void release(void* data) override { cudaFree(data); }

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

}  // namespace kerato
