kerato_library(image
  SOURCES dds.cpp exr_reader.cpp exr_writer.cpp image_file.cpp ktx2.cpp packed_texels.cpp png.cpp raster.cpp
  PUBLIC kerato_io
  PRIVATE OpenEXR::OpenEXR PNG::PNG)
