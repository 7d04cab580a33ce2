reticle_module(net USES rt_platform DESKTOP_ONLY libcurl)

# libcurl is loaded when it is first needed, so the build takes only its headers.
if(NOT EMSCRIPTEN)
  pkg_check_modules(CURL REQUIRED libcurl)
  target_include_directories(rt_net SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
endif()
