file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(gamesolve_lib STATIC ${sources})
gamesolve_configure(gamesolve_lib -fno-math-errno $<$<CONFIG:Sanitize>:-O1>)
gamesolve_allow_in_shared(gamesolve_lib)
gamesolve_include_root(gamesolve_lib lib)
gamesolve_precompile(gamesolve_lib gamesolve/core/game.hpp gamesolve/search/solver.hpp)
gamesolve_embed_data(gamesolve_lib)
target_link_libraries(gamesolve_lib
  PUBLIC Threads::Threads
  PRIVATE "$<BUILD_INTERFACE:Boost::headers;gamesolve_zstd>")
