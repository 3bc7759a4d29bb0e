#include "expression/program.h"

#include <algorithm>

namespace kerato {
namespace {

/// A slot is used again once its value has had its last use, so that the slots stay in a core's fastest memory.
class Compiler {
  public:
    Compiler(const Graph& graph, int constants, int arguments)
        : graph_(graph), slotOf_(graph.size()), usesLeft_(graph.size()) {
        for (int i = 0; i < graph.size(); ++i) {
            usesLeft_[i] = graph[i].users.size();
            if (graph[i].operation != Operation::number) continue;
            slotOf_[i] = constants + static_cast<int>(program_.numbers.size());
            program_.numbers.push_back(graph[i].number[0]);
        }
        const int numbers = static_cast<int>(program_.numbers.size());
        program_.slots = {constants, numbers, arguments, constants + numbers + arguments};
        for (int i = 0; i < graph.size(); ++i)
            if (graph[i].operation == Operation::variable)
                slotOf_[i] = graph[i].index + (graph[i].index < constants ? 0 : numbers);
    }

    Program compile() {
        for (int i = 0; i < graph_.size(); ++i)
            if (!graph_[i].operands.empty() && !isFused(i)) slotOf_[i] = emit(i);
        for (const int result : graph_.results()) {
            const bool isTaken = std::count(program_.results.begin(), program_.results.end(), slotOf_[result]) > 0;
            const bool needsCopy = isTaken || graph_[result].operands.empty();
            usesLeft_[result] += 1;
            program_.results.push_back(needsCopy ? emit(Operation::copy, {result}) : slotOf_[result]);
        }
        return program_;
    }

  private:
    std::optional<int> addedProduct(int node) const {
        return node >= 0 && graph_[node].operation == Operation::add ? graph_.fusedProduct(node) : std::nullopt;
    }

    bool isFused(int node) const { return addedProduct(graph_[node].users.front()) == node; }

    int emit(int node) {
        const std::vector<int>& operands = graph_[node].operands;
        const std::optional<int> product = addedProduct(node);
        if (!product) return emit(graph_[node].operation, operands);
        const std::vector<int>& factors = graph_[*product].operands;
        return emit(Operation::multiplyAdd, {factors[0], factors[1], operands[operands[0] == product ? 1 : 0]});
    }

    int emit(Operation operation, const std::vector<int>& operands) {
        std::array<unsigned, 3> slots{};
        for (std::size_t i = 0; i < operands.size(); ++i) {
            slots[i] = slotOf_[operands[i]];
            if (--usesLeft_[operands[i]] == 0 && slotOf_[operands[i]] >= program_.slots.uniform())
                spare_.push_back(slotOf_[operands[i]]);
        }
        if (spare_.empty()) spare_.push_back(program_.slots.all++);
        const int result = spare_.back();
        spare_.pop_back();
        program_.instructions.push_back(
            {static_cast<unsigned>(operation), static_cast<unsigned>(result), slots[0], slots[1], slots[2]});
        return result;
    }

    const Graph& graph_;
    Program program_{};
    std::vector<int> slotOf_, spare_;
    std::vector<std::size_t> usesLeft_;
};

}  // namespace

Program Program::compile(const Graph& graph, int constants, int arguments) {
    return Compiler(graph, constants, arguments).compile();
}

}  // namespace kerato
