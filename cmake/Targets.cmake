# Each source directory is one library, named after its path: shared/rules is shared_rules.

function(race2048_configure target)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE ${RACE2048_WARNINGS}
    "SHELL:-include shared/base/format_instantiation.h")
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# race2048_library(DIRECTORY [PUBLIC libraries...] [PRIVATE libraries...])
function(race2048_library directory)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/${directory}")
  string(REPLACE "/" "_" target "${path}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${directory}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${sources})
  race2048_configure(${target})
  target_link_libraries(${target} ${ARGN})
endfunction()

# race2048_program(NAME MAIN PACKAGE SUMMARY libraries...)
function(race2048_program name main package summary)
  add_executable(${name} ${main})
  race2048_configure(${name})
  target_link_libraries(${name} PRIVATE CLI11::CLI11 ${ARGN})
  race2048_use_installed_runtime(${name} ${package})
  install(TARGETS ${name} COMPONENT ${package})
  install(CODE "include(\"${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake\")
                race2048_install_man_page(\"$<TARGET_FILE:${name}>\" \"${summary}\" ${PROJECT_VERSION}
                                          \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_MANDIR}/man6\")"
          COMPONENT ${package})
endfunction()
