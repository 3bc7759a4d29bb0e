kerato_library(shader
  SOURCES dialect.cpp expression_writer.cpp header.cpp names.cpp shader.cpp source.cpp tracer.cpp tracer_textures.cpp
  PUBLIC kerato_model)
