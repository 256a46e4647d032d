# Finds the system's libraries. One that is missing or too old stops the build here, by name.
find_package(PkgConfig REQUIRED)

# By pkg-config name. docs/guides/installing.md has the same table.
set(ORRERY_MINIMUM_VERSIONS
  assimp=5.2 cglm=0.8 draco=1.5 epoxy=1.5 jansson=2.14 libcurl=7.85 libenet=1.3.17
  libmicrohttpd=0.9.75 librhonabwy=1.1.11 libsodium=1.0.18 libuv=1.44 libzstd=1.4 lua5.4=5.4
  openssl=3.0 sdl2=2.0.22 SDL2_mixer=2.6 SDL2_ttf=2.20 sqlite3=3.35 yaml-0.1=0.2)

# Only Debian compiles stb. Elsewhere it is headers, and we do.
function(orr_compile_stb target)
  find_path(STB_HEADERS stb_image_write.h PATH_SUFFIXES stb REQUIRED)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/stb.c CONTENT [[
#include <stb_image_write.h>
#if ORRERY_SERVER
#include <stb_image.h>
#include <stb_image_resize.h>
#endif
]])
  add_library(${target} STATIC ${PROJECT_BINARY_DIR}/stb.c)
  target_include_directories(${target} SYSTEM PUBLIC ${STB_HEADERS})
  target_compile_definitions(${target} PRIVATE ORRERY_SERVER=$<BOOL:${ORRERY_SERVER}>
    STB_IMAGE_IMPLEMENTATION STB_IMAGE_RESIZE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
  target_link_libraries(${target} PRIVATE m)
endfunction()

# Makes the target package::PACKAGE, unless it exists.
function(orr_find_package package)
  if(TARGET package::${package})
    return()
  endif()
  string(MAKE_C_IDENTIFIER ${package} prefix)
  set(names ${package})
  if(package STREQUAL lua5.4)
    list(APPEND names lua-5.4 lua54 lua<5.5)
  endif()
  pkg_search_module(${prefix} QUIET IMPORTED_TARGET GLOBAL ${names})
  if(package STREQUAL stb AND NOT stb_LDFLAGS)
    orr_compile_stb(stb)
    add_library(package::stb ALIAS stb)
    return()
  endif()

  string(REGEX MATCH ";${package}=([^;]+)" minimum ";${ORRERY_MINIMUM_VERSIONS}")
  set(minimum ${CMAKE_MATCH_1})
  if(NOT ${prefix}_FOUND OR ${prefix}_VERSION VERSION_LESS "${minimum}")
    set(found none)
    if(${prefix}_FOUND)
      set(found ${${prefix}_VERSION})
    endif()
    if(minimum)
      string(APPEND package " ${minimum} or later")
    endif()
    unset(${prefix}_FOUND CACHE) # so that the next run looks again
    message(FATAL_ERROR "Orrery needs ${package}, and pkg-config finds ${found}.")
  endif()
  set(includes ${${prefix}_INCLUDE_DIRS})
  list(REMOVE_ITEM includes include) # Debian 13's draco.pc names this, which is nowhere
  set_property(TARGET PkgConfig::${prefix} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${includes})
  add_library(package::${package} ALIAS PkgConfig::${prefix})
endfunction()
