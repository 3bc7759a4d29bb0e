// Whether a BRDF keeps the two laws that a real surface does.
#pragma once

#include "fitting/comparison.h"

namespace kerato {

struct Laws {
    double asymmetry;  ///< the greatest change of the BRDF when light and view swap, over the sum of the two values
    double greatestAlbedo;  ///< over the views and materials, of the lights above the surface

    /// Each allows for float and for the quadrature.
    bool isReciprocal() const { return asymmetry < 1e-3; }
    bool conservesEnergy() const { return greatestAlbedo < 1 + 1e-3; }
};

/// Whether it has a `total` over lights above a surface, in every direction.
bool isBrdf(const Model& model);

/// Of one material, over the lights above the surface. The view is in degrees.
Rgb albedoAt(Device& device, const Model& model, Samples material, double thetaO);

/// Over the ranges of `inputs`, but for the directions, which are all tried. Nothing, for a model that is no BRDF.
std::optional<Laws> measureLaws(Device& device, const Model& model, const Inputs& inputs);

}  // namespace kerato
