// A combed lock of hair, which hangs from above the picture.
#pragma once

#include "scene/stage.h"

namespace kerato::scene {

struct Lock {
    static constexpr std::size_t verticesPerStrand = 48;

    struct Vertex {
        Vector<float> position, tangent;  ///< The tangent runs from root to tip.
        float width;
    };

    std::vector<Vertex> vertices;  ///< a strand after a strand

    std::size_t strands() const { return vertices.size() / verticesPerStrand; }

    /// Whether a segment starts at this vertex.
    static bool continues(std::size_t vertex) { return (vertex + 1) % verticesPerStrand != 0; }
};

/// Fewer strands are thicker. With no curl, the first hangs straight down the middle.
Lock combedLock(std::size_t strands, double curl);

}  // namespace kerato::scene
