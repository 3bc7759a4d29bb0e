// The exported HLSL of the hair models, compiled as CUDA so that it can be timed.
#pragma once

#include <array>
#include <functional>

#include "model/texture.h"

namespace kerato::bench {

/// The first does nothing with its inputs but add them up, and so times what it takes to make them.
inline constexpr std::array shaderNames{"inputs alone", "hair.karis", "hair.fast", "hair.accurate", "hair.lut"};

inline constexpr int shaderThreads = 1 << 21, evaluationsPerThread = 256;

/// What launches one of them. Every input changes at every evaluation, and none comes from memory.
std::function<void()> shaderLauncher(std::size_t shader, const Texture& lobes, const Texture& paths);

}  // namespace kerato::bench
