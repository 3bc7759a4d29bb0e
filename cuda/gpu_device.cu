#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/transform.h>

#include <vector>

#include "cuda/gpu_device.h"
#include "cuda/launch.cuh"

namespace kerato {
namespace {

using gpu::check;

/// Adds up the blocks' shares of one sum. The order is fixed, so a fit gives the same bits every time.
struct AddShares {
    const double* partial;
    unsigned blocks;

    __device__ double operator()(unsigned sum) const {
        const double* shares = partial + std::size_t{sum} * blocks;
        return thrust::reduce(thrust::seq, shares, shares + blocks);
    }
};

class GpuDevice final : public Device {
  public:
    GpuDevice(const cudaDeviceProp& properties, int hostThreads)
        : name_(properties.name), multiprocessors_(properties.multiProcessorCount), hostThreads_(hostThreads) {}
    GpuDevice(const GpuDevice&) = delete;
    GpuDevice& operator=(const GpuDevice&) = delete;
    ~GpuDevice() override { releaseSpares(); }

    std::string description() const override { return "GPU (" + name_ + ")"; }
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

    void accumulate(const Formula& formula, const NormalEquations& work, std::span<double> sums) override {
        const unsigned blocks = std::min(4 * multiprocessors_, gpu::divideUp(work.points.shape.count(), 1024));
        const auto count = static_cast<unsigned>(sums.size());
        partial_.resize(std::size_t{count} * blocks);
        totals_.resize(count);
        gpu::launch(formula, work, blocks, partial_.data().get());
        thrust::transform(thrust::cuda::par_nosync, thrust::counting_iterator(0U), thrust::counting_iterator(count),
                          totals_.begin(), AddShares{partial_.data().get(), blocks});
        std::vector<double> totals(count);
        thrust::copy(totals_.begin(), totals_.end(), totals.begin());
        for (unsigned i = 0; i < count; ++i) sums[i] += totals[i];
    }

  private:
    void* allocate(std::size_t bytes) override {
        void* data = nullptr;
        check(cudaMalloc(&data, bytes));
        return data;
    }
    void release(void* data) override { cudaFree(data); }

    std::string name_;
    unsigned multiprocessors_;
    int hostThreads_;
    thrust::device_vector<double> partial_, totals_;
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
