kerato_library(catalog
  SOURCES azimuthal_series.cpp azimuthal_solver.cpp catalog.cpp devices.cpp exact_hair.cpp hair_inputs.cpp karis.cpp
  PUBLIC kerato_cpu kerato_cuda)
