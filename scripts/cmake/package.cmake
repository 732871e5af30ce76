# What `cpack` makes. It never packs this build folder's own program, which may be tuned to this
# machine: package_builds.cmake.in builds portable ones first.

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(baseline_arch x86-64)
endif()
set(portable ${PROJECT_BINARY_DIR}/portable)
configure_file(${CMAKE_CURRENT_LIST_DIR}/package_builds.cmake.in package_builds.cmake @ONLY)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/package_builds.cmake)

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_FILE_NAME gamesolve-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR gamesolve)
set(CPACK_PACKAGE_CONTACT "The gamesolve project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
"Prints the best move of a saved game and the outcome that it forces, for
Connect Four, Othello, Kalah, m,n,k games, dots and boxes, Hex, ultimate
tic-tac-toe, and checkers and chess endings.
Also plays and solves Minesweeper and Minefield, and scores bowling.
The C++20 library and its headers are included.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libncurses-dev, man-db, python3 (>= 3.10), parallel, rsync")
# Under another name it makes no package_source target. `git archive` does that job.
set(CPACK_SOURCE_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CMakeFiles/unused_source_package.cmake)
include(CPack)
