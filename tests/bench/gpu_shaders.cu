#include <cuda_fp16.h>

#include <memory>

#include "cuda/launch.cuh"
#include "tests/bench/gpu_shaders.h"
#include "tests/bench/hlsl.cuh"

namespace kerato::hlsl {
namespace {

// The build has put __device__ before each function.
#define float Float
#define float3 Float3
#define float4 Float4
#include "hair.accurate.hlsl"
#include "hair.fast.hlsl"
#include "hair.karis.hlsl"
#include "hair.lut.hlsl"
#undef float
#undef float3
#undef float4

using Volume = Texture3D<Float4>;

template <int Shader>
__device__ Float3 shade(Float3 light, Float3 view, Float3 tangent, Float3 sigma, Float3 hair, Volume lobes,
                        Volume paths) {
    const auto [betaM, betaN, tilt] = hair;
    if (Shader == 1) return kerato_hair_karis(light, view, tangent, sigma, betaM, tilt);
    if (Shader == 2) return kerato_hair_fast(light, view, tangent, sigma, betaM, betaN, tilt);
    if (Shader == 3) return kerato_hair_accurate(light, view, tangent, sigma, betaM, betaN, tilt);
    if (Shader == 4) return kerato_hair_lut(light, view, tangent, sigma, betaM, betaN, tilt, lobes, paths, {});
    return {0.0f, 0.0f, 0.0f};
}

/// Neighboring threads are alike, as neighboring pixels are. The vectors drift a little from unit length.
template <int Shader>
__global__ void evaluate(const Volume lobes, const Volume paths, const float step, float* sink) {
    const Float angle = 1e-3f * static_cast<float>(blockIdx.x * blockDim.x + threadIdx.x);
    Float3 light(cos(angle), 0.0f, sin(angle)), view(0.6f * sin(angle), 0.8f, 0.6f * cos(angle));
    Float3 tangent(0.0f, cos(3.0f * angle), sin(3.0f * angle));
    Float3 sigma = Float(1.0f) + light * view + tangent, hair = Float(0.4f) + Float(0.1f) * (light + view + tangent);
    Float3 sum(0.0f);
#pragma unroll 4
    for (int i = 0; i < bench::evaluationsPerThread; ++i) {
        sum = sum + shade<Shader>(light, view, tangent, sigma, hair, lobes, paths);
        for (Float3* input : {&light, &view, &tangent, &sigma, &hair}) *input = *input + Float(step);
    }
    sum = sum + light + view + tangent + sigma + hair;
    if (const float all = dot(sum, sum).x; all < step) *sink = all;
}

struct OwnedVolume {
    cudaArray_t array = nullptr;
    Volume volume{};

    explicit OwnedVolume(const Texture& texture) {
        const PerAxis size = texture.layout.shape.size;
        const cudaExtent extent{size[0], size[1], size[2]};
        const cudaChannelFormatDesc format = cudaCreateChannelDescHalf4();
        gpu::check(cudaMalloc3DArray(&array, &format, extent));
        std::vector<__half> texels(texture.texels.begin(), texture.texels.end());
        cudaMemcpy3DParms copy{};
        copy.srcPtr = {texels.data(), size[0] * 4 * sizeof(__half), size[0], size[1]};
        copy.dstArray = array;
        copy.extent = extent;
        copy.kind = cudaMemcpyHostToDevice;
        gpu::check(cudaMemcpy3D(&copy));

        cudaResourceDesc resource{};
        resource.res.array.array = array;
        cudaTextureDesc sampling{};
        for (cudaTextureAddressMode& mode : sampling.addressMode) mode = cudaAddressModeClamp;
        sampling.filterMode = cudaFilterModeLinear;
        sampling.normalizedCoords = 1;
        gpu::check(cudaCreateTextureObject(&volume.texture, &resource, &sampling, nullptr));
    }
    OwnedVolume(const OwnedVolume&) = delete;
    OwnedVolume& operator=(const OwnedVolume&) = delete;
    ~OwnedVolume() {
        cudaDestroyTextureObject(volume.texture);
        cudaFreeArray(array);
    }
};

}  // namespace
}  // namespace kerato::hlsl

namespace kerato::bench {

std::function<void()> shaderLauncher(std::size_t shader, const Texture& lobes, const Texture& paths) {
    using namespace hlsl;
    const std::array kernels{hlsl::evaluate<0>, hlsl::evaluate<1>, hlsl::evaluate<2>, hlsl::evaluate<3>,
                             hlsl::evaluate<4>};
    return [kernel = kernels.at(shader), n = std::make_shared<OwnedVolume>(lobes),
            l = std::make_shared<OwnedVolume>(paths)] {
        constexpr int blockThreads = 256;
        // No sum of squares is below the step, so nothing is written.
        kernel<<<shaderThreads / blockThreads, blockThreads>>>(n->volume, l->volume, -1e-4f, nullptr);
        gpu::check(cudaGetLastError());
    };
}

}  // namespace kerato::bench
