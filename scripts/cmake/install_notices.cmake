# The program holds compiled code of these libraries, so their notices are installed with it. Each
# is copied from the system's own package: the one that the build uses.

# `target` tells the prefix under which the library lies. The rest are paths below its share/.
function(gamesolve_install_notice name target)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM folders REPLACE "/include(/[^/]*)?$" "/share")
  string(TOUPPER GAMESOLVE_${name}_NOTICE setting)
  find_file(${setting} NAMES ${ARGN} PATHS ${folders} NO_DEFAULT_PATH
            DOC "The copyright notice and licence of ${name}")
  if(${setting})
    file(REAL_PATH ${${setting}} notice)
    install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME ${name}.txt)
    gamesolve_install_cited_licences(${notice})
    set(notice_settings "${notice_settings} \"-D${setting}=${notice}\"" PARENT_SCOPE)
  elseif(GAMESOLVE_PACKAGED)
    message(FATAL_ERROR "A package must carry the notice of ${name}, which was not found. "
                        "Name its file with -D${setting}=FILE.")
  else()
    message(STATUS "The notice of ${name} was not found; set ${setting} to install it")
  endif()
endfunction()

# Debian's notices leave the commonest licences to a folder that other systems lack.
function(gamesolve_install_cited_licences notice)
  file(READ ${notice} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" cited "${text}")
  list(REMOVE_DUPLICATES cited)
  foreach(path IN LISTS cited)
    if(EXISTS ${path})
      get_filename_component(name ${path} NAME)
      file(REAL_PATH ${path} path)
      install(FILES ${path} DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party/common-licenses
              RENAME ${name})
    endif()
  endforeach()
endfunction()

# The same choices as arguments, for the builds that cpack makes.
set(notice_settings "")
gamesolve_install_notice(CLI11 CLI11::CLI11 doc/libcli11-dev/copyright licenses/cli11/LICENSE)
gamesolve_install_notice(fmt fmt::fmt doc/libfmt-dev/copyright licenses/fmt/LICENSE)
gamesolve_install_notice(nlohmann_json nlohmann_json::nlohmann_json
  doc/nlohmann-json3-dev/copyright licenses/nlohmann-json/LICENSE.MIT)
gamesolve_install_notice(Boost Boost::headers
  doc/libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev/copyright
  licenses/boost/LICENSE_1_0.txt)
# A shared ICU is not ours to ship. ICU's own notice covers its data too, so it comes first.
if(icu_archives)
  gamesolve_install_notice(ICU ICU::uc icu/${ICU_VERSION}/LICENSE doc/libicu-dev/copyright)
endif()
if(zstd_archive)
  gamesolve_install_notice(zstd gamesolve_zstd doc/libzstd-dev/copyright licenses/zstd/LICENSE)
endif()
