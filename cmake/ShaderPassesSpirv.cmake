# Builds a target's shaders into SPIR-V, through the same script as scripts/run.

# target_spirv_shaders(<target> SOURCES <file>... [OUTPUT_DIRECTORY <folder>]
#                      [ENVIRONMENT vulkan|opencl] [PROFILE <profile>] [ENTRY <name>]
#                      [PASSES <pipeline>] [INCLUDE_DIRECTORIES <folder>...]
#                      [DEFINITIONS <name>[=<value>]...] [OPTIONS <flag>...])
#
# Before the target is built, each source NAME.EXTENSION is compiled and validated into NAME.spv.
function(target_spirv_shaders target)
  cmake_parse_arguments(
    PARSE_ARGV 1 arg "" "OUTPUT_DIRECTORY;ENVIRONMENT;PROFILE;ENTRY;PASSES"
    "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  _shader_passes_finish_arguments()
  if(NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "target_spirv_shaders needs SOURCES.")
  endif()
  get_target_property(plugin ShaderPasses::plugin IMPORTED_LOCATION)
  get_target_property(data ShaderPasses::plugin SHADER_PASSES_DATA)
  _shader_passes_find_spirv_tools(llvm validator_folder)
  _shader_passes_spirv_options(options)
  set(folder "${arg_OUTPUT_DIRECTORY}")
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  set(outputs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    cmake_path(SET output NORMALIZE "${folder}/${name}.spv")
    _shader_passes_claim("${output}")
    string(MD5 digest "${output}")
    set(depfile "${CMAKE_BINARY_DIR}/CMakeFiles/shader-passes/${digest}.d")
    _shader_passes_argument_file(
      arguments "${options}--depfile=${depfile}\n--output=${output}\n--\n${source}\n")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND "${SHADER_PASSES_BASH}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/build-shader.sh" "${data}"
              "${llvm}" "${validator_folder}" "${plugin}" "${arguments}"
      DEPENDS "${source}" "${plugin}" "${arguments}" ShaderPasses::plugin
              "${data}/scripts/compile.sh" "${data}/examples/prelude.hlsli"
      DEPFILE "${depfile}"
      COMMENT "Compiling ${source} to SPIR-V"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()

  # A target of their own, since a rule serves only the targets of its directory.
  string(SUBSTRING "${digest}" 0 8 suffix)
  add_custom_target(${target}-spirv-${suffix} DEPENDS ${outputs})
  add_dependencies(${target} ${target}-spirv-${suffix})
endfunction()

# Sets `llvm` to the prefix of clang 22, and `validator_folder` to the folder of spirv-val.
function(_shader_passes_find_spirv_tools llvm validator_folder)
  get_target_property(major ShaderPasses::plugin SHADER_PASSES_LLVM_MAJOR)
  if(major LESS 22)
    message(FATAL_ERROR "target_spirv_shaders needs LLVM 22, but this ShaderPasses is for ${major}.")
  endif()
  _shader_passes_tools_folder(tools)
  find_program(SHADER_PASSES_CLANG NAMES clang-${major} clang HINTS "${tools}" REQUIRED)
  find_program(SHADER_PASSES_SPIRV_VAL spirv-val REQUIRED)
  find_program(SHADER_PASSES_BASH bash REQUIRED)

  _shader_passes_folder_of_clang(tools "${SHADER_PASSES_CLANG}")
  cmake_path(GET tools PARENT_PATH prefix)
  cmake_path(GET SHADER_PASSES_SPIRV_VAL PARENT_PATH folder)
  set(${llvm} "${prefix}" PARENT_SCOPE)
  set(${validator_folder} "${folder}" PARENT_SCOPE)
endfunction()

# Sets `result` to the script's options for the caller's keywords, one to a line.
function(_shader_passes_spirv_options result)
  set(lines "--passes=${arg_PASSES}\n")
  set(keywords ENVIRONMENT PROFILE ENTRY)
  set(options --target --profile --entry)
  foreach(keyword option IN ZIP_LISTS keywords options)
    if(DEFINED arg_${keyword})
      string(APPEND lines "${option}=${arg_${keyword}}\n")
    endif()
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder)
    string(APPEND lines "-X\n-I${folder}\n")
  endforeach()
  foreach(definition IN LISTS arg_DEFINITIONS)
    string(APPEND lines "-X\n-D${definition}\n")
  endforeach()
  foreach(flag IN LISTS arg_OPTIONS)
    string(APPEND lines "-X\n${flag}\n")
  endforeach()
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Stops if another shader has this output, since one would silently replace the other.
function(_shader_passes_claim output)
  get_property(claimed GLOBAL PROPERTY SHADER_PASSES_OUTPUTS)
  if(output IN_LIST claimed)
    message(FATAL_ERROR "Two shaders would both be ${output}. Give one another OUTPUT_DIRECTORY.")
  endif()
  set_property(GLOBAL APPEND PROPERTY SHADER_PASSES_OUTPUTS "${output}")
endfunction()
