# A user's project. It fetches the plugin if PLUGIN_REPOSITORY is set, and else finds it installed.
cmake_minimum_required(VERSION 3.24)
project(Kernels LANGUAGES C)

if(PLUGIN_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(
    ShaderPasses GIT_REPOSITORY "${PLUGIN_REPOSITORY}" GIT_TAG main SOURCE_SUBDIR cmake)
  FetchContent_MakeAvailable(ShaderPasses)
else()
  find_package(ShaderPasses 0.1 REQUIRED)
endif()

# Has every character that CMake gives a meaning to, and leaves loads and stores whole.
set(ARITHMETIC_ONLY "function(dxil-scalarizer<no-load-store;min-bits=32>),verify")

# These objects hold IR as text, for the tests to read.
add_library(stock OBJECT kernel.c)
add_library(scalar OBJECT)
target_shader_passes(scalar)
target_sources(scalar PRIVATE kernel.c)
add_library(arithmetic OBJECT kernel.c)
target_shader_passes(arithmetic PASSES "${ARITHMETIC_ONLY}")
set_property(TARGET stock scalar arithmetic APPEND PROPERTY COMPILE_OPTIONS -O2 -S -emit-llvm)

shader_passes_lower_ir(kernel.ll lowered/scalar.ll)
shader_passes_lower_ir(kernel.ll lowered/arithmetic.ll PASSES "${ARITHMETIC_ONLY}")
add_custom_target(
  lowered-ir ALL DEPENDS lowered/scalar.ll lowered/arithmetic.ll COMMENT "Lowered the IR files")

# The linker's optimizer would rebuild the vectors that the compiler split.
add_library(kernel STATIC kernel.c)
target_shader_passes(kernel PASSES "dxil-scalarizer<load-store;min-bits=32>,verify")
add_executable(program main.c)
target_link_libraries(program PRIVATE kernel)
set_target_properties(kernel program PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
set_property(TARGET kernel program APPEND PROPERTY COMPILE_OPTIONS -O2)
target_link_options(program PRIVATE -O2 LINKER:--save-temps)
