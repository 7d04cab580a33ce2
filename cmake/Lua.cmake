# Builds Lua from its release, as the target `lua`, with the configuration and the patch of src/vm; and LPeg, as `lpeg`.

reticle_unpack(lua lua5.4 UPSTREAM https://www.lua.org/ftp/lua-5.4.7.tar.gz
  URL_HASH SHA256=9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30)

set(lua_dir ${PROJECT_BINARY_DIR}/lua)
reticle_patch(lua_files ${lua_SOURCE_DIR} src ${PROJECT_SOURCE_DIR}/src/vm/lua.patch ${lua_dir})
list(FILTER lua_files EXCLUDE REGEX "/luac?\\.c$")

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

reticle_unpack(lpeg lua-lpeg)
reticle_patch(lpeg_files ${lpeg_SOURCE_DIR} . ${PROJECT_SOURCE_DIR}/src/vm/lpeg.patch ${PROJECT_BINARY_DIR}/lpeg)
add_library(lpeg STATIC ${lpeg_files})
target_include_directories(lpeg PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(lpeg PRIVATE NDEBUG)
target_compile_options(lpeg PRIVATE -w -fno-sanitize=undefined $<$<PLATFORM_ID:Emscripten>:-Os>)
target_link_libraries(lpeg PRIVATE rt_vm)
