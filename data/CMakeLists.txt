# Sets `variable` to the initializers of the files that match `pattern`.
function(embed variable pattern)
  file(GLOB paths CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  foreach(path IN LISTS paths)
    get_filename_component(name "${path}" NAME_WLE)
    file(READ "${path}" text)
    string(APPEND files "File{\"${name}\", R\"file(${text})file\"},\n")
  endforeach()
  set(${variable} "${files}" PARENT_SCOPE)
endfunction()

embed(materials materials/*.toml)
embed(constants constants/*.json)
embed(recipes recipes/*.toml)
embed(engines engines/*.toml)
configure_file(built_in.cpp.in built_in.cpp @ONLY)

kerato_library(data SOURCES "${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp")
