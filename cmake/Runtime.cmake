# The compiler's C++ runtime, which is newer than the system's unless GCC 16 is the system's compiler.
#
# It is shipped as shared libraries. Debian's C++ libraries then load the same copy, whereas static
# linking would put two runtimes in one process. Each package has its own, so neither needs the other.

set(runtime_libraries libstdc++.so.6 libgcc_s.so.1)
find_file(linked_runtime libstdc++.so PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
          NO_DEFAULT_PATH NO_CACHE REQUIRED)
file(REAL_PATH "${linked_runtime}" linked_runtime)
cmake_path(GET linked_runtime PARENT_PATH runtime_directory)
# A private copy of the system's own would hide its updates, which graphics drivers may need.
if(runtime_directory MATCHES "^(/usr)?/lib")
  set(RACE2048_PRIVATE_RUNTIME OFF)
else()
  set(RACE2048_PRIVATE_RUNTIME ON)
  list(APPEND CMAKE_BUILD_RPATH "${runtime_directory}")
endif()

function(race2048_use_installed_runtime target component)
  if(RACE2048_PRIVATE_RUNTIME)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/race2048/${component}")
  endif()
endfunction()

function(race2048_install_runtime component)
  if(NOT RACE2048_PRIVATE_RUNTIME)
    return()
  endif()
  set(staging_directory "${PROJECT_BINARY_DIR}/runtime")
  file(MAKE_DIRECTORY "${staging_directory}")
  foreach(library IN LISTS runtime_libraries)
    # Nine tenths of the compiler's copy is debug information.
    execute_process(COMMAND "${CMAKE_STRIP}" --strip-unneeded -o "${staging_directory}/${library}"
                            "${runtime_directory}/${library}" COMMAND_ERROR_IS_FATAL ANY)
    install(FILES "${staging_directory}/${library}" DESTINATION "lib/race2048/${component}"
            COMPONENT ${component})
  endforeach()
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/packaging/runtime-copyright" RENAME copyright
          DESTINATION "lib/race2048/${component}" COMPONENT ${component})
endfunction()
