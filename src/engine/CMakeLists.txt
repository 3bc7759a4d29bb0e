kerato_library(engine SOURCES engine.cpp kit.cpp templates.cpp PUBLIC kerato_texture PRIVATE kerato_data)
target_include_directories(kerato_engine SYSTEM PRIVATE "${KERATO_MUSTACHE_DIR}")
