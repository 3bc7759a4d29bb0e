kerato_library(catalog
  SOURCES azimuthal_series.cpp azimuthal_solver.cpp catalog.cpp devices.cpp exact_eye.cpp exact_hair.cpp
          eye_arguments.cpp eye_caustics.cpp eye_inputs.cpp eye_maps.cpp eye_material.cpp eye_refractions.cpp
          hair_inputs.cpp kajiya_kay.cpp karis.cpp lut_volumes.cpp multiple_scattering.cpp own_tables.cpp
          path_batches.cpp real_time_constants.cpp real_time_hair.cpp slab_solver.cpp split_sums.cpp
          surface_brdfs.cpp surface_inputs.cpp surface_interfaces.cpp tissue.cpp tissue_solver.cpp user_formula.cpp
  PUBLIC kerato_cpu kerato_cuda kerato_shader
  PRIVATE kerato_data OpenMP::OpenMP_CXX Imath::Imath nlohmann_json::nlohmann_json)
