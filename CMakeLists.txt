cmake_minimum_required(VERSION 3.22)
project(gamesolve VERSION 1.0.0 LANGUAGES CXX ASM
        DESCRIPTION "Exact solver for board games")

option(GAMESOLVE_TESTS "Build the tests and the training tools" ${PROJECT_IS_TOP_LEVEL})
option(GAMESOLVE_WERROR "Treat compiler warnings as errors" OFF)
set(GAMESOLVE_ARCH native CACHE STRING "The -march value, or empty for the compiler's default")
set(GAMESOLVE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(GNUInstallDirs)
include(scripts/cmake/targets.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(CLI11 2 REQUIRED)

add_subdirectory(lib)
add_subdirectory(formats)
add_subdirectory(apps/gamesolve)

if(PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/install.cmake)
endif()

if(GAMESOLVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(scripts/train)
endif()
