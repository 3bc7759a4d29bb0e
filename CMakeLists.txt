cmake_minimum_required(VERSION 3.25)
project(kerato VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact light scattering, baked into tables and fitted by real-time formulas")

option(KERATO_CUDA "Build the GPU back end, if there is a CUDA 13 compiler" ON)
option(KERATO_TESTS "Build the tests and benchmarks" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(cuda/toolchain.cmake)

find_package(Ceres 2.1 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PNG REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(xsimd REQUIRED)
find_path(KERATO_MUSTACHE_DIR kainjow/mustache.hpp REQUIRED)
# Debian's xsimd links xtl, which serves only its complex numbers and is not installed with it.
set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "" INTERFACE_COMPILE_DEFINITIONS "")

# Formulas are handed their nested arguments as one flat list, which is what the missing braces are.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-braces>")
# g++ 12 sees overlap in ordinary string concatenation (GCC bug 105329).
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)

# Each folder is a library, which may use only those that it names.
function(kerato_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(kerato_${name} STATIC ${arg_SOURCES})
  target_include_directories(kerato_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}")
  target_link_libraries(kerato_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

add_subdirectory(data)
add_subdirectory(src/optics)
add_subdirectory(src/hair)
add_subdirectory(src/eye)
add_subdirectory(src/surface)
add_subdirectory(src/expression)
add_subdirectory(src/model)
add_subdirectory(src/cpu)
add_subdirectory(cuda)
add_subdirectory(src/shader)
add_subdirectory(src/catalog)
add_subdirectory(fitting)
add_subdirectory(src/io)
add_subdirectory(src/image)
add_subdirectory(src/files)
add_subdirectory(src/texture)
add_subdirectory(src/report)
add_subdirectory(src/engine)
add_subdirectory(src/cli)

if(KERATO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
