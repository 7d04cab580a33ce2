reticle_module(api USES rt_scene rt_gfx rt_aim rt_audio rt_physics rt_net rt_project rt_model lua)

# The C halves of the modules that Codea bundles.
foreach(module lpeg mime socket)
  find_library(LUA_LIBRARY_${module} liblua5.4-${module}.a REQUIRED)
  target_link_libraries(rt_api PRIVATE ${LUA_LIBRARY_${module}} lua)
endforeach()
