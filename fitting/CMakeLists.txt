kerato_library(fitting
  SOURCES case_errors.cpp comparison.cpp errors.cpp fit.cpp laws.cpp light_grid.cpp measured_fit.cpp measurements.cpp misfit.cpp
          normal_equations.cpp normal_solver.cpp sampling.cpp unknowns.cpp
  PUBLIC kerato_model
  PRIVATE Ceres::ceres Eigen3::Eigen OpenMP::OpenMP_CXX)
