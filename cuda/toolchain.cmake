# Turns CUDA on if there is a compiler for it, and says so in KERATO_HAS_CUDA.
set(KERATO_HAS_CUDA OFF)
if(KERATO_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()

if(KERATO_CUDA AND CMAKE_CUDA_COMPILER)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE nvcc_banner)
  string(REGEX MATCH "release ([0-9]+)" nvcc_release "${nvcc_banner}")
  if(CMAKE_MATCH_1 GREATER_EQUAL 13)
    set(KERATO_HAS_CUDA ON)
  endif()
endif()

if(KERATO_HAS_CUDA)
  # Machine code also runs on the later minor versions of its architecture. The PTX of 9.0 serves all others.
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90 100-real 120-real CACHE STRING "GPU architectures")
  endif()
  enable_language(CUDA)
  # CMake 3.25 does not know that nvcc has C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-ftz=true;-prec-div=false;-prec-sqrt=false;-Xcompiler=-Wall,-Wextra>")
else()
  message(STATUS "Building for the CPU alone: KERATO_CUDA is off, or there is no nvcc 13 or later")
endif()
