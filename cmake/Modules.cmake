# Compiler settings, and the function that makes a folder of src/ a library.

# Replays must give the same numbers everywhere, so the compiler may not fuse a multiply and an add.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_definitions(_DEFAULT_SOURCE _DARWIN_C_SOURCE CGLM_ALL_UNALIGNED)

if(RETICLE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(RETICLE_LTO AND NOT RETICLE_SANITIZE)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

function(reticle_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wno-missing-field-initializers
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes> $<$<BOOL:${RETICLE_WERROR}>:-Werror>)
endfunction()

# reticle_module(NAME [USES target...] [PACKAGES pkg-config-name...])
# Builds every source file under the current folder as the library rt_NAME.
function(reticle_module name)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
  add_library(rt_${name} STATIC ${sources})
  target_include_directories(rt_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(rt_${name} PUBLIC ${ARG_USES})
  if(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${ARG_PACKAGES})
    target_link_libraries(rt_${name} PRIVATE PkgConfig::${name}_packages)
  endif()
  reticle_warnings(rt_${name})
endfunction()
