# Finds the tests by where they lie; docs/architecture.md says what goes where.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)

# unit/MODULE/NAME_test.c is a program linked with that module. A unit/MODULE/CMakeLists.txt may add to its targets.
file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/*_test.c)
foreach(source IN LISTS unit_tests)
  string(REGEX MATCH "unit/(.+)/(.+)_test.c" _ ${source})
  set(target test_${CMAKE_MATCH_1}_${CMAKE_MATCH_2})
  add_executable(${target} ${source})
  target_include_directories(${target} PRIVATE unit)
  target_link_libraries(${target} PRIVATE rt_${CMAKE_MATCH_1} PkgConfig::CMOCKA)
  add_test(NAME unit/${CMAKE_MATCH_1}/${CMAKE_MATCH_2} COMMAND ${target})
endforeach()
file(GLOB unit_extras CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(extra IN LISTS unit_extras)
  include(${extra})
endforeach()

# Each folder of specs/, pictures/ and examples/ that has tests is a project for `reticle test`.
file(GLOB test_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true
  specs/*/tests pictures/*/tests ${PROJECT_SOURCE_DIR}/examples/*/tests)
foreach(folder IN LISTS test_folders)
  get_filename_component(project ${folder} DIRECTORY)
  string(REGEX MATCH "[^/]+/[^/]+$" name ${project})
  add_test(NAME ${name} COMMAND reticle test ${project})
  if(name MATCHES "^pictures/")
    add_test(NAME ${name}/scale2 COMMAND reticle test ${project} --scale 2)
    foreach(back_end es webgl)
      add_test(NAME ${name}/${back_end}
        COMMAND ${CMAKE_COMMAND} -E env RETICLE_GL=${back_end} $<TARGET_FILE:reticle> test ${project})
    endforeach()
  endif()
endforeach()

# cli/NAME_test.sh drives the executable from outside.
file(GLOB cli_tests CONFIGURE_DEPENDS cli/*_test.sh)
foreach(script IN LISTS cli_tests)
  string(REGEX REPLACE ".*/(.+)_test.sh" "cli/\\1" name ${script})
  add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:reticle>)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# web/NAME_test.js drives the web build in a browser, where the sanitizers cannot follow.
file(GLOB web_tests CONFIGURE_DEPENDS web/*_test.js)
foreach(script IN LISTS web_tests)
  string(REGEX REPLACE ".*/(.+)_test.js" "web/\\1" name ${script})
  if(NOT RETICLE_SANITIZE)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E env RETICLE=$<TARGET_FILE:reticle> node ${script})
  endif()
endforeach()

# debug/NAME_test.js drives `reticle debug` with a real client.
file(GLOB debug_tests CONFIGURE_DEPENDS debug/*_test.js)
foreach(script IN LISTS debug_tests)
  string(REGEX REPLACE ".*/(.+)_test.js" "debug/\\1" name ${script})
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E env RETICLE=$<TARGET_FILE:reticle> node ${script})
endforeach()

# The sanitizers of GCC 12 take a driver's thread-local block that happens to lie 16 bytes into a page for one with a
# header, and then crash in the leak check. Without the interception they still reach those blocks, as the loader's.
set(leak_options suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0:intercept_tls_get_addr=0)

get_property(all_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 600
  ENVIRONMENT "LSAN_OPTIONS=${leak_options};UBSAN_OPTIONS=print_stacktrace=1")
if(NOT RETICLE_SANITIZE)
  set_tests_properties(web/suites PROPERTIES TIMEOUT 1500 COST 1000) # the longest, so it starts first
endif()
