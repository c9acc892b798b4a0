cmake_minimum_required(VERSION 3.22)
project(race2048 VERSION 0.1.0 DESCRIPTION "Multiplayer 2048 for a LAN" LANGUAGES C CXX)

option(RACE2048_GUI "Build the game's window, which needs SDL" ON)
option(RACE2048_TESTS "Build the tests and benchmarks" OFF)
option(RACE2048_PACKAGE "Set up CPack, with the service's files" OFF)
option(RACE2048_WERROR "Treat warnings as errors" OFF)
set(RACE2048_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(proto)
add_subdirectory(shared)
add_subdirectory(server)
add_subdirectory(client)
include(cmake/Packaging.cmake)

if(RACE2048_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
