# These open a window to render in.
target_link_libraries(test_draw_mesh PRIVATE rt_platform)
target_link_libraries(test_draw_webgl PRIVATE rt_platform)

add_test(NAME unit/draw/mesh/webgl COMMAND ${CMAKE_COMMAND} -E env RETICLE_GL=webgl $<TARGET_FILE:test_draw_mesh>)
