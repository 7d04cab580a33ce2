# The libraries of the web build, each as the target web_NAME, where NAME is what pkg-config calls it on a desktop.
# They are built from lists of their sources: their own configure steps are slow under Emscripten, or measure wrongly.

# web_library(NAME PACKAGE SOURCES pattern... [EXCEPT regex] [INCLUDES folder...] [DEFINES macro...] [USES target...])
# Paths start in the unpacked PACKAGE. Generated headers go in ${web_headers}/NAME. Sets `source` to the package's folder.
set(web_headers ${PROJECT_BINARY_DIR}/headers)
function(web_library name package)
  cmake_parse_arguments(ARG "" EXCEPT "SOURCES;INCLUDES;DEFINES;USES" ${ARGN})
  string(MAKE_C_IDENTIFIER ${package} id)
  reticle_unpack(${id} ${package})
  set(source ${${id}_SOURCE_DIR})
  list(TRANSFORM ARG_SOURCES PREPEND ${source}/)
  list(TRANSFORM ARG_INCLUDES PREPEND ${source}/)
  file(GLOB files RELATIVE ${source} ${ARG_SOURCES})
  if(ARG_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${ARG_EXCEPT})
  endif()
  list(TRANSFORM files PREPEND ${source}/)
  file(MAKE_DIRECTORY ${web_headers}/${name})
  add_library(web_${name} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(web_${name} SYSTEM PUBLIC ${web_headers}/${name} ${ARG_INCLUDES})
  target_compile_definitions(web_${name} PRIVATE ${ARG_DEFINES})
  target_compile_options(web_${name} PRIVATE -w $<$<NOT:$<STREQUAL:${package},box2d>>:-Os>)
  target_link_libraries(web_${name} PUBLIC ${ARG_USES})
  set(source ${source} PARENT_SCOPE)
endfunction()

function(web_header path)
  list(JOIN ARGN "\n" text)
  file(CONFIGURE OUTPUT ${web_headers}/${path} CONTENT "${text}\n" @ONLY)
endfunction()

web_library(box2d box2d SOURCES src/*/*.cpp INCLUDES include src)
web_library(cgif cgif SOURCES src/*.c INCLUDES inc)
web_library(libutf8proc utf8proc SOURCES utf8proc.c INCLUDES .)
web_library(zlib zlib SOURCES *.c EXCEPT ^gz INCLUDES .)
web_library(lpeg lua-lpeg SOURCES *.c USES lua)
web_library(luasocket luasocket SOURCES src/*.c EXCEPT "serial|unix|wsocket" USES lua)

web_library(libpng libpng1.6 SOURCES png*.c EXCEPT pngtest INCLUDES . USES web_zlib)
file(COPY_FILE ${source}/scripts/pnglibconf.h.prebuilt ${web_headers}/libpng/pnglibconf.h ONLY_IF_DIFFERENT)

web_library(libwebp libwebp SOURCES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c INCLUDES . src
  EXCEPT "_(enc|mips.*|msa|neon|sse.*)\\.c|/(cost|enc|ssim)" DEFINES WEBP_REDUCE_SIZE WEBP_REDUCE_CSP)
add_library(web_libwebpdemux ALIAS web_libwebp)

web_library(libplist-2.0 libplist INCLUDES include libcnary/include SOURCES src/*.c libcnary/node*.c
  DEFINES _GNU_SOURCE HAVE_MEMMEM HAVE_STRNDUP HAVE_STRPTIME HAVE_GMTIME_R HAVE_LOCALTIME_R PACKAGE_VERSION="")
target_include_directories(web_libplist-2.0 PRIVATE ${source}/src)

web_library(fribidi fribidi SOURCES lib/*.c EXCEPT "char-sets|deprecated" INCLUDES lib
  DEFINES HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)
web_header(fribidi/fribidi-config.h "#define FRIBIDI \"fribidi\"" "#define FRIBIDI_NAME \"\"" "#define FRIBIDI_BUGREPORT \"\""
  "#define FRIBIDI_VERSION \"\"" "#define FRIBIDI_INTERFACE_VERSION_STRING \"\"" "#define FRIBIDI_SIZEOF_INT 4")

web_library(freetype2 freetype INCLUDES include USES web_libpng DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_USE_PNG
  FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H="modules.h"
  SOURCES src/base/ftbase.c src/base/ftbbox.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftglyph.c src/base/ftinit.c
          src/base/ftmm.c src/base/ftsynth.c src/base/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c
          src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c)
web_header(freetype2/modules.h
  "FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)" "FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)"
  "FT_USE_MODULE(FT_Module_Class, psaux_module_class)" "FT_USE_MODULE(FT_Module_Class, psnames_module_class)"
  "FT_USE_MODULE(FT_Module_Class, sfnt_module_class)" "FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)")

web_library(harfbuzz harfbuzz SOURCES src/harfbuzz.cc INCLUDES src USES web_freetype2
  DEFINES HAVE_FREETYPE HB_NO_MT HB_NO_AAT HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_MATH HB_NO_DRAW
          HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR)

# The table of libzip's messages is made by a script of its own.
web_library(libzip libzip SOURCES lib/*.c INCLUDES lib USES web_zlib
  EXCEPT "_(bzip2|xz|zstd|uwp)\\.c|crypto|win32|winzip")
block()
  foreach(feature FILENO FSEEKO FTELLO LOCALTIME_R SNPRINTF STRCASECMP STRDUP STRTOLL STRTOULL STDBOOL_H STRINGS_H UNISTD_H)
    set(HAVE_${feature} ON)
  endforeach()
  foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T int${bits}_t)
    set(ZIP_UINT${bits}_T uint${bits}_t)
  endforeach()
  set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
  set(SIZEOF_OFF_T 8)
  set(SIZEOF_SIZE_T 4)
  configure_file(${source}/config.h.in ${web_headers}/libzip/private/config.h)
  configure_file(${source}/zipconf.h.in ${web_headers}/libzip/zipconf.h)
endblock()
add_custom_command(OUTPUT ${web_headers}/libzip/zip_err_str.c WORKING_DIRECTORY ${web_headers}/libzip
  COMMAND ${CMAKE_COMMAND} -DPROJECT_SOURCE_DIR=${source} -P ${source}/cmake/GenerateZipErrorStrings.cmake)
target_sources(web_libzip PRIVATE ${web_headers}/libzip/zip_err_str.c)
target_include_directories(web_libzip PRIVATE ${web_headers}/libzip/private)
