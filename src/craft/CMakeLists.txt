reticle_module(craft USES rt_aim rt_draw rt_model PACKAGES zlib)

# libnoise has no file for pkg-config.
if(EMSCRIPTEN)
  target_link_libraries(rt_craft PRIVATE web_noise)
else()
  find_library(NOISE_LIBRARY noise REQUIRED)
  target_link_libraries(rt_craft PRIVATE ${NOISE_LIBRARY})
endif()

include(physics/Bullet.cmake)
target_link_libraries(rt_craft PRIVATE bullet)
