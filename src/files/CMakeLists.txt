kerato_library(files
  SOURCES csv_reader.cpp dialects.cpp fit_file.cpp json.cpp map_file.cpp material.cpp measurements_file.cpp rows.cpp
          sidecar.cpp toml.cpp
  PUBLIC kerato_catalog kerato_fitting kerato_image nlohmann_json::nlohmann_json
  PRIVATE kerato_data Imath::Imath tomlplusplus::tomlplusplus)
