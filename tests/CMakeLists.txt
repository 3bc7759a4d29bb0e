find_package(GTest REQUIRED CONFIG)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_executable(kerato_tests
  api/api_test.cpp
  catalog/catalog_test.cpp
  catalog/devices_test.cpp
  catalog/far_field_test.cpp
  catalog/reference_test.cpp
  catalog/user_formula_test.cpp
  cli/command_test.cpp
  cli/export_test.cpp
  expression/expression_test.cpp
  eye/approximations_test.cpp
  eye/caustic_test.cpp
  eye/material_test.cpp
  eye/refraction_test.cpp
  eye/tissue_test.cpp
  files/dialects_test.cpp
  files/files_test.cpp
  files/rows_test.cpp
  files/saved_variants_test.cpp
  fitting/errors_test.cpp
  fitting/fit_test.cpp
  fitting/measured_fit_test.cpp
  hair/integrals_test.cpp
  hair/kajiya_kay_test.cpp
  hair/laws_test.cpp
  hair/marschner_test.cpp
  hair/real_time_test.cpp
  hair/slab_test.cpp
  image/image_test.cpp
  model/parser_test.cpp
  model/resolve_test.cpp
  optics/optics_test.cpp
  report/report_test.cpp
  scene/scene_test.cpp
  shader/shader_test.cpp
  support/shell.cpp
  support/support.cpp
  surface/brdf_test.cpp
  surface/interface_test.cpp
  surface/split_sum_test.cpp
  texture/bake_test.cpp
  texture/diagnosis_test.cpp
  texture/recipe_test.cpp)
target_link_libraries(kerato_tests PRIVATE
  kerato::kerato kerato_engine kerato_report Ceres::ceres OpenEXR::OpenEXR GTest::gmock_main rapidcheck)
target_compile_definitions(kerato_tests PRIVATE KERATO_BINARY_DIR="$<TARGET_FILE_DIR:kerato>")
# The time goes into the libraries that they test, so the tests themselves are built for a short compile.
target_compile_options(kerato_tests PRIVATE -O1)
add_dependencies(kerato_tests kerato)
# Tests run side by side, where a thread that spins while it waits only takes the core from another.
set(discovery WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)
gtest_discover_tests(kerato_tests TEST_FILTER -*ShortOfMemory* ${discovery} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
gtest_discover_tests(kerato_tests TEST_FILTER *ShortOfMemory* ${discovery} PROPERTIES RUN_SERIAL ON)

if(TARGET kerato_kernels_avx2 AND NOT KERATO_SANITIZE)
  add_test(NAME InstructionSets.ShareNoCode
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/cpu/no_shared_symbols.sh"
            $<TARGET_OBJECTS:kerato_kernels_avx2> $<TARGET_OBJECTS:kerato_kernels_avx512>)
endif()

# scripts/fuzz links each with libFuzzer. Here they are only kept compiling.
add_library(kerato_fuzz OBJECT fuzz/formula_fuzzer.cpp fuzz/texture_fuzzer.cpp)
target_link_libraries(kerato_fuzz PRIVATE kerato_shader)

# scripts/test-package builds it as a user does. Here it is only kept compiling, and linted.
add_library(kerato_example OBJECT ../docs/example/example.cpp)
target_link_libraries(kerato_example PRIVATE kerato::kerato)

add_subdirectory(bench)
