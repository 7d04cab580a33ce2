# Through a link, since the web build must see no other header of the system's.
find_path(CGLM_INCLUDE_DIR cglm/struct.h REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${CGLM_INCLUDE_DIR}/cglm ${CMAKE_CURRENT_BINARY_DIR}/include/cglm SYMBOLIC)

reticle_module(base USES m $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
target_include_directories(rt_base SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/data/* ${PROJECT_SOURCE_DIR}/scripts/* ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/types/*)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)

# The Lua libraries that Codea bundles are built in as modules/NAME.lua. All but LPeg's are the system's.
list(APPEND embedded modules/re.lua)
list(APPEND embedded_paths ${lpeg_SOURCE_DIR}/re.lua)
foreach(module dkjson ltn12 mime socket socket/ftp socket/headers socket/http socket/smtp socket/tp socket/url)
  find_file(LUA_MODULE_${module} ${module}.lua PATH_SUFFIXES share/lua/5.4 REQUIRED)
  list(APPEND embedded modules/${module}.lua)
  list(APPEND embedded_paths ${LUA_MODULE_${module}})
endforeach()

add_custom_command(
  OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} "-DNAMES=${embedded}" "-DPATHS=${embedded_paths}" -DOUTPUT=embedded_files.c
          -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  COMMENT "Embedding data, scripts, shaders and types"
  VERBATIM)
target_sources(rt_base PRIVATE embedded_files.c)
