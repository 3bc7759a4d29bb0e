cmake_minimum_required(VERSION 3.25)
project(kerato_example CXX)

set(KERATO_GIT_URL "" CACHE STRING "Build kerato from this repository, in place of an installed one")
if(KERATO_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(kerato GIT_REPOSITORY "${KERATO_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(kerato)
else()
  find_package(kerato 0.1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE kerato::kerato)
