reticle_module(api USES rt_scene rt_gfx rt_aim rt_audio rt_physics rt_net rt_project rt_model rt_vm)
target_link_libraries(rt_api PUBLIC $<TARGET_NAME_IF_EXISTS:rt_draw> $<TARGET_NAME_IF_EXISTS:rt_craft> $<TARGET_NAME_IF_EXISTS:rt_input>)

# The C halves of the modules that Codea bundles.
if(EMSCRIPTEN)
  target_link_libraries(rt_api PRIVATE web_lpeg web_luasocket)
else()
  foreach(module lpeg mime socket)
    find_library(LUA_LIBRARY_${module} liblua5.4-${module}.a REQUIRED)
    target_link_libraries(rt_api PRIVATE ${LUA_LIBRARY_${module}} rt_vm)
  endforeach()
endif()
# Their headers lie beside those of the system's Lua, which must not be found before ours.
find_path(LUA_MODULE_HEADERS lua-lpeg.h PATH_SUFFIXES lua5.4 REQUIRED)
target_compile_options(rt_api PRIVATE -idirafter${LUA_MODULE_HEADERS})
