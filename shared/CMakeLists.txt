race2048_library(base PRIVATE PkgConfig::sodium)
target_compile_definitions(shared_base PRIVATE RACE2048_VERSION="${PROJECT_VERSION}")

race2048_library(rules PUBLIC shared_base PRIVATE PkgConfig::sodium)
race2048_library(bot PUBLIC shared_rules)
set_source_files_properties(bot/weights.cpp PROPERTIES
  COMPILE_DEFINITIONS RACE2048_WEIGHTS="${CMAKE_CURRENT_SOURCE_DIR}/bot/expert.weights"
  OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/bot/expert.weights")
race2048_library(replay PUBLIC shared_wire PRIVATE PkgConfig::sodium)
race2048_library(wire PUBLIC shared_rules proto PRIVATE Boost::headers PkgConfig::sodium PkgConfig::utf8proc)
race2048_library(report PUBLIC shared_wire PRIVATE nlohmann_json::nlohmann_json PkgConfig::qrencode)
race2048_library(cli PUBLIC shared_report CLI11::CLI11)
race2048_library(os PUBLIC shared_base PRIVATE PkgConfig::sodium ${CMAKE_DL_LIBS})
race2048_library(net PUBLIC shared_wire Boost::headers Threads::Threads)
# Boost 1.74 does not detect the coroutine support of Clang, which lints and fuzzes.
target_compile_definitions(shared_net PUBLIC BOOST_ASIO_HAS_CO_AWAIT BOOST_ASIO_HAS_STD_COROUTINE)

if(RACE2048_SANITIZE)
  # Most of the sanitized tests' CPU time goes on the bots' search.
  target_compile_options(shared_rules PRIVATE -O2)
  target_compile_options(shared_bot PRIVATE -O2)
endif()
