# Compiler settings, and the function that makes a folder of src/ a library.

# Replays must give the same numbers everywhere, so the compiler may not fuse a multiply and an add.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_definitions(_DEFAULT_SOURCE _DARWIN_C_SOURCE CGLM_ALL_UNALIGNED)

if(RETICLE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(RETICLE_LTO AND NOT RETICLE_SANITIZE AND NOT EMSCRIPTEN)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

function(reticle_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wno-missing-field-initializers
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes> $<$<BOOL:${RETICLE_WERROR}>:-Werror>)
endfunction()

# reticle_module(NAME [USES target...] [PACKAGES pkg-config-name...] [DESKTOP_ONLY regex])
# Builds every source file under the current folder as the library rt_NAME. Those in a folder `web` are for the web
# build, where each takes the place of any other file of its name. That build has only the PACKAGES that
# WebLibraries.cmake defines.
function(reticle_module name)
  cmake_parse_arguments(ARG "" DESKTOP_ONLY "USES;PACKAGES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.cpp)
  set(web_sources ${sources})
  list(FILTER web_sources INCLUDE REGEX "(^|/)web/")
  list(FILTER sources EXCLUDE REGEX "(^|/)web/")
  if(EMSCRIPTEN)
    list(TRANSFORM web_sources REPLACE "^.*/(.+)" "(^|/)\\1$" OUTPUT_VARIABLE replaced)
    foreach(pattern IN LISTS replaced ARG_DESKTOP_ONLY)
      list(FILTER sources EXCLUDE REGEX "${pattern}")
    endforeach()
    list(APPEND sources ${web_sources})
  endif()
  add_library(rt_${name} STATIC ${sources})
  target_include_directories(rt_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(rt_${name} PUBLIC ${ARG_USES})
  if(EMSCRIPTEN)
    list(TRANSFORM ARG_PACKAGES REPLACE ".+" "$<TARGET_NAME_IF_EXISTS:web_\\0>")
    target_link_libraries(rt_${name} PUBLIC ${ARG_PACKAGES})
  elseif(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${ARG_PACKAGES})
    target_link_libraries(rt_${name} PRIVATE PkgConfig::${name}_packages)
  endif()
  reticle_warnings(rt_${name})
endfunction()
