race2048_library(model PUBLIC shared_bot shared_replay)
race2048_library(net PUBLIC client_model shared_os PRIVATE shared_net server)
race2048_library(cli PUBLIC client_net shared_report PRIVATE shared_net)
race2048_program(race2048-cli cli/main.cpp server "Race 2048 from the command line"
                 client_cli shared_cli)

if(RACE2048_GUI)
  race2048_library(profile PUBLIC client_net client_ui PRIVATE tomlplusplus::tomlplusplus)
  race2048_library(ui PUBLIC shared_wire PkgConfig::sdl PRIVATE Fontconfig::Fontconfig shared_os)
  race2048_library(app PUBLIC client_net client_profile client_ui)
  race2048_library(screens PUBLIC client_app client_ui shared_report)
  race2048_program(race2048 main.cpp game "2048, alone or as a race" client_screens)

  # Beside bin/, as they are when installed, which is where the game looks.
  file(GLOB translations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shared/po/*.po")
  foreach(po IN LISTS translations)
    cmake_path(GET po STEM language)
    set(directory "share/locale/${language}/LC_MESSAGES")
    set(catalogue "${PROJECT_BINARY_DIR}/${directory}/race2048.mo")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${directory}")
    add_custom_command(OUTPUT "${catalogue}" DEPENDS "${po}" VERBATIM
                       COMMAND "${GETTEXT_MSGFMT_EXECUTABLE}" -o "${catalogue}" "${po}")
    target_sources(client_screens PRIVATE "${catalogue}")
    install(FILES "${catalogue}" DESTINATION "${directory}" COMPONENT game)
  endforeach()
endif()
