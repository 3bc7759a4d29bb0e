kerato_library(catalog
  SOURCES azimuthal_series.cpp azimuthal_solver.cpp catalog.cpp devices.cpp exact_hair.cpp hair_inputs.cpp
          kajiya_kay.cpp karis.cpp multiple_scattering.cpp slab_solver.cpp
  PUBLIC kerato_cpu kerato_cuda)
