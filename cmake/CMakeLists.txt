# Builds the plugin with cargo, for the LLVM of the user's clang or of LLVM_DIR, and installs it.
cmake_minimum_required(VERSION 3.24)

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH crate)
file(STRINGS "${crate}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(ShaderPasses VERSION "${version}" LANGUAGES NONE)
if(PROJECT_IS_TOP_LEVEL AND NOT LLVM_DIR)
  enable_language(C)
endif()

set(SHADER_PASSES_PREBUILT "" CACHE FILEPATH "A plugin library to use instead of building one")
option(SHADER_PASSES_INSTALL "Install the plugin and its CMake package" ${PROJECT_IS_TOP_LEVEL})

include(ShaderPassesFunctions.cmake)

_shader_passes_tools_folder(tools)
if(NOT tools)
  message(FATAL_ERROR "ShaderPasses needs clang 18 to 22 as the C or C++ compiler. Set "
                      "CMAKE_C_COMPILER and CMAKE_CXX_COMPILER, or LLVM_DIR to use opt alone.")
endif()
execute_process(COMMAND "${tools}/llvm-config" --version OUTPUT_VARIABLE llvm_version)
string(REGEX MATCH "^[0-9]+" major "${llvm_version}")
if(NOT major)
  message(FATAL_ERROR "ShaderPasses found no llvm-config in ${tools}. Install that LLVM's "
                      "development files (Debian: llvm-N-dev), or set LLVM_DIR.")
elseif(major LESS 18 OR major GREATER 22)
  message(FATAL_ERROR "ShaderPasses needs LLVM 18 to 22, but ${tools} holds LLVM ${major}.")
endif()

if(SHADER_PASSES_PREBUILT)
  _shader_passes_import("${SHADER_PASSES_PREBUILT}" "${crate}/include" "${crate}" ${major})
else()
  find_program(SHADER_PASSES_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
  cmake_path(GET tools PARENT_PATH llvm_prefix)
  set(cargo_output "${CMAKE_CURRENT_BINARY_DIR}/cargo")
  set(library "${cargo_output}/release/libshader_passes${CMAKE_SHARED_LIBRARY_SUFFIX}")
  # Always runs: cargo knows what is out of date, and leaves a current library untouched.
  add_custom_target(
    shader-passes-cargo ALL
    COMMAND
      "${CMAKE_COMMAND}" -E env "LLVM_PREFIX=${llvm_prefix}"
      "LLVM_SYS_${major}0_PREFIX=${llvm_prefix}" -- "${SHADER_PASSES_CARGO}" build --locked
      --release --manifest-path "${crate}/Cargo.toml" --target-dir "${cargo_output}"
      --no-default-features --features llvm${major}
    BYPRODUCTS "${library}"
    COMMENT "Building shader-passes for LLVM ${major}"
    USES_TERMINAL VERBATIM)
  _shader_passes_import("${library}" "${crate}/include" "${crate}" ${major})
  add_dependencies(ShaderPasses::plugin shader-passes-cargo)
  add_dependencies(ShaderPasses::library shader-passes-cargo)
endif()

if(SHADER_PASSES_INSTALL)
  include(CMakePackageConfigHelpers)
  set(installed_name "libshader_passes-llvm${major}${CMAKE_SHARED_LIBRARY_SUFFIX}")
  configure_file(ShaderPassesConfig.cmake.in ShaderPassesConfig.cmake @ONLY)
  write_basic_package_version_file(
    ShaderPassesConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
  install(FILES "$<TARGET_FILE:ShaderPasses::plugin>" DESTINATION lib RENAME "${installed_name}")
  install(
    FILES ShaderPassesFunctions.cmake ShaderPassesSpirv.cmake build-shader.sh
          "${CMAKE_CURRENT_BINARY_DIR}/ShaderPassesConfig.cmake"
          "${CMAKE_CURRENT_BINARY_DIR}/ShaderPassesConfigVersion.cmake"
    DESTINATION lib/cmake/ShaderPasses)
  install(FILES "${crate}/include/shader_passes.h" DESTINATION include)
  # These two folders keep the names that they have in the source tree, for the scripts' sake.
  install(DIRECTORY "${crate}/examples" DESTINATION share/shader-passes)
  foreach(script IN ITEMS compile.sh messages.sh mend-barriers.awk dxc-text.sed)
    install(FILES "${crate}/scripts/${script}" DESTINATION share/shader-passes/scripts)
  endforeach()
endif()

if(SHADER_PASSES_INSTALL AND PROJECT_IS_TOP_LEVEL)
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}-${CMAKE_SYSTEM_NAME}" platform)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME "shader-passes-${PROJECT_VERSION}-llvm${major}-${platform}")
  include(CPack)
endif()
