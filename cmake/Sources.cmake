# Libraries that are built from their sources. tools/sources fetches the archives.

include(FetchContent)
set(ENV{LC_ALL} C.UTF-8) # some archives have names that CMake cannot unpack in the C locale
if(DEFINED ENV{XDG_CACHE_HOME})
  set(source_cache $ENV{XDG_CACHE_HOME}/reticle/sources)
else()
  set(source_cache $ENV{HOME}/.cache/reticle/sources)
endif()

# reticle_unpack(NAME PACKAGE [UPSTREAM url] [FetchContent option...])
# Unpacks PACKAGE's archive, and sets NAME_SOURCE_DIR. UPSTREAM serves where the cache lacks it.
function(reticle_unpack name package)
  cmake_parse_arguments(ARG "" UPSTREAM "" ${ARGN})
  set(archive ${source_cache}/${package}.tar)
  if(NOT EXISTS ${archive} AND ARG_UPSTREAM)
    set(archive ${ARG_UPSTREAM})
  elseif(NOT EXISTS ${archive})
    message(FATAL_ERROR "${archive} is missing. tools/deps fetches it.")
  endif()
  # The subfolder does not exist, which keeps the library's own build out of ours.
  FetchContent_Declare(${name} URL ${archive} SOURCE_SUBDIR none ${ARG_UNPARSED_ARGUMENTS})
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# reticle_patch(FILES SOURCE FOLDER PATCH COPY)
# Copies the C files of SOURCE/FOLDER into COPY with PATCH applied, again whenever that changes, and lists them in FILES.
function(reticle_patch files source folder patch copy)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patch})
  file(REMOVE_RECURSE ${copy}-patching)
  file(COPY ${source}/${folder}/ DESTINATION ${copy}-patching/${folder})
  execute_process(COMMAND patch --quiet -p1 -i ${patch} WORKING_DIRECTORY ${copy}-patching COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB names RELATIVE ${copy}-patching/${folder} ${copy}-patching/${folder}/*.[ch])
  file(MAKE_DIRECTORY ${copy})
  foreach(name IN LISTS names)
    file(COPY_FILE ${copy}-patching/${folder}/${name} ${copy}/${name} ONLY_IF_DIFFERENT)
  endforeach()
  list(TRANSFORM names PREPEND ${copy}/)
  set(${files} ${names} PARENT_SCOPE)
endfunction()

# Libraries of one header. Debian ships cgltf only inside meshoptimizer, and Debian 12's stb_image has known overflows.
reticle_unpack(meshoptimizer meshoptimizer)
add_library(cgltf INTERFACE)
target_include_directories(cgltf SYSTEM INTERFACE ${meshoptimizer_SOURCE_DIR}/extern)
reticle_unpack(stb libstb)
add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE ${stb_SOURCE_DIR})
