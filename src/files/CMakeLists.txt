kerato_library(files
  SOURCES csv_reader.cpp dialects.cpp fit_file.cpp image.cpp input_file.cpp json.cpp material.cpp
          measurements_file.cpp output_files.cpp rows.cpp
  PUBLIC kerato_catalog kerato_fitting nlohmann_json::nlohmann_json
  PRIVATE kerato_data OpenEXR::OpenEXR tomlplusplus::tomlplusplus)
