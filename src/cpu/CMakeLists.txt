kerato_library(cpu SOURCES cpu_device.cpp PUBLIC kerato_model PRIVATE OpenMP::OpenMP_CXX xsimd)

# The compiler options of each instruction set. The baseline has none, and runs anywhere.
set(KERATO_INSTRUCTION_SETS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND KERATO_INSTRUCTION_SETS avx2 avx512)
endif()
set(options_avx2 -march=x86-64-v3)
set(options_avx512 -march=x86-64-v4 -mprefer-vector-width=512)
# g++ 12 warns about its own AVX-512 headers (GCC bug 105593).
list(APPEND options_avx512 $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized>)

# clang's flatten inlines one level only.
set(flattening -O3 "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -inline-threshold=100000>")
if(KERATO_SANITIZE)
  # Checks on references keep every batch in memory. ASan still sees each load and store.
  list(APPEND flattening -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,object-size,pointer-overflow)
endif()

foreach(set IN LISTS KERATO_INSTRUCTION_SETS)
  # Optimized in every build type, since it is inlining that keeps the sets apart; see simd_kernels.cpp.
  add_library(kerato_${set} INTERFACE)
  target_compile_options(kerato_${set} INTERFACE ${flattening} -ffp-contract=fast -fno-math-errno ${options_${set}})
  target_link_libraries(kerato_${set} INTERFACE kerato_model xsimd)

  add_library(kerato_kernels_${set} OBJECT simd_kernels.cpp)
  target_compile_definitions(kerato_kernels_${set} PRIVATE KERATO_SIMD_KERNELS=${set}Kernels)
  target_link_libraries(kerato_kernels_${set} PRIVATE kerato_${set})
  target_sources(kerato_cpu PRIVATE $<TARGET_OBJECTS:kerato_kernels_${set}>)
endforeach()
set(KERATO_INSTRUCTION_SETS ${KERATO_INSTRUCTION_SETS} PARENT_SCOPE)
