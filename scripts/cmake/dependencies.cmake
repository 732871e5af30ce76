# A project that embeds us may have made some of these targets already.
macro(gamesolve_find target)
  if(NOT TARGET ${target})
    find_package(${ARGN})
  endif()
endmacro()

find_package(Threads REQUIRED)
gamesolve_find(fmt::fmt fmt REQUIRED)
gamesolve_find(Boost::headers Boost 1.74 REQUIRED CONFIG)
gamesolve_find(nlohmann_json::nlohmann_json nlohmann_json 3.10 REQUIRED)

# Only the command line needs these, and an embedding project may do without it.
set(need QUIET)
if(PROJECT_IS_TOP_LEVEL)
  set(need REQUIRED)
endif()
gamesolve_find(CLI11::CLI11 CLI11 2 ${need})
set(CURSES_NEED_WIDE TRUE)
set(CURSES_NEED_NCURSES TRUE)
find_package(Curses ${need})

# Each release of a distribution has another libfmt, so a package carries its own.
set(fmt_link fmt::fmt)
if(GAMESOLVE_PACKAGED)
  set(fmt_link $<BUILD_INTERFACE:fmt::fmt-header-only>)
endif()
