# Every library comes from the system; scripts/lib/packages.sh names the packages.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
# Its configuration file links SQLite under a target name that CMake has deprecated.
set_property(TARGET SQLiteCpp PROPERTY INTERFACE_LINK_LIBRARIES SQLite3::SQLite3)
find_package(PostgreSQL 14 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(prometheus-cpp CONFIG REQUIRED)
pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

if(RACE2048_GUI)
  find_package(Fontconfig REQUIRED)
  pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18 harfbuzz)
  find_package(Gettext REQUIRED)
endif()

if(RACE2048_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  find_package(benchmark REQUIRED)

  find_program(NODE_PROGRAM node NO_CACHE REQUIRED)
  execute_process(COMMAND "${NODE_PROGRAM}" --print process.versions.node
                  OUTPUT_VARIABLE node_version OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(node_version VERSION_LESS 26)
    message(FATAL_ERROR "The tests need Node.js 26 or later, but ${NODE_PROGRAM} is ${node_version}. "
                        "docs/building.md says how to get it.")
  endif()
endif()
