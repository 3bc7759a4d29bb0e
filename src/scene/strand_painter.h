// Strands as strips with their exact coverage of each pixel, composited from front to back.
#pragma once

#include "scene/lock.h"

namespace kerato::scene {

/// A picture for each set of the vertices' colors.
std::vector<Rendering> paintStrands(const Lock& lock, const std::vector<std::vector<float>>& colors,
                                    const Stage& stage);

}  // namespace kerato::scene
