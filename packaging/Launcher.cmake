# Builds the launcher, and gives it to `reticle export` with the notices of all that is built into the engine.

add_executable(launcher launcher.c)
reticle_warnings(launcher)
target_compile_options(launcher PRIVATE -fno-sanitize=all)
set_target_properties(launcher PROPERTIES LINK_OPTIONS -s)

file(READ ${PROJECT_SOURCE_DIR}/LICENSE notices)
file(READ ${lua_dir}/lua.h text)
string(REGEX MATCH "\\* Copyright \\(C\\) 1994.*SOFTWARE\\." text "${text}")
string(APPEND notices "\n== Lua\n${text}\n")
foreach(header ${meshoptimizer_SOURCE_DIR}/extern/cgltf.h ${stb_SOURCE_DIR}/stb_image.h)
  file(READ ${header} text)
  string(FIND "${text}" "Copyright (c)" start REVERSE)
  string(SUBSTRING "${text}" ${start} -1 text)
  get_filename_component(library ${header} NAME_WE)
  string(APPEND notices "\n== ${library}\n${text}")
endforeach()
foreach(package lua-dkjson lua-lpeg lua-socket libcglm-dev python3-glad)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(READ /usr/share/doc/${package}/copyright text)
    string(APPEND notices "\n== ${package}\n${text}")
  endif()
endforeach()
file(CONFIGURE OUTPUT notices.txt CONTENT "@notices@" @ONLY)

set(parts $<TARGET_FILE:launcher> ${CMAKE_CURRENT_BINARY_DIR}/notices.txt)
add_custom_command(
  OUTPUT export_parts.c
  COMMAND ${CMAKE_COMMAND} "-DNAMES=launcher;notices" "-DPATHS=${parts}" -DOUTPUT=export_parts.c
          -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS launcher ${parts}
  VERBATIM)
add_library(export_parts STATIC export_parts.c)
target_compile_definitions(export_parts PRIVATE rt_embedded_files=rt_export_parts)
target_include_directories(export_parts PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rt_host PRIVATE export_parts)
