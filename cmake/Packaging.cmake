# What is installed beside the programs, and the two Debian packages that scripts/package makes.

set(packaging "${PROJECT_SOURCE_DIR}/cmake/packaging")
if(RACE2048_GUI)
  install(FILES "${packaging}/race2048.desktop" COMPONENT game
          DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES "${packaging}/race2048-replay.xml" COMPONENT game
          DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
  install(FILES server/web/page/icon.svg RENAME race2048.svg COMPONENT game
          DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
  install(FILES LICENSE RENAME copyright COMPONENT game
          DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/race2048")
  race2048_install_runtime(game)
endif()
install(FILES LICENSE RENAME copyright COMPONENT server
        DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/race2048-server")
race2048_install_runtime(server)

if(NOT RACE2048_PACKAGE)
  return()
endif()

# These name paths under /usr and /etc, so a plain `cmake --install` leaves them out.
install(FILES "${packaging}/race2048-server.service" COMPONENT server DESTINATION lib/systemd/system)
install(FILES "${packaging}/server.toml" COMPONENT server DESTINATION /etc/race2048)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Race 2048 contributors <race2048@example.invalid>")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
# Without this, CPack does not use component packaging when there is only one component.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_GAME_PACKAGE_NAME race2048)
set(CPACK_DEBIAN_GAME_DESCRIPTION "Play alone, or host a race that friends join from the game or a phone.")
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "fonts-clear-sans, fonts-dejavu-core")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-symbola, fonts-wqy-microhei")
set(CPACK_DEBIAN_GAME_PACKAGE_SUGGESTS race2048-server)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME race2048-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, as a service, and the command-line client.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "adduser, init-system-helpers, tzdata")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND "${packaging}/")

include(CPack)
