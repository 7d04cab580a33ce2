reticle_module(platform USES rt_base ${CMAKE_DL_LIBS} PACKAGES sdl2 DESKTOP_ONLY "window_|desktop|library|http_server")
