add_library(kerato_optics INTERFACE)
target_include_directories(kerato_optics INTERFACE "${PROJECT_SOURCE_DIR}/src")
