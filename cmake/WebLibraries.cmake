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
web_library(luasocket luasocket SOURCES src/*.c EXCEPT "serial|unix|wsocket" DEFINES LUA_COMPAT_5_3)
target_include_directories(web_luasocket PRIVATE ${lua_dir})

web_library(noise libnoise SOURCES noise/src/noisegen.cpp noise/src/module/*.cpp)
target_compile_options(web_noise PRIVATE -fwrapv) # its hashes overflow
file(CREATE_LINK ${source}/noise/src ${web_headers}/noise/libnoise SYMBOLIC)

web_library(libpng libpng1.6 SOURCES png*.c EXCEPT pngtest INCLUDES . USES web_zlib)
file(COPY_FILE ${source}/scripts/pnglibconf.h.prebuilt ${web_headers}/libpng/pnglibconf.h ONLY_IF_DIFFERENT)

web_library(libjpeg libjpeg-turbo SOURCES j*.c INCLUDES .
  EXCEPT "^jc[^o]|^jco[^m]|^jf|-tj|ext\\.c|565|jstdhuff|jpegtran|jdatadst|jdtrans")
block()
  set(JPEG_LIB_VERSION 62)
  set(LIBJPEG_TURBO_VERSION_NUMBER 0)
  set(BITS_IN_JSAMPLE 8)
  set(SIZE_T 4)
  set(INLINE inline)
  set(D_ARITH_CODING_SUPPORTED ON)
  set(MEM_SRCDST_SUPPORTED ON)
  foreach(header jconfig jconfigint jversion)
    configure_file(${source}/${header}.h.in ${web_headers}/libjpeg/${header}.h)
  endforeach()
endblock()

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
          src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
          src/autofit/autofit.c src/pshinter/pshinter.c)
web_header(freetype2/modules.h
  "FT_USE_MODULE(FT_Module_Class, autofit_module_class)" "FT_USE_MODULE(FT_Module_Class, pshinter_module_class)"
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

# libsndfile and its codecs, so that sound files are read just as on the desktop.

web_library(ogg libogg SOURCES src/*.c INCLUDES include)
web_header(ogg/ogg/config_types.h "#include <stdint.h>"
  "typedef int16_t ogg_int16_t\;" "typedef int32_t ogg_int32_t\;" "typedef int64_t ogg_int64_t\;"
  "typedef uint16_t ogg_uint16_t\;" "typedef uint32_t ogg_uint32_t\;" "typedef uint64_t ogg_uint64_t\;")

web_library(vorbis libvorbis SOURCES lib/*.c EXCEPT "barkmel|psytune|tone|vorbisenc|vorbisfile" INCLUDES include USES web_ogg
  DEFINES HAVE_ALLOCA_H)

web_library(flac flac SOURCES src/libFLAC/*.c EXCEPT "intrin|ogg_|metadata_iterators" INCLUDES include
  DEFINES FLAC__HAS_OGG=0 FLAC__NO_ASM HAVE_LROUND HAVE_STDINT_H HAVE_INTTYPES_H HAVE_FSEEKO PACKAGE_VERSION="")
target_include_directories(web_flac PRIVATE ${source}/src/libFLAC/include)

web_library(opus opus SOURCES src/*.c celt/*.c silk/*.c silk/float/*.c EXCEPT "demo|compare|projection" INCLUDES include
  DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINTF SMALL_FOOTPRINT)
target_include_directories(web_opus PRIVATE ${source}/celt ${source}/silk ${source}/silk/float)
file(CREATE_LINK ${source}/include ${web_headers}/opus/opus SYMBOLIC)

web_library(mpg123 mpg123 SOURCES src/libmpg123/*.c src/compat/compat.c src/compat/compat_str.c INCLUDES src/include
  EXCEPT "calctables|altivec|_i[34]86|dither|cpu|icy|ntom|8bit|s32|synth\\.c")
target_include_directories(web_mpg123 PRIVATE ${web_headers}/mpg123/private ${source}/src ${source}/src/compat)
set(features OPT_GENERIC REAL_IS_FLOAT IEEE_FLOAT GAPLESS FRAME_INDEX NO_8BIT NO_16BIT NO_32BIT NO_NTOM NO_DOWNSAMPLE NO_ICY
  NO_FEEDER NO_EQUALIZER NO_MOREINFO NO_WARNING NO_ERRORMSG NO_ERETURN HAVE_STRERROR HAVE_UNISTD_H HAVE_STRINGS_H
  HAVE_INTTYPES_H HAVE_SYS_TYPES_H HAVE_SYS_STAT_H HAVE_DIRENT_H)
list(TRANSFORM features REPLACE ".+" "#define \\0 1")
web_header(mpg123/private/config.h ${features} "#define INDEX_SIZE 1000" "#define SIZEOF_OFF_T 8")

web_library(sndfile libsndfile SOURCES src/*.c src/ALAC/*.c src/G72x/*.c src/GSM610/*.c INCLUDES include
  EXCEPT "test|/new\\.c" USES web_vorbis web_flac web_opus web_mpg123)
target_include_directories(web_sndfile PRIVATE ${web_headers}/sndfile/private ${source}/src)
block()
  foreach(feature CALLOC DECL_S_IRGRP EXTERNAL_XIPH_LIBS FSTAT FTRUNCATE GMTIME_R INTTYPES_H LRINT LRINTF LSEEK MPEG SSIZE_T
                  STDBOOL_H STDINT_H SYS_TYPES_H UNISTD_H)
    set(HAVE_${feature} ON)
  endforeach()
  set(COMPILER_IS_GCC ON)
  set(CPU_IS_LITTLE_ENDIAN ON)
  set(SIZEOF_INT64_T_CODE "#define SIZEOF_INT64_T 8")
  set(SIZEOF_OFF_T_CODE "#define SIZEOF_OFF_T 8")
  set(SIZEOF_LONG_CODE "#define SIZEOF_LONG 4")
  configure_file(${source}/src/config.h.cmake ${web_headers}/sndfile/private/config.h)
endblock()

# Nothing is ever written, and the encoders would double the size. These files reach theirs by `mode == SFM_WRITE`.
web_header(sndfile/private/no_writing.h "#include <sndfile.h>" "#define SFM_WRITE SFM_WRITE && 0")
web_header(sndfile/private/no_lame.h "#include \"sfconfig.h\"" "#undef HAVE_MPEG")
set_source_files_properties(${source}/src/flac.c ${source}/src/ogg_opus.c ${source}/src/ogg_vorbis.c
  PROPERTIES COMPILE_OPTIONS "-include;no_writing.h")
set_source_files_properties(${source}/src/id3.c ${source}/src/mpeg_l3_encode.c
  PROPERTIES COMPILE_OPTIONS "-include;no_lame.h")
set(lame_calls get_bitrate_mode set_bitrate_mode set_quality write_id3tag)
list(TRANSFORM lame_calls REPLACE ".+" "#define mpeg_l3_encoder_\\0(...) 0")
web_header(sndfile/private/no_mpeg_writing.h "#include \"common.h\"" "#include \"mpeg.h\"" ${lame_calls})
set_source_files_properties(${source}/src/mpeg.c PROPERTIES COMPILE_OPTIONS "-include;no_mpeg_writing.h")
