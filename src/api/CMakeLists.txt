# Every other library lies hidden inside this one, so a program that links it needs none of their headers or packages.
add_library(kerato_api SHARED kerato.cpp)
add_library(kerato::kerato ALIAS kerato_api)
target_compile_features(kerato_api PUBLIC cxx_std_20)
target_sources(kerato_api PUBLIC FILE_SET HEADERS FILES kerato/kerato.h)
target_link_libraries(kerato_api PRIVATE kerato_engine)
set_target_properties(kerato_api PROPERTIES OUTPUT_NAME kerato EXPORT_NAME kerato VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
