// An expression as instructions that either device runs, so that it needs no compiler.
#pragma once

#include <cstdint>

#include "expression/operation.h"

namespace kerato {

/// The result and the operands are slots. The result may share an operand's.
struct Instruction {
    std::uint64_t operation : 8, result : 14, a : 14, b : 14, c : 14;
};

/// Slots hold the constants, the numbers and the arguments, in that order, and then whatever is computed.
struct SlotCounts {
    int constants, numbers, arguments, all;

    /// Those that are the same at every point.
    KERATO_HD int uniform() const { return constants + numbers; }
};

/// A program in a device's memory.
struct Code {
    const Instruction* instructions;
    const double* numbers;
    const int* results;  ///< their slots, which are distinct and not uniform
    int length, resultCount;
    SlotCounts slots;

    KERATO_HD double uniformValue(int slot, const double* constants) const {
        return slot < slots.constants ? constants[slot] : numbers[slot - slots.constants];
    }
};

/// Runs the code on `Lanes` values at a time, where at(slot, lane) is a T&.
template <class T, int Lanes, class Slots>
KERATO_HD void execute(const Code& code, Slots at) {
    for (int i = 0; i < code.length; ++i) {
        const Instruction step = code.instructions[i];
        withFunctionOf<T>(static_cast<Operation>(step.operation), [&](auto f) {
            // All are read before any is written, so that the lanes can overlap although slots may be shared.
            std::array<T, Lanes> results;
            KERATO_UNROLL
            for (int lane = 0; lane < Lanes; ++lane)
                results[lane] = f(at(step.a, lane), at(step.b, lane), at(step.c, lane));
            KERATO_UNROLL
            for (int lane = 0; lane < Lanes; ++lane) at(step.result, lane) = results[lane];
        });
    }
}

}  // namespace kerato
