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

/// The sum of the lanes. A block is short enough for float, and blocks are added up in double.
template <class Batch>
double total(const Batch& batch) {
    alignas(64) std::array<float, Batch::size> lanes;
    batch.store_aligned(lanes.data());
    for (std::size_t half = Batch::size / 2; half > 0; half /= 2)
        for (std::size_t i = 0; i < half; ++i) lanes[i] += lanes[i + half];
    return lanes[0];
}

template <class Batch, Fittable F>
[[gnu::flatten, gnu::noinline]] void accumulateFormula(const F& formula, const NormalEquations& work,
                                                       const Block<float>& block, double* sums) {
    constexpr int n = constantCount<F>;
    using Number = Dual<Batch, n>;
    const auto isUsed = [&](int i) { return i == n || ((work.freeConstants >> i) & 1) != 0; };

    std::array<FitRow<Batch, n>, blockLength / Batch::size> rows;
    int rowCount = 0;
    Batch loss(0.0f);
    for (int point = 0; point < block.count; point += Batch::size) {
        const auto column = [&](int i) { return Batch::load_aligned(&block.columns[i][point]); };
        const auto outputs = callFormula<Number>(
            formula, [&](int i) { return Number(column(i)); },
            [&](int i) {
                const Batch value(static_cast<float>(work.points.constants[i]));
                return isUsed(i) ? Number::variable(value, i) : Number(value);
            });
        rows[rowCount] = fitRow(outputs[work.output], column(targetColumn), column(scaleColumn), column(weightColumn),
                                work.softness);
        loss += rows[rowCount++].loss;
    }

    for (int i = 0; i <= n; ++i) {
        for (int j = 0; j <= i; ++j, ++sums) {
            if (!isUsed(i) || !isUsed(j)) continue;
            Batch sum(0.0f);
            for (int row = 0; row < rowCount; ++row) sum += rows[row].weighted[i] * rows[row].weighted[j];
            *sums += total(sum);
        }
    }
    *sums += total(loss);
}

template <class Batch>
[[gnu::flatten]] void accumulate(const Formula& formula, const NormalEquations& work, const Block<float>& block,
                                 double* sums) {
    std::visit(
        [&]<class F>(const F& f) {
            if constexpr (Fittable<F>) accumulateFormula<Batch>(f, work, block, sums);
        },
        formula);
}

}  // namespace kerato::cpu
