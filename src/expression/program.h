#pragma once

#include "expression/graph.h"
#include "expression/instruction.h"

namespace kerato {

struct Program {
    std::vector<Instruction> instructions;
    std::vector<double> numbers;
    std::vector<int> results;
    SlotCounts slots;

    /// The graph's variables are numbered with the constants first, and then the arguments. It holds no vectors.
    static Program compile(const Graph& graph, int constants, int arguments);

    /// For running it on the host.
    Code code() const {
        return {instructions.data(),
                numbers.data(),
                results.data(),
                static_cast<int>(instructions.size()),
                static_cast<int>(results.size()),
                slots};
    }
};

}  // namespace kerato
