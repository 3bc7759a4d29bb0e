kerato_library(expression SOURCES cost.cpp gradient.cpp graph.cpp program.cpp traced.cpp PUBLIC kerato_optics)
