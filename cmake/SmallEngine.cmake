# Links the web engine again, without Craft and model import, for the pages of games that name neither.

add_executable(engine-small src/main.c web/small.c)
target_link_libraries(engine-small PRIVATE rt_cli)
foreach(property LINK_OPTIONS RUNTIME_OUTPUT_DIRECTORY)
  get_target_property(value engine ${property})
  set_target_properties(engine-small PROPERTIES ${property} "${value}")
endforeach()
