// As much of HLSL as an exported shader needs to compile as CUDA, on the instructions that a shader compiler picks.
#pragma once

#include <cuda_runtime.h>

// NOLINTBEGIN(readability-identifier-naming): HLSL's names
namespace kerato::hlsl {

/// HLSL's literals are floats, and C++'s are doubles until they become one of these.
struct Float {
    float x;
    Float() = default;
    __device__ Float(double value) : x(static_cast<float>(value)) {}
    __device__ Float(float value) : x(value) {}
};

struct Float3 {
    Float x, y, z;
    Float3() = default;
    __device__ Float3(Float r, Float g, Float b) : x(r), y(g), z(b) {}
    __device__ Float3(Float all) : x(all), y(all), z(all) {}
};

struct Float4 {
    Float r, g, b, a;
};

#define KERATO_UNARY(name, value)                 \
    __device__ inline Float name(Float a) {       \
        return value;                             \
    }                                             \
    __device__ inline Float3 name(Float3 a) {     \
        return {name(a.x), name(a.y), name(a.z)}; \
    }
#define KERATO_BINARY(name, value)                               \
    __device__ inline Float name(Float a, Float b) {             \
        return value;                                            \
    }                                                            \
    __device__ inline Float3 name(Float3 a, Float3 b) {          \
        return {name(a.x, b.x), name(a.y, b.y), name(a.z, b.z)}; \
    }                                                            \
    __device__ inline Float3 name(Float a, Float3 b) {           \
        return name(Float3(a), b);                               \
    }                                                            \
    __device__ inline Float3 name(Float3 a, Float b) {           \
        return name(a, Float3(b));                               \
    }

KERATO_UNARY(operator-, -a.x)
KERATO_UNARY(abs, fabsf(a.x))
KERATO_UNARY(saturate, __saturatef(a.x))
KERATO_UNARY(exp, __expf(a.x))
KERATO_UNARY(log, __logf(a.x))
KERATO_UNARY(sqrt, sqrtf(a.x))
KERATO_UNARY(rsqrt, rsqrtf(a.x))
KERATO_UNARY(sin, __sinf(a.x))
KERATO_UNARY(cos, __cosf(a.x))
KERATO_BINARY(operator+, a.x + b.x)
KERATO_BINARY(operator-, a.x - b.x)
KERATO_BINARY(operator*, (a.x * b.x))
KERATO_BINARY(operator/, __fdividef(a.x, b.x))
KERATO_BINARY(min, fminf(a.x, b.x))
KERATO_BINARY(max, fmaxf(a.x, b.x))

#undef KERATO_UNARY
#undef KERATO_BINARY

__device__ inline Float clamp(Float x, Float low, Float high) {
    return min(max(x, low), high);
}

__device__ inline Float dot(Float3 a, Float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

struct SamplerState {};

template <class Texel>
struct Texture3D {
    cudaTextureObject_t texture;

    __device__ Texel SampleLevel(SamplerState /*sampler*/, Float3 at, Float /*level*/) const {
        const auto texel = tex3D<float4>(texture, at.x.x, at.y.x, at.z.x);
        return {texel.x, texel.y, texel.z, texel.w};
    }
};

}  // namespace kerato::hlsl
// NOLINTEND(readability-identifier-naming)
