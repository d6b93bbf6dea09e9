# The functions of the ShaderPasses package, shared by the source tree and an installation.
cmake_policy(VERSION 3.24)

include("${CMAKE_CURRENT_LIST_DIR}/ShaderPassesSpirv.cmake")

# target_shader_passes(<target> [PASSES <pipeline>] [LTO])
#
# Runs the plugin on the target's C and C++ sources. With INTERPROCEDURAL_OPTIMIZATION, or with LTO
# for a target that passes -flto itself, it runs in the link too, which then goes through lld.
function(target_shader_passes target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LTO" "PASSES" "")
  _shader_passes_finish_arguments()
  _shader_passes_check_compilers()
  get_target_property(plugin ShaderPasses::plugin IMPORTED_LOCATION)
  add_dependencies(${target} ShaderPasses::plugin)

  # Before clang 22, only -fplugin loads the library in time for its option. The entry in the
  # dependency file rebuilds every object when the plugin changes, even of sources added later.
  _shader_passes_response_file(
    compile "-fpass-plugin=${plugin}" "-fplugin=${plugin}" "-mllvm=-shader-passes=${arg_PASSES}"
    "-Xclang=-fdepfile-entry=${plugin}")
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:@${compile}>")

  # Likewise for lld, where -load does what -fplugin does above.
  _shader_passes_tools_folder(tools)
  _shader_passes_response_file(
    link "--ld-path=${tools}/ld.lld" "--for-linker=--load-pass-plugin=${plugin}"
    "--for-linker=-mllvm=-load=${plugin}" "--for-linker=-mllvm=-shader-passes=${arg_PASSES}")
  set(ipo "$<TARGET_PROPERTY:${target},INTERPROCEDURAL_OPTIMIZATION>")
  set(config_ipo
      "$<TARGET_PROPERTY:${target},INTERPROCEDURAL_OPTIMIZATION_$<UPPER_CASE:$<CONFIG>>>")
  set(has_lto "$<OR:$<BOOL:${arg_LTO}>,$<BOOL:${ipo}>,$<BOOL:${config_ipo}>>")
  # The code of these libraries is generated in the link of whatever uses them.
  get_target_property(type ${target} TYPE)
  set(scope PRIVATE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set(scope INTERFACE)
  endif()
  target_link_options(${target} ${scope} "$<BUILD_INTERFACE:$<${has_lto}:@${link}>>")
endfunction()

# shader_passes_lower_ir(<input> <output> [PASSES <pipeline>])
#
# Adds a rule that runs opt on an IR file. The output is text if its name ends in .ll.
function(shader_passes_lower_ir input output)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "PASSES" "")
  _shader_passes_finish_arguments()
  get_target_property(plugin ShaderPasses::plugin IMPORTED_LOCATION)
  get_target_property(major ShaderPasses::plugin SHADER_PASSES_LLVM_MAJOR)
  _shader_passes_tools_folder(tools)
  find_program(SHADER_PASSES_OPT NAMES opt-${major} opt HINTS "${tools}" REQUIRED)

  cmake_path(ABSOLUTE_PATH input)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  cmake_path(GET output PARENT_PATH output_folder)
  set(format "")
  if(output MATCHES "\\.ll$")
    set(format -S)
  endif()
  _shader_passes_response_file(flags "-load-pass-plugin=${plugin}" "-passes=${arg_PASSES}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND "${SHADER_PASSES_OPT}" "@${flags}" ${format} "${input}" -o "${output}"
    DEPENDS "${input}" "${plugin}" "${flags}" ShaderPasses::plugin
    COMMENT "Lowering ${input}"
    VERBATIM)
endfunction()

# Defines ShaderPasses::plugin, to load, and ShaderPasses::library, to link. They are one file.
# `data` is the folder that holds scripts/ and examples/.
function(_shader_passes_import library headers data major)
  cmake_path(NORMAL_PATH library)
  cmake_path(NORMAL_PATH headers)
  cmake_path(NORMAL_PATH data)
  add_library(ShaderPasses::plugin MODULE IMPORTED GLOBAL)
  set_property(TARGET ShaderPasses::plugin PROPERTY IMPORTED_LOCATION "${library}")
  set_property(TARGET ShaderPasses::plugin PROPERTY SHADER_PASSES_LLVM_MAJOR ${major})
  set_property(TARGET ShaderPasses::plugin PROPERTY SHADER_PASSES_DATA "${data}")

  add_library(ShaderPasses::library SHARED IMPORTED GLOBAL)
  set_property(TARGET ShaderPasses::library PROPERTY IMPORTED_LOCATION "${library}")
  set_property(TARGET ShaderPasses::library PROPERTY IMPORTED_NO_SONAME ON)
  set_property(TARGET ShaderPasses::library PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${headers}")
endfunction()

# Rejects what the caller's cmake_parse_arguments left over, and gives PASSES its default.
function(_shader_passes_finish_arguments)
  if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Expected keywords with their values, and a pipeline in quotes, but found: "
                        "${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  if(NOT DEFINED arg_PASSES)
    set(arg_PASSES shader-pipeline PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to the bin folder of the user's LLVM, by LLVM_DIR or else by clang, or to nothing.
function(_shader_passes_tools_folder result)
  set(tools "")
  if(LLVM_DIR)
    file(REAL_PATH "${LLVM_DIR}" package)
    cmake_path(SET tools NORMALIZE "${package}/../../../bin")
  endif()
  foreach(language IN ITEMS C CXX)
    if(NOT tools AND CMAKE_${language}_COMPILER_ID STREQUAL "Clang")
      _shader_passes_folder_of_clang(tools "${CMAKE_${language}_COMPILER}")
    endif()
  endforeach()
  set(${result} "${tools}" PARENT_SCOPE)
endfunction()

# Sets `result` to the bin folder of a clang. It is asked, since its path may be a link or a wrapper.
function(_shader_passes_folder_of_clang result clang)
  execute_process(
    COMMAND "${clang}" -print-resource-dir
    OUTPUT_VARIABLE resources
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(SET tools NORMALIZE "${resources}/../../../bin")
  set(${result} "${tools}" PARENT_SCOPE)
endfunction()

# Stops unless every C and C++ compiler can load the plugin.
function(_shader_passes_check_compilers)
  get_target_property(major ShaderPasses::plugin SHADER_PASSES_LLVM_MAJOR)
  foreach(language IN ITEMS C CXX)
    set(compiler "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
    if(CMAKE_${language}_COMPILER_LOADED AND NOT compiler MATCHES "^Clang ${major}\\.")
      message(FATAL_ERROR "This ShaderPasses needs clang ${major}, but the ${language} compiler is "
                          "${compiler}. Set CMAKE_${language}_COMPILER in a new build folder.")
    endif()
  endforeach()
endfunction()

# Writes the remaining arguments to a response file, and sets `result` to its path.
function(_shader_passes_response_file result)
  set(content "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    string(REGEX REPLACE "[\\\"]" "\\\\\\0" escaped "${ARGV${index}}")
    string(APPEND content "\"${escaped}\"\n")
  endforeach()
  _shader_passes_argument_file(path "${content}")
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# Writes a command's arguments to a file, and sets `result` to its path.
#
# CMake would read a pipeline's ; < > and , as lists and generator expressions. The file is named
# after its content, so that another pipeline makes another command line, and so a rebuild.
function(_shader_passes_argument_file result content)
  string(MD5 digest "${content}")
  set(path "${CMAKE_BINARY_DIR}/CMakeFiles/shader-passes/${digest}.rsp")
  if(NOT EXISTS "${path}")
    file(WRITE "${path}" "${content}")
  endif()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()
