reticle_module(api USES rt_aim rt_audio rt_craft rt_draw rt_input rt_model rt_net rt_physics rt_project rt_vm lpeg)

# The C halves of the modules that Codea bundles.
if(EMSCRIPTEN)
  target_link_libraries(rt_api PRIVATE web_luasocket)
else()
  foreach(module mime socket)
    find_library(LUA_LIBRARY_${module} liblua5.4-${module}.a REQUIRED)
    target_link_libraries(rt_api PRIVATE ${LUA_LIBRARY_${module}} rt_vm)
  endforeach()
endif()
# Their headers lie beside those of the system's Lua, which must not be found before ours.
find_path(LUA_MODULE_HEADERS luasocket.h PATH_SUFFIXES lua5.4 REQUIRED)
target_compile_options(rt_api PRIVATE -idirafter${LUA_MODULE_HEADERS})
