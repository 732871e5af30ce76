find_package(doctest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
gamesolve_configure(test_support -O1)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support
  PUBLIC gamesolve_formats doctest::doctest fmt::fmt Boost::headers nlohmann_json::nlohmann_json
         ${RAPIDCHECK_LIBRARY})
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

gamesolve_precompile(test_support doctest/doctest.h filesystem set sstream
                     gamesolve/formats/catalog.hpp)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# Tests find samples/ and ../shared/data from the project's root, where they run.
function(gamesolve_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment
    GAMESOLVE=${PROJECT_BINARY_DIR}/gamesolve XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache
    GAMESOLVE_SANITIZE=${GAMESOLVE_SANITIZE} RC_PARAMS=seed=1 PYTHONDONTWRITEBYTECODE=1)
  # Skipped: doctest ran no case, or unittest had no failure but left a test out.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900
    SKIP_REGULAR_EXPRESSION "\\[doctest\\] test cases: +0 \\|;\nOK \\(skipped=[0-9]+\\)\n")
endfunction()

# Each folder of *_test.cpp files is one program, test_FOLDER.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
list(TRANSFORM sources REPLACE "^.*/([^/]+)/[^/]+$" "\\1" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  add_executable(test_${suite} ${sources})
  gamesolve_configure(test_${suite} -O1)
  target_precompile_headers(test_${suite} REUSE_FROM test_support)
  target_link_libraries(test_${suite} PRIVATE test_support)

  set(other_cases "")
  foreach(source IN LISTS sources)
    file(STRINGS ${source} marked REGEX "NeedsSharedData")
    if(marked)
      gamesolve_add_test(${suite}_shared_data test_${suite} --test-suite=shared_data)
      set(other_cases --test-suite-exclude=shared_data)
      break()
    endif()
  endforeach()
  gamesolve_add_test(${suite} test_${suite} ${other_cases})
endforeach()

# A package's program, without the minutes that its two builds take.
if(NOT GAMESOLVE_SANITIZE)
  add_executable(handing_over ${PROJECT_SOURCE_DIR}/apps/gamesolve/main.cpp)
  gamesolve_configure(handing_over -O1)
  target_compile_definitions(handing_over PRIVATE GAMESOLVE_X86_64_V3_PROGRAM="../faster")
  target_link_libraries(handing_over PRIVATE gamesolve_cli)
endif()

# The first Python on the PATH may not be the one that the system's packages serve.
foreach(candidate python3 /usr/bin/python3)
  execute_process(COMMAND ${candidate} -c "import jsonschema" RESULT_VARIABLE failed ERROR_QUIET)
  set(python ${candidate})
  if(NOT failed)
    break()
  endif()
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "cli_" name ${name})
  gamesolve_add_test(${name} ${python} ${script})
endforeach()
add_subdirectory(fuzz)
