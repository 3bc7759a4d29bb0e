kerato_library(texture
  SOURCES bake.cpp description.cpp description_file.cpp diagnosis.cpp foreign_table.cpp load_model.cpp recipe.cpp recipe_model.cpp
          smallest_table.cpp strip.cpp table_axis.cpp table_model.cpp tabulation.cpp
  PUBLIC kerato_files
  PRIVATE kerato_data Imath::Imath OpenMP::OpenMP_CXX)
