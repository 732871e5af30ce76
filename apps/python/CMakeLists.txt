# A project of its own, so that the command's build needs no Python.
cmake_minimum_required(VERSION 3.22)
project(gamesolve_python LANGUAGES CXX)

get_filename_component(checkout ../.. ABSOLUTE)
if(gamesolve_ROOT)
  find_package(gamesolve ${SKBUILD_PROJECT_VERSION} EXACT REQUIRED
               PATHS ${gamesolve_ROOT} NO_DEFAULT_PATH)
else()
  add_subdirectory(${checkout} library EXCLUDE_FROM_ALL)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(_native NO_EXTRAS ${sources})
# An installed copy has only the public headers.
target_include_directories(_native PRIVATE ${checkout}/apps ${checkout}/formats ${checkout}/lib)
target_compile_options(_native PRIVATE $<$<CONFIG:Release>:-O1> -Wall -Wextra
                       -Wno-missing-field-initializers $<$<BOOL:${GAMESOLVE_WERROR}>:-Werror>)
target_link_libraries(_native PRIVATE gamesolve::gamesolve)
if(SKBUILD)
  # pybind11's headers take most of the time, so they are compiled once.
  set_target_properties(_native PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
install(TARGETS _native DESTINATION gamesolve)
