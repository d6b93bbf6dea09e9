# A user's application, built by any compiler, with shaders and with a tool that calls the passes.
cmake_minimum_required(VERSION 3.24)
project(Shaders LANGUAGES C)

find_package(ShaderPasses 0.1 REQUIRED)

add_executable(lower "${EXAMPLES}/host.c")
target_include_directories(lower PRIVATE "${LLVM_HEADERS}")
target_link_libraries(lower PRIVATE ShaderPasses::library "${LLVM_LIBRARY}")

if(WITH_SHADERS)
  # The definition and the pipeline have characters that CMake and the shell give a meaning to.
  target_spirv_shaders(
    lower SOURCES scale.hlsl OUTPUT_DIRECTORY "built shaders" INCLUDE_DIRECTORIES include
    DEFINITIONS "FINISH(x)=x = (x << 1) + '$';" PASSES "spirv-pipeline<max-lanes=64;>,verify")
  target_spirv_shaders(lower SOURCES "${EXAMPLES}/brighten.cl" ${MORE_SOURCES})
endif()
