reticle_module(net USES rt_platform)

# libcurl is loaded when it is first needed, so the build takes only its headers.
pkg_check_modules(CURL REQUIRED libcurl)
target_include_directories(rt_net SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
