# NAME_fuzz.c is the target fuzz_NAME. seeds/NAME holds its first inputs, and those that once made it fail.
# tools/fuzz links it with libFuzzer. In any other build it is a test that replays the seeds.

# fuzz_target(NAME [SOURCES pattern...] [USES target...])
# Listing a parser's sources, from src/, saves building the whole of a large module.
function(fuzz_target name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  list(TRANSFORM ARG_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/src/)
  file(GLOB sources CONFIGURE_DEPENDS ${name}_fuzz.c ${ARG_SOURCES})
  add_executable(fuzz_${name} ${sources})
  target_link_libraries(fuzz_${name} PRIVATE rt_platform ${ARG_USES})
  if(RETICLE_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE replay.c)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds})
  endif()
endfunction()

fuzz_target(glsl SOURCES gfx/glsl/*.c USES rt_scene)
fuzz_target(input SOURCES host/replay/input_*.c USES rt_files)
fuzz_target(lua USES rt_source rt_vm)
fuzz_target(plist USES rt_project)
fuzz_target(sound USES rt_audio)
fuzz_target(tabs USES rt_source)
fuzz_target(model USES rt_model)
fuzz_target(picture USES rt_gfx)
fuzz_target(cvox SOURCES craft/voxels/cvox.c craft/voxels/grid.c USES z)
