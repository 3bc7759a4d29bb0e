// Compiled once for each instruction set, with KERATO_SIMD_KERNELS naming the result.
//
// The linker keeps one copy of any inline function that two of these objects both emit, and that copy might use
// instructions that the processor lacks. So every kernel is flattened, and tests/cpu checks that nothing is shared.
#include "cpu/simd_kernels.h"

#include "cpu/simd_cosine_sums.h"
#include "cpu/simd_formulas.h"
#include "cpu/simd_gram_matrix.h"

namespace kerato::cpu {

const SimdKernels KERATO_SIMD_KERNELS{evaluate<xsimd::batch<float>>, evaluate<xsimd::batch<double>>,
                                      addToGramMatrix<xsimd::batch<float>>, sumCosines<xsimd::batch<float>>};

}  // namespace kerato::cpu
