include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gamesolve)
set_target_properties(gamesolve_lib PROPERTIES EXPORT_NAME detail)
set_target_properties(gamesolve_formats PROPERTIES EXPORT_NAME gamesolve)
set_target_properties(gamesolve_cli PROPERTIES EXPORT_NAME cli)

install(TARGETS gamesolve)
install(TARGETS gamesolve_lib gamesolve_formats gamesolve_cli EXPORT gamesolve
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gamesolve NAMESPACE gamesolve:: FILE gamesolve-targets.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(gamesolve-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(scripts/cmake/gamesolve-config.cmake.in gamesolve-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gamesolve-config.cmake
              ${PROJECT_BINARY_DIR}/gamesolve-config-version.cmake
        DESTINATION ${package_folder})

# The public headers, which docs/library.md lists, and what they include.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/gamesolve)
install(FILES ${public_headers} DESTINATION ${headers})
install(DIRECTORY lib/core lib/search DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp
        REGEX "/core/(ascii|checksum|embedded|weights)[.]hpp$" EXCLUDE)
install(FILES lib/platform/detail/pages.hpp DESTINATION ${headers}/platform/detail)
install(FILES lib/bowling/game.hpp lib/bowling/score.hpp DESTINATION ${headers}/bowling)
install(FILES formats/book_file.hpp formats/catalog.hpp formats/gamesolve.hpp formats/notation.hpp
              formats/solo_game.hpp formats/table_cache.hpp
        DESTINATION ${headers}/formats)
install(FILES lib/minesweeper/analysis.hpp lib/minesweeper/view.hpp
        DESTINATION ${headers}/minesweeper)
install(FILES formats/minesweeper/read_view.hpp DESTINATION ${headers}/formats/minesweeper)
install(FILES formats/bowling/marks.hpp DESTINATION ${headers}/formats/bowling)
install(FILES apps/gamesolve/run.hpp DESTINATION ${headers}/cli)

install(DIRECTORY formats/schemas samples DESTINATION ${CMAKE_INSTALL_DATADIR}/gamesolve)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(NOT CMAKE_CROSSCOMPILING)
  configure_file(scripts/cmake/install_manual.cmake.in install_manual.cmake @ONLY)
  install(SCRIPT ${PROJECT_BINARY_DIR}/install_manual.cmake)
endif()

# A package's program is a baseline build that hands over to a faster one where it can.
set(faster_folder libexec/gamesolve/x86-64-v3)
if(GAMESOLVE_PACKAGED AND GAMESOLVE_ARCH STREQUAL x86-64)
  target_compile_definitions(gamesolve PRIVATE
    GAMESOLVE_X86_64_V3_PROGRAM="../${faster_folder}/gamesolve")
elseif(GAMESOLVE_PACKAGED AND GAMESOLVE_ARCH STREQUAL x86-64-v3)
  install(TARGETS gamesolve DESTINATION ${faster_folder} COMPONENT x86-64-v3)
endif()
