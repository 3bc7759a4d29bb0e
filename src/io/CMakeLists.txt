kerato_library(io SOURCES input_file.cpp output_files.cpp PUBLIC kerato_model)
