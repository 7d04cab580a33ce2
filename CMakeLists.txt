cmake_minimum_required(VERSION 3.25)
project(Reticle VERSION 0.1.0 DESCRIPTION "Runs Codea-style Lua programs on a desktop" LANGUAGES C CXX)

option(RETICLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RETICLE_WERROR "Treat compiler warnings as errors" OFF)
option(RETICLE_FUZZ "Build the fuzz targets, which need Clang" OFF)
option(RETICLE_LTO "Optimise at link time, across Lua and the bindings" ON)
option(RETICLE_TESTS "Build the tests" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(Modules)
include(Sources)
include(Glad)
include(Lua)

foreach(module base platform vm input scene gfx draw aim audio physics net files source model project craft api host cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
  add_subdirectory(src/${module})
  endif()
endforeach()

add_executable(reticle src/main.c)
target_link_libraries(reticle PRIVATE rt_cli)
reticle_warnings(reticle)

add_subdirectory(packaging)

if(RETICLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(RETICLE_TESTS OR RETICLE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
