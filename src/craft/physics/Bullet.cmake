# Builds the parts of Bullet that Craft uses, as the target `bullet`. Debian has it only as shared libraries, which every
# program would have to load. It works in doubles, as entities do.

reticle_unpack(bullet bullet)
set(bullet_dir ${bullet_SOURCE_DIR}/src)
file(GLOB bullet_files RELATIVE ${bullet_dir}
  ${bullet_dir}/LinearMath/*.cpp
  ${bullet_dir}/BulletCollision/*Collision*/*.cpp
  ${bullet_dir}/BulletDynamics/ConstraintSolver/*.cpp
  ${bullet_dir}/BulletDynamics/Dynamics/*.cpp)
list(FILTER bullet_files EXCLUDE REGEX
  "Mt\\.|2d|AxisSweep|Batched|Fixed|Gear|Ghost|Hinge2|Importer|InternalEdge|Material|Multimaterial|NNCG|Reduced|Serializer|SimpleDynamics|Solve2|Universal")

# One unit compiles several times faster than its files apart.
list(TRANSFORM bullet_files REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" bullet_includes ${bullet_files})
file(CONFIGURE OUTPUT bullet.cpp CONTENT "${bullet_includes}")

add_library(bullet STATIC ${CMAKE_CURRENT_BINARY_DIR}/bullet.cpp)
set_target_properties(bullet PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_include_directories(bullet SYSTEM PUBLIC ${bullet_dir})
target_compile_definitions(bullet PUBLIC BT_USE_DOUBLE_PRECISION)
target_compile_options(bullet PRIVATE -w -g0 -fno-exceptions -fno-sanitize=all $<IF:$<PLATFORM_ID:Emscripten>,-Os,-O2>)
