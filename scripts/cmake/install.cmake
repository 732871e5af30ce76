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

# Installs a header, and every header of ours that it includes.
function(gamesolve_install_header name)
  get_property(installed GLOBAL PROPERTY gamesolve_headers)
  if(name IN_LIST installed)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY gamesolve_headers ${name})
  file(GLOB path lib/${name} formats/${name} apps/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  get_filename_component(folder ${name} DIRECTORY)
  install(FILES ${path} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
  file(STRINGS ${path} includes REGEX "^#include \"gamesolve/")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
  foreach(included IN LISTS includes)
    gamesolve_install_header(${included})
  endforeach()
endfunction()

foreach(header gamesolve make_game command_line bowling minesweeper)
  gamesolve_install_header(gamesolve/${header}.hpp)
endforeach()

install(DIRECTORY formats/schemas samples DESTINATION ${CMAKE_INSTALL_DATADIR}/gamesolve)

# The cluster driver and the program find each other by relative links, so the tree may be moved.
set(driver_folder ${CMAKE_INSTALL_DATADIR}/gamesolve/cluster)
install(PROGRAMS scripts/cluster DESTINATION ${driver_folder})
install(DIRECTORY scripts/cluster_driver DESTINATION ${driver_folder} PATTERN __pycache__ EXCLUDE)
function(gamesolve_install_link name folder target)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
  cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH way ${from} ${target})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/CMakeFiles/links)
  file(CREATE_LINK ${way} ${PROJECT_BINARY_DIR}/CMakeFiles/links/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/CMakeFiles/links/${name} DESTINATION ${folder})
endfunction()
gamesolve_install_link(gamesolve-cluster ${CMAKE_INSTALL_BINDIR} ${driver_folder}/cluster)
gamesolve_install_link(gamesolve ${driver_folder} ${CMAKE_INSTALL_BINDIR}/gamesolve)

install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
include(${CMAKE_CURRENT_LIST_DIR}/install_notices.cmake)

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
