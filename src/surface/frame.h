// The frame that all surface code shares.
//
// The normal is +z and the tangent +x. The light (i) and the view (o) both point away from the surface. θ is a
// direction's angle from the normal, and φ = φ_i − φ_o, so the mirror direction is at φ = 180°. As for hair, a model's
// lobes are S = f |cos θ_i|, and L_o = ∫ S L_i dω_i.
#pragma once

#include "optics/vector.h"

namespace kerato::surface {

inline constexpr double leastRoughness = 0.02;

/// In any one space, so that a shader can hand over its own.
template <class T>
struct Directions {
    Vector<T> normal, view, light;

    KERATO_HD T cosView() const { return named("n_dot_v", dot(normal, view)); }
    KERATO_HD T cosLight() const { return named("n_dot_l", dot(normal, light)); }
    KERATO_HD Vector<T> halfway() const { return named("halfway", normalized(named("sum", view + light))); }
};

/// The complex index η + ik behind a surface, over the index in front of it.
template <class T>
struct Index {
    T eta, k;
};

/// GGX's α along the tangent and across it.
template <class T>
struct Alpha {
    T x, y;
};

}  // namespace kerato::surface
