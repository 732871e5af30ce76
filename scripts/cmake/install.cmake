include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gamesolve)
set_target_properties(gamesolve_lib PROPERTIES EXPORT_NAME lib)
set_target_properties(gamesolve_formats PROPERTIES EXPORT_NAME gamesolve)
set_target_properties(gamesolve_cli PROPERTIES EXPORT_NAME cli)

install(TARGETS gamesolve)
install(TARGETS gamesolve_lib gamesolve_formats gamesolve_cli EXPORT gamesolve
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gamesolve NAMESPACE gamesolve:: FILE gamesolve-targets.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(gamesolve-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES scripts/cmake/gamesolve-config.cmake
              ${PROJECT_BINARY_DIR}/gamesolve-config-version.cmake
        DESTINATION ${package_folder})

# The public headers, which docs/library.md lists, and what they include.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/gamesolve)
install(DIRECTORY lib/core lib/search DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp)
install(FILES lib/platform/detail/resources.hpp DESTINATION ${headers}/platform/detail)
install(FILES lib/bowling/game.hpp lib/bowling/score.hpp DESTINATION ${headers}/bowling)
install(FILES formats/book_file.hpp formats/catalog.hpp formats/gamesolve.hpp formats/notation.hpp
              formats/solo_game.hpp formats/table_cache.hpp
        DESTINATION ${headers}/formats)
install(FILES formats/bowling/marks.hpp DESTINATION ${headers}/formats/bowling)
install(FILES apps/gamesolve/run.hpp DESTINATION ${headers}/cli)

install(DIRECTORY formats/schemas samples DESTINATION ${CMAKE_INSTALL_DATADIR}/gamesolve)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
