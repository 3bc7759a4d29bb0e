kerato_library(scene
  SOURCES eye_scene.cpp eye_setting.cpp fiber_counts.cpp hair_scene.cpp lock.cpp rays.cpp sclera.cpp scene.cpp sheet.cpp sphere_scene.cpp
          strand_painter.cpp subject.cpp traced_eye.cpp
  PUBLIC kerato_files
  PRIVATE OpenMP::OpenMP_CXX)
