kerato_library(model
  SOURCES device.cpp error.cpp input.cpp job.cpp model.cpp resolve.cpp setting.cpp text.cpp
  PUBLIC kerato_hair fmt::fmt)
