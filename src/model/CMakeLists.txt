kerato_library(model
  SOURCES column.cpp device.cpp error.cpp free_inputs.cpp input.cpp job.cpp model.cpp parser.cpp parser_functions.cpp resolve.cpp
          setting.cpp text.cpp texture.cpp
  PUBLIC kerato_expression kerato_eye kerato_hair kerato_surface fmt::fmt
  PRIVATE OpenMP::OpenMP_CXX)
