find_package(benchmark REQUIRED)

add_executable(kerato_bench cpu_benchmarks.cpp large_file_benchmarks.cpp plain_ceres.cpp ratios.cpp
               scaling_benchmarks.cpp split_sum_benchmarks.cpp)
target_link_libraries(kerato_bench PRIVATE kerato_report benchmark::benchmark Ceres::ceres)
if(KERATO_HAS_CUDA)
  foreach(model IN ITEMS hair.accurate hair.fast hair.karis hair.lut)
    add_custom_command(OUTPUT ${model}.hlsl DEPENDS kerato VERBATIM
      COMMAND kerato export ${model} --threads 1 -o ${model}.hlsl
      COMMAND sed -E -i "s/^[A-Za-z0-9]+ kerato_/__device__ &/" ${model}.hlsl)
    list(APPEND shaders "${CMAKE_CURRENT_BINARY_DIR}/${model}.hlsl")
  endforeach()
  set_source_files_properties(gpu_shaders.cu PROPERTIES OBJECT_DEPENDS "${shaders}")
  target_include_directories(kerato_bench SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
  target_sources(kerato_bench PRIVATE gpu_benchmarks.cpp gpu_direct_sum.cu gpu_shaders.cu)
else()
  target_sources(kerato_bench PRIVATE no_gpu_benchmarks.cpp)
endif()

foreach(set IN LISTS KERATO_INSTRUCTION_SETS)
  add_library(kerato_direct_sum_${set} OBJECT cpu_direct_sum.cpp sampled_split_sum.cpp)
  target_compile_definitions(kerato_direct_sum_${set} PRIVATE KERATO_DIRECT_SUM=${set}DirectSum
                             KERATO_SAMPLED_SPLIT_SUM=${set}SampledSplitSum)
  target_link_libraries(kerato_direct_sum_${set} PRIVATE kerato_${set})
  target_sources(kerato_bench PRIVATE $<TARGET_OBJECTS:kerato_direct_sum_${set}>)
endforeach()

add_executable(kerato_walk walk.cpp walk_jobs.cpp)
target_link_libraries(kerato_walk PRIVATE kerato_report)
