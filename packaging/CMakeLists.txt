# What `cmake --install` puts where, and the Debian package that CPack makes of it.

include(Launcher.cmake)
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(doc ${share}/doc/reticle)

install(TARGETS reticle)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/types vscode DESTINATION ${share}/reticle
        PATTERN *.diff.png EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build-web/share/ DESTINATION ${share}/reticle/web OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build-web/studio/ DESTINATION ${share}/reticle/studio OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${doc} OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc} RENAME copyright)
install(FILES reticle.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES reticle.bash DESTINATION ${share}/bash-completion/completions RENAME reticle)
install(FILES reticle.fish DESTINATION ${share}/fish/vendor_completions.d)

# Debian's zsh looks in one folder for what packages install, and in another for the rest.
install(CODE "
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr)
    set(zsh_folder vendor-completions)
  endif()
  file(INSTALL \"${CMAKE_CURRENT_SOURCE_DIR}/reticle.zsh\" RENAME _reticle
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${share}/zsh/\${zsh_folder}\")")

# These are built into the executable, so their notices travel with it.
install(FILES ${lua_dir}/lua.h DESTINATION ${doc}/licences RENAME lua) # at its end
install(FILES ${stb_SOURCE_DIR}/LICENSE DESTINATION ${doc}/licences RENAME stb)
install(FILES ${meshoptimizer_SOURCE_DIR}/extern/cgltf.h DESTINATION ${doc}/licences RENAME cgltf) # at its end
foreach(package lua-dkjson lua-lpeg lua-socket libcglm0 python3-glad)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${doc}/licences RENAME ${package} OPTIONAL)
endforeach()

# dpkg-shlibdeps finds the libraries that are linked. It cannot see those loaded at run time, or the fonts.
set(loaded_libraries libgl1 libgles2 libegl1 libgl1-mesa-dri libcurl4 libx11-6 libmicrohttpd12 libqrencode4)
file(READ ${PROJECT_SOURCE_DIR}/tools/deps deps)
string(REGEX MATCHALL "fonts-[a-z0-9-]+" fonts "${deps}")
list(JOIN loaded_libraries ", " loaded_libraries)
list(JOIN fonts ", " fonts)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME reticle)
set(CPACK_PACKAGE_CONTACT "The Reticle authors" CACHE STRING "The maintainer that the Debian package names")
set(CPACK_PACKAGE_DESCRIPTION "Reticle reloads a game as you edit it, and knows exactly what is under a finger.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${loaded_libraries}, ${fonts}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, xdg-utils")
include(CPack)
