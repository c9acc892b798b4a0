include(GoogleTest)

race2048_library(support PUBLIC client_model server_store_engine_postgres shared_os GTest::gmock GTest::gtest
                 PRIVATE PkgConfig::sodium)
target_compile_definitions(tests_support PUBLIC
  RACE2048_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  RACE2048_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# race2048_tests(NAME DIRECTORIES directories... [LINK libraries...])
function(race2048_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DIRECTORIES;LINK")
  list(TRANSFORM arg_DIRECTORIES APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_DIRECTORIES})
  add_executable(${name} ${sources})
  race2048_configure(${name})
  # Optimising the test bodies costs more time than it saves. The code under test is unaffected.
  target_compile_options(${name} PRIVATE -Og)
  target_link_libraries(${name} PRIVATE ${arg_LINK} tests_support)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# The main() of tests that open sockets: it moves them onto a network of their own.
add_library(isolated_main STATIC isolated_main.cpp)
race2048_configure(isolated_main)
target_link_libraries(isolated_main PUBLIC tests_support)

race2048_tests(unit_tests DIRECTORIES shared server sim client/model
               LINK server_program server_web nlohmann_json::nlohmann_json shared_report shared_os rapidcheck GTest::gtest_main)

# The store's tests, and the hub's that lean on it, once more on the other driver.
add_test(NAME Postgres.RunsTheStoresTests COMMAND unit_tests
         --gtest_filter=StoreTest.*:RankIndex.*:SignIn.*:Host.*:Rankings.*:Replays.*:Resume.*:Saving.*:SoloGames.*:CountedResults.*:Recompute*:StoreQueries.*)
set_tests_properties(Postgres.RunsTheStoresTests PROPERTIES TIMEOUT 900
                     ENVIRONMENT RACE2048_TEST_POSTGRES=1)

race2048_library(bot_pool PUBLIC client_net)

race2048_library(e2e/support PUBLIC client_cli shared_net tests_bot_pool tests_support
                 nlohmann_json::nlohmann_json)
add_dependencies(tests_e2e_support race2048-server race2048-cli)

set(e2e_directories e2e/programs)
if(RACE2048_GUI)
  race2048_library(fuzz PUBLIC tests_support client_profile server_program server_web
                   nlohmann_json::nlohmann_json)
  # Other presets compile its main file too, so that it cannot rot.
  add_library(fuzzer_main OBJECT fuzz/main.cpp)
  race2048_configure(fuzzer_main)
  target_link_libraries(fuzzer_main PUBLIC tests_fuzz)
  if(RACE2048_SANITIZE MATCHES fuzzer)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzzer_main -fsanitize=fuzzer)
  endif()
  race2048_tests(window_tests DIRECTORIES client/app client/profile client/ui client/screens
                 LINK client_screens server shared_net tests_bot_pool tests_fuzz isolated_main)
  list(APPEND e2e_directories e2e/windows)
endif()
race2048_tests(e2e_tests DIRECTORIES ${e2e_directories} LINK tests_e2e_support server_net isolated_main)
if(RACE2048_GUI)
  add_dependencies(e2e_tests race2048)
  target_link_libraries(e2e_tests PRIVATE client_ui)
endif()

set(web_tests limits pages programs)
if(RACE2048_GUI)
  list(APPEND web_tests window)
endif()
foreach(name IN LISTS web_tests)
  add_test(NAME Web.${name}
           COMMAND "${PROJECT_SOURCE_DIR}/scripts/lib/isolate" "${NODE_PROGRAM}" --test-reporter=spec
                   "${CMAKE_CURRENT_SOURCE_DIR}/web/${name}.test.js")
  # Chromium keeps two cores busy, and each file holds several tests.
  set_tests_properties(Web.${name} PROPERTIES PROCESSORS 3 TIMEOUT 900
                       ENVIRONMENT "RACE2048_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                       ENVIRONMENT_MODIFICATION "RACE2048_SANITIZE=set:${RACE2048_SANITIZE}")
endforeach()

add_test(NAME Install.HasManPagesAndNeedsNoCompilerRuntime
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/check-install" "${CMAKE_COMMAND}"
                 "${PROJECT_BINARY_DIR}" ${RACE2048_PRIVATE_RUNTIME})

add_executable(train train/main.cpp)
race2048_configure(train)
target_link_libraries(train PRIVATE shared_bot)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(benchmarks ${benchmarks})
race2048_configure(benchmarks)
target_link_libraries(benchmarks PRIVATE tests_e2e_support server_web benchmark::benchmark)
if(RACE2048_GUI)
  target_sources(benchmarks PRIVATE bench/window/frames_bench.cpp bench/window/screens_bench.cpp
                                    client/screens/headless_app.cpp)
  target_link_libraries(benchmarks PRIVATE client_screens)
endif()

if(RACE2048_SANITIZE)
  # No test runs these two.
  set_target_properties(train benchmarks PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
