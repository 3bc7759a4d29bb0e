#include "expression/graph.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <tuple>

namespace kerato {
namespace {

class Lister {
  public:
    explicit Lister(std::vector<Node>& nodes) : nodes_(nodes) {}

    int add(const Traced& value) {
        const Traced::Term& term = value.term();
        if (const auto seen = byAddress_.find(&term); seen != byAddress_.end()) return seen->second;
        Node node{term};
        for (const Traced& operand : term.operands) node.operands.push_back(add(operand));

        const auto [entry, isNew] = byValue_.emplace(keyOf(node), static_cast<int>(nodes_.size()));
        const int index = entry->second;
        if (isNew) {
            for (const int operand : node.operands) nodes_[operand].users.push_back(index);
            nodes_.push_back(node);
        }
        if (nodes_[index].name.empty()) nodes_[index].name = term.name;
        return byAddress_[&term] = index;
    }

  private:
    using Bits = std::array<std::uint64_t, 3>;  // NaN has no order, and its bits do.
    using Key = std::tuple<Operation, int, int, Bits, std::vector<int>>;

    static Key keyOf(Node node) {
        if (node.operation == Operation::add || node.operation == Operation::multiply)
            std::sort(node.operands.begin(), node.operands.end());
        return {node.operation, node.width, node.index, std::bit_cast<Bits>(node.number), node.operands};
    }

    std::vector<Node>& nodes_;
    std::map<const Traced::Term*, int> byAddress_;
    std::map<Key, int> byValue_;
};

}  // namespace

Graph::Graph(std::span<const Traced> results) {
    Lister lister(nodes_);
    for (const Traced& result : results) results_.push_back(lister.add(result));
    for (const int result : results_) nodes_[result].users.push_back(-1);
}

std::optional<int> Graph::fusedProduct(int node) const {
    if (nodes_[node].operation != Operation::add && nodes_[node].operation != Operation::subtract) return {};
    for (const int operand : nodes_[node].operands)
        if (nodes_[operand].operation == Operation::multiply && nodes_[operand].users.size() == 1) return operand;
    return {};
}

}  // namespace kerato
