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
# release of a distribution. So a target with the property GAMESOLVE_LINKS_ARCHIVES links the
# archives, where the system has them. The same goes for zstd.
set(static $<BOOL:$<TARGET_PROPERTY:GAMESOLVE_LINKS_ARCHIVES>>)
set(icu_link ICU::i18n ICU::uc)
set(icu_archives "")
get_filename_component(icu_folder "${ICU_UC_LIBRARY}" DIRECTORY)
if(PROJECT_IS_TOP_LEVEL AND EXISTS ${icu_folder}/libicudata.a)
  foreach(part i18n uc data)
    list(APPEND icu_archives ${icu_folder}/libicu${part}.a)
  endforeach()
  set(icu_link "$<${static}:${icu_archives};${CMAKE_DL_LIBS}>;$<$<NOT:${static}>:${icu_link}>")
endif()

# Not every distribution ships zstd's own CMake package.
find_path(GAMESOLVE_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(GAMESOLVE_ZSTD_LIBRARY zstd REQUIRED)
get_filename_component(zstd_folder ${GAMESOLVE_ZSTD_LIBRARY} DIRECTORY)
set(zstd_link ${GAMESOLVE_ZSTD_LIBRARY})
set(zstd_archive "")
if(PROJECT_IS_TOP_LEVEL AND EXISTS ${zstd_folder}/libzstd.a)
  set(zstd_archive ${zstd_folder}/libzstd.a)
  set(zstd_link $<IF:${static},${zstd_archive},${zstd_link}>)
endif()
add_library(gamesolve_zstd INTERFACE IMPORTED GLOBAL)
set_target_properties(gamesolve_zstd PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES ${GAMESOLVE_ZSTD_INCLUDE_DIR} INTERFACE_LINK_LIBRARIES ${zstd_link})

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
