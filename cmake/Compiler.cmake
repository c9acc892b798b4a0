# The language level, optimisation, warnings and sanitizers of every target.

# libFuzzer comes only with Clang, which scripts/fuzz gives GCC 16's standard library.
if(NOT RACE2048_SANITIZE MATCHES fuzzer
   AND (NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
  message(FATAL_ERROR "Race 2048 needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. "
                      "docs/building.md says how to get it.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()

if(RACE2048_SANITIZE)
  # The vptr check opens a pipe, so it fails in the test that exhausts a server's file descriptors.
  add_compile_options(-Og -g1 -fsanitize=${RACE2048_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${RACE2048_SANITIZE})
elseif(NOT CMAKE_BUILD_TYPE)
  # Optimised with assertions on, so that the tests run the code that players run.
  add_compile_options(-O2)
endif()

# Designated initialisers leave out the fields whose defaults are right.
set(RACE2048_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
                      -Wno-missing-field-initializers)
if(RACE2048_SANITIZE STREQUAL "thread")
  list(APPEND RACE2048_WARNINGS -Wno-tsan)  # Asio uses fences.
endif()
if(RACE2048_WERROR)
  list(APPEND RACE2048_WARNINGS -Werror)
endif()
