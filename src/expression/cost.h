// What a GPU spends on an expression.
#pragma once

#include <cstddef>

#include "expression/graph.h"

namespace kerato {

struct Cost {
    int arithmetic = 0;       ///< A fused multiply-add is one. Negation, abs and saturate are free, as on a GPU.
    int transcendentals = 0;  ///< exp, log, roots, trigonometry and division
    int textureReads = 0;
    std::size_t textureBytes = 0;

    /// The one figure. Textures are read by other hardware, and are no part of it.
    int operations() const { return arithmetic + 4 * transcendentals; }
};

/// A term that is a color counts three times. It leaves `textureBytes` to whoever knows the textures.
Cost costOf(const Graph& graph);

}  // namespace kerato
