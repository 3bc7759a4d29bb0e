// Formulas on a block of points, a SIMD batch at a time.
#pragma once

#include <xsimd/xsimd.hpp>

#include "cpu/simd_kernels.h"
#include "model/formula_call.h"

namespace kerato::cpu {

template <class Batch, class F, class Real = typename Batch::value_type>
[[gnu::flatten, gnu::noinline]] void evaluateFormula(const F& formula, const Pointwise& work, const Block<Real>& block,
                                                     std::size_t first) {
    std::array<Real, constantCount<F> + 1> constants{};
    for (int i = 0; i < constantCount<F>; ++i) constants[i] = static_cast<Real>(work.points.constants[i]);

    for (int point = 0; point < block.count; point += Batch::size) {
        const auto outputs = callFormula<Batch>(
            formula, [&](int i) { return Batch::load_aligned(&block.columns[i][point]); },
            [&](int i) { return Batch(constants[i]); });
        for (int i = 0; i < outputCount<F>; ++i)
            if (auto* values = static_cast<Real*>(work.outputs[i])) outputs[i].store_unaligned(values + first + point);
    }
}

template <class Batch, class Real = typename Batch::value_type>
[[gnu::flatten]] void evaluate(const Formula& formula, const Pointwise& work, const Block<Real>& block,
                               std::size_t first) {
    std::visit(
        [&]<class F>(const F& f) {
            if constexpr (isSinglePrecision<Real> || !isSingleOnly<F>) evaluateFormula<Batch>(f, work, block, first);
        },
        formula);
}

}  // namespace kerato::cpu
