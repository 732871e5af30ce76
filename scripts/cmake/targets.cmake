# An embedding project that names no build type should still get a fast solver.
set(optimized $<OR:$<CONFIG:Release>,$<CONFIG:>>)

# Settings for our own targets. All are private, so none reaches a project that embeds us.
function(gamesolve_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  set(flags -Wno-psabi)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # g++ 12 raises these falsely inside std::string and std::optional.
    list(APPEND flags -Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
                      -Wno-stringop-overread -Wno-array-bounds)
  endif()
  if(PROJECT_IS_TOP_LEVEL)
    list(APPEND flags -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  else()
    # The embedding project's warning flags are meant for its own code.
    list(APPEND flags -w $<$<CONFIG:>:-O3> $<$<CONFIG:>:-DNDEBUG>)
  endif()
  if(GAMESOLVE_WERROR)
    list(APPEND flags -Werror)
  endif()
  if(GAMESOLVE_ARCH)
    list(APPEND flags -march=${GAMESOLVE_ARCH})
  endif()
  if(GAMESOLVE_SANITIZE)
    list(APPEND flags -fsanitize=${GAMESOLVE_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${GAMESOLVE_SANITIZE})
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${flags}>" ${ARGN})
endfunction()

# Lets a static library go into a shared one, such as the Python module. Hidden symbols cannot be
# replaced at run time, so they are inlined and addressed as in a program.
function(gamesolve_allow_in_shared target)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# An include names its file's path below `root`, in the checkout as in an installed copy.
function(gamesolve_include_root target root)
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(system SYSTEM)
  endif()
  target_include_directories(${target} ${system} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${root}>)
endfunction()

# Parsing these headers again for each file would take half of the build.
function(gamesolve_precompile target)
  foreach(header algorithm array atomic bit charconv chrono cmath functional map memory mutex
                 optional span string unordered_map variant vector ${ARGN})
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()
endfunction()

# Links every file under a data/ folder of the current directory into the target. Code reads them
# through gamesolve/core/embedded.hpp.
function(gamesolve_embed_data target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*)
  list(FILTER files INCLUDE REGEX "/data/[^/]+$")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME)
    string(MAKE_C_IDENTIFIER "gamesolve_data_${name}" symbol)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.S)
    configure_file(${PROJECT_SOURCE_DIR}/scripts/cmake/embed.S.in ${source} @ONLY)
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
    target_sources(${target} PRIVATE ${source})
  endforeach()
endfunction()
