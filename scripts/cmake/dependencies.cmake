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

gamesolve_find(ICU::i18n ICU REQUIRED COMPONENTS i18n uc)

# Loading the shared ICU would add half to the program's start-up time, and tie a package to one
# release of a distribution. So a target with the property GAMESOLVE_STATIC_ICU links the archives,
# where the system has them.
set(icu_link ICU::i18n ICU::uc)
set(icu_archives "")
get_filename_component(icu_folder "${ICU_UC_LIBRARY}" DIRECTORY)
if(PROJECT_IS_TOP_LEVEL AND EXISTS ${icu_folder}/libicudata.a)
  foreach(part i18n uc data)
    list(APPEND icu_archives ${icu_folder}/libicu${part}.a)
  endforeach()
  set(static $<BOOL:$<TARGET_PROPERTY:GAMESOLVE_STATIC_ICU>>)
  set(icu_link "$<${static}:${icu_archives};${CMAKE_DL_LIBS}>;$<$<NOT:${static}>:${icu_link}>")
endif()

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
