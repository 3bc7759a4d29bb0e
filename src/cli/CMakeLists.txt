add_executable(kerato
  bake.cpp command_line.cpp compare.cpp compare_recipe.cpp eval.cpp export.cpp fit.cpp fit_measured.cpp list.cpp load.cpp main.cpp
  messages.cpp render.cpp show.cpp)
target_link_libraries(kerato PRIVATE kerato_engine kerato_report CLI11::CLI11 OpenMP::OpenMP_CXX)
