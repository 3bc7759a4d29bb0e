add_executable(kerato
  bake.cpp command_line.cpp compare.cpp eval.cpp export.cpp fit.cpp fit_measured.cpp list.cpp load.cpp main.cpp
  messages.cpp show.cpp)
target_compile_definitions(kerato PRIVATE KERATO_VERSION="${PROJECT_VERSION}")
target_link_libraries(kerato PRIVATE kerato_report kerato_texture CLI11::CLI11 OpenMP::OpenMP_CXX)
