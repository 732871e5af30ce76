file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(gamesolve_formats STATIC ${sources})
add_library(gamesolve::gamesolve ALIAS gamesolve_formats)
gamesolve_configure(gamesolve_formats $<${optimized}:-O2>)
gamesolve_allow_in_shared(gamesolve_formats)
gamesolve_include_root(gamesolve_formats formats)
gamesolve_precompile(gamesolve_formats fmt/format.h gamesolve/formats/catalog.hpp)
gamesolve_embed_data(gamesolve_formats)
target_link_libraries(gamesolve_formats
  PUBLIC gamesolve_lib
  PRIVATE ${fmt_link} "$<BUILD_INTERFACE:Boost::headers;nlohmann_json::nlohmann_json;${icu_link}>")
target_include_directories(gamesolve_formats SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})

# ICU's symbols carry its version, so a package's library needs the ICU that it was built with.
if(GAMESOLVE_PACKAGED AND icu_archives)
  install(FILES ${icu_archives} DESTINATION ${CMAKE_INSTALL_LIBDIR}/gamesolve)
endif()
