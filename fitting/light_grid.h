// How fine the grid of lights must be for a comparison.
#pragma once

#include "fitting/sampling.h"

namespace kerato {

/// The grid that suits all but very smooth materials.
LightGrid coarsestLights(const Comparison& comparison);

/// The coarsest grid that resolves the reference's lobes, the sharpest in the domain too.
LightGrid resolveLights(Device& device, const Comparison& comparison);

}  // namespace kerato
