kerato_library(engine SOURCES engine.cpp kit.cpp shader_export.cpp templates.cpp web_page.cpp PUBLIC kerato_report PRIVATE kerato_data)
target_include_directories(kerato_engine SYSTEM PRIVATE "${KERATO_MUSTACHE_DIR}")
