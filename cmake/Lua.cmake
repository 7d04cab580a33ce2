# Builds Lua from its release, as the target `lua`, with the configuration and the patch of src/vm.

reticle_unpack(lua lua5.4 UPSTREAM https://www.lua.org/ftp/lua-5.4.7.tar.gz
  URL_HASH SHA256=9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30)

# The patch goes on a copy, which is made again whenever the patch changes.
set(lua_patch ${PROJECT_SOURCE_DIR}/src/vm/lua.patch)
set(lua_dir ${PROJECT_BINARY_DIR}/lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lua_patch})
file(REMOVE_RECURSE ${lua_dir}-patching)
file(COPY ${lua_SOURCE_DIR}/src DESTINATION ${lua_dir}-patching)
execute_process(COMMAND patch --quiet -p1 -i ${lua_patch} WORKING_DIRECTORY ${lua_dir}-patching COMMAND_ERROR_IS_FATAL ANY)
file(GLOB lua_files RELATIVE ${lua_dir}-patching/src ${lua_dir}-patching/src/*.[ch])
list(REMOVE_ITEM lua_files lua.c luac.c)
file(MAKE_DIRECTORY ${lua_dir})
foreach(name IN LISTS lua_files)
  file(COPY_FILE ${lua_dir}-patching/src/${name} ${lua_dir}/${name} ONLY_IF_DIFFERENT)
endforeach()
list(TRANSFORM lua_files PREPEND ${lua_dir}/)

add_library(lua OBJECT ${lua_files})
target_include_directories(lua SYSTEM PUBLIC ${lua_dir})
target_compile_definitions(lua
  PUBLIC LUA_COMPAT_5_3 $<$<PLATFORM_ID:Emscripten>:RT_POLLED_WATCHDOG>
  PRIVATE LUA_USER_H="vm/config.h" $<$<PLATFORM_ID:Linux,Darwin>:LUA_USE_POSIX>
          $<$<BOOL:${RETICLE_SANITIZE}>:LUAI_ASSERT LUA_USE_APICHECK>)
target_include_directories(lua PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lua PUBLIC m)

# GCC would merge the jumps that end the interpreter's opcodes, which the processor predicts better apart.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(${lua_dir}/lvm.c PROPERTIES
    COMPILE_OPTIONS "-fno-crossjumping;--param=max-goto-duplication-insns=100")
endif()
