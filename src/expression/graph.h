// Expressions as a list of their distinct terms, in an order in which they can be computed.
#pragma once

#include <span>

#include "expression/traced.h"

namespace kerato {

struct Node : Step {
    std::vector<int> operands{};
    std::vector<int> users{};  ///< once for each use; a result of the graph has the user −1
};

class Graph {
  public:
    explicit Graph(std::span<const Traced> results);

    const Node& operator[](int node) const { return nodes_[node]; }
    int size() const { return static_cast<int>(nodes_.size()); }
    const std::vector<int>& results() const { return results_; }

    /// The operand of a sum or difference that is a product with no other use, so that one instruction does both.
    std::optional<int> fusedProduct(int node) const;

    /// The results again, with these values for the variables.
    std::vector<Traced> with(std::span<const Traced> variables) const;

  private:
    std::vector<Node> nodes_;
    std::vector<int> results_;
};

}  // namespace kerato
