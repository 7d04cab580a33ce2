reticle_module(vm USES rt_platform lua)

# Lua and these files call each other, so they make one library.
target_sources(rt_vm PRIVATE $<TARGET_OBJECTS:lua>)
