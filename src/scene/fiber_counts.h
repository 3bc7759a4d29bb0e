// Self-shadowing, by a deep opacity map (Yuksel and Keyser 2008).
#pragma once

#include "scene/lock.h"

namespace kerato::scene {

/// For each vertex, the mean number of other fibers on the line through it.
struct FiberCounts {
    std::vector<float> toward, away;
};

FiberCounts countFibers(const Lock& lock, const Bearing& bearing, float cellSize);

}  // namespace kerato::scene
