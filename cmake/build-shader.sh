# The command of each rule of target_spirv_shaders: what scripts/run does, with tools that CMake found.
# Use: bash build-shader.sh DATA LLVM VALIDATOR_FOLDER PLUGIN ARGUMENT_FILE
# shellcheck shell=bash

set -euo pipefail

root=$1 llvm=$2 PATH=$3:$PATH plugin=$4
mapfile -t arguments <"$5"

# shellcheck source=scripts/messages.sh
source "$root/scripts/messages.sh"
# shellcheck source=scripts/compile.sh
source "$root/scripts/compile.sh"

read_options "${arguments[@]}"
compile
