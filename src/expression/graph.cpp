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

std::vector<Traced> Graph::with(std::span<const Traced> variables) const {
    std::vector<Traced> values, results;
    for (const Node& node : nodes_) {
        std::vector<Traced> operands;
        for (const int operand : node.operands) operands.push_back(values[operand]);
        if (operands.empty())
            values.push_back(node.operation == Operation::number ? Traced(node.number) : variables[node.index]);
        else
            values.push_back(named(node.name.c_str(), Traced::apply(node.operation, operands)));
    }
    for (const int result : results_) results.push_back(values[result]);
    return results;
}

std::optional<int> Graph::fusedProduct(int node) const {
    if (nodes_[node].operation != Operation::add && nodes_[node].operation != Operation::subtract) return {};
    for (const int operand : nodes_[node].operands)
        if (nodes_[operand].operation == Operation::multiply && nodes_[operand].users.size() == 1) return operand;
    return {};
}

}  // namespace kerato
