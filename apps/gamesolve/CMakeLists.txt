file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(gamesolve_cli STATIC ${sources})
add_library(gamesolve::cli ALIAS gamesolve_cli)
gamesolve_configure(gamesolve_cli $<${optimized}:-O1>)
gamesolve_include_root(gamesolve_cli apps)
gamesolve_precompile(gamesolve_cli fmt/format.h nlohmann/json.hpp gamesolve/cli/input.hpp
                     gamesolve/cli/search_flags.hpp)
gamesolve_embed_data(gamesolve_cli)
target_compile_definitions(gamesolve_cli PRIVATE GAMESOLVE_VERSION="${PROJECT_VERSION}")
target_include_directories(gamesolve_cli SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(gamesolve_cli
  PUBLIC gamesolve_formats
  PRIVATE ${fmt_link} "$<BUILD_INTERFACE:${CURSES_LIBRARIES};CLI11::CLI11;nlohmann_json::nlohmann_json>")

add_executable(gamesolve main.cpp)
gamesolve_configure(gamesolve)
target_link_libraries(gamesolve PRIVATE gamesolve_cli)
set_target_properties(gamesolve PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} GAMESOLVE_LINKS_ARCHIVES ON)
