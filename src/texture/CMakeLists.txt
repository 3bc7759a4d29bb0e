kerato_library(texture
  SOURCES bake.cpp description.cpp exr.cpp strip.cpp table_model.cpp
  PUBLIC kerato_files
  PRIVATE OpenEXR::OpenEXR OpenMP::OpenMP_CXX)
