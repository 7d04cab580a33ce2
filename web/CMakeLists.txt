# Links the engine as WebAssembly, and bundles the pages around it. What `reticle export` needs ends up in share/.

set(share ${PROJECT_BINARY_DIR}/share)
find_program(ESBUILD esbuild NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS engine/*.js player/*.js page/*.js serve/*.js)

add_executable(engine ${PROJECT_SOURCE_DIR}/src/main.c)
target_link_libraries(engine PRIVATE rt_cli)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${share})
target_link_options(engine PRIVATE -sMODULARIZE -sEXPORT_NAME=createReticle -sINVOKE_RUN=0 -sENVIRONMENT=web,worker
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=8MB -sWASM_BIGINT)

# bundle(OUTPUT ENTRY [esbuild option...])
function(bundle output entry)
  add_custom_command(OUTPUT ${output} DEPENDS ${scripts}
    COMMAND ${ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/${entry} --bundle --minify --log-level=warning --outfile=${output} ${ARGN})
endfunction()

bundle(${share}/page.js page/main.js)
bundle(${share}/serve.js serve/main.js)
configure_file(page/page.html ${share}/page.html COPYONLY)
add_custom_target(pages ALL DEPENDS ${share}/page.js ${share}/serve.js)

# A page carries the notices of all that is built into it.
file(GLOB notices ${PROJECT_SOURCE_DIR}/LICENSE ${FETCHCONTENT_BASE_DIR}/*-src/LICENSE* ${FETCHCONTENT_BASE_DIR}/*-src/COPYING*
  /usr/share/doc/lua-dkjson/copyright /usr/share/doc/lua-lpeg/copyright /usr/share/doc/libcglm-dev/copyright)
list(FILTER notices EXCLUDE REGEX "libplist-src/COPYING$") # which is for its tools
file(READ ${lua_dir}/lua.h lua_header)
string(REGEX MATCH "\\* Copyright \\(C\\) 1994.*SOFTWARE\\." licences "${lua_header}")
string(PREPEND licences "This page holds Reticle, and free libraries under these terms. Reticle's source can build it again.\n\n== Lua\n")
foreach(notice IN LISTS notices)
  file(READ ${notice} text)
  string(REGEX REPLACE "^${PROJECT_SOURCE_DIR}/LICENSE$" /Reticle/LICENSE notice ${notice})
  string(REGEX REPLACE "^.*/([^/]+)/[^/]+$" "\\1" library ${notice})
  string(REGEX REPLACE "-(src|dev)$" "" library ${library})
  string(APPEND licences "\n\n== ${library}\n${text}")
endforeach()
file(WRITE ${share}/licences.txt "${licences}")

# The studio's site. It is not built unless asked for, as it needs npm's packages, and a desktop's Reticle for its fonts.
set(site ${PROJECT_BINARY_DIR}/studio)
set(desktop_reticle ${PROJECT_SOURCE_DIR}/build/reticle)
set(site_patterns web/studio/* tools/make-studio/* docs/* examples/* types/* data/templates/*)
list(TRANSFORM site_patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE site_sources CONFIGURE_DEPENDS ${site_patterns})
add_custom_command(OUTPUT ${site}/index.html
  DEPENDS engine engine-small ${share}/page.js ${share}/page.html ${site_sources} ${desktop_reticle} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMAND node ${PROJECT_SOURCE_DIR}/tools/make-studio/main.js ${share} ${desktop_reticle} ${site})
add_custom_target(studio DEPENDS ${site}/index.html)
