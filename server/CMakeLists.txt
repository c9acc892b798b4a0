race2048_library(rooms PUBLIC shared_bot shared_replay shared_wire)
race2048_library(store PUBLIC server_rooms PRIVATE SQLiteCpp ICU::i18n ICU::uc shared_os
                 Boost::headers Threads::Threads)
# The PostgreSQL driver is a separate library, so that the game does not link libpq.
get_target_property(store_sources server_store SOURCES)
list(FILTER store_sources EXCLUDE REGEX "/store/engine/postgres/")
set_target_properties(server_store PROPERTIES SOURCES "${store_sources}")
race2048_library(store/engine/postgres PUBLIC server_store PRIVATE PostgreSQL::PostgreSQL shared_os)
race2048_library(hub PUBLIC server_store Boost::headers)
race2048_library(net PUBLIC server_hub shared_net shared_os)

race2048_library(web PUBLIC server_net PRIVATE shared_cli nlohmann_json::nlohmann_json
                 prometheus-cpp::core PkgConfig::sodium)
set(page "${CMAKE_CURRENT_SOURCE_DIR}/web/page")
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE "${page}" "${page}/*")
list(FILTER page_files INCLUDE REGEX "\\.(html|css|js|svg)$")
list(TRANSFORM page_files PREPEND "${page}/" OUTPUT_VARIABLE page_paths)
set(embed "${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake")
add_custom_command(OUTPUT page_assets.cpp DEPENDS ${page_paths} "${embed}" VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DDIRECTORY=${page}" "-DFILES=${page_files}"
                           -DOUTPUT=page_assets.cpp -P "${embed}")
target_sources(server_web PRIVATE page_assets.cpp)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp" PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON)

add_library(server STATIC server.cpp data_lock.cpp)
race2048_configure(server)
target_link_libraries(server PUBLIC shared_wire PRIVATE server_web server_store)

race2048_library(program PUBLIC server shared_os shared_report
                 PRIVATE server_store_engine_postgres shared_net tomlplusplus::tomlplusplus)
race2048_program(race2048-server program/main.cpp server "host multiplayer 2048" server_program)
