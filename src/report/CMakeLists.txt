kerato_library(report
  SOURCES costs.cpp diagnosis_table.cpp figure.cpp gnuplot_script.cpp laws_table.cpp page.cpp plotter.cpp portrait.cpp report.cpp residuals.cpp slices.cpp
          study.cpp surveys.cpp tables.cpp tics.cpp
  PUBLIC kerato_scene kerato_texture)
