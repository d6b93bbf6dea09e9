# What the scripts share: finding, installing and building. All of it talks on standard error only.
# shellcheck shell=bash

set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
readonly root default_major=22 cache=${XDG_CACHE_HOME:-$HOME/.cache}/shader-passes

# Absolute, because some scripts change directory.
target=${CARGO_TARGET_DIR:-$root/target}
[[ $target == /* ]] || target=$PWD/$target
export CARGO_TARGET_DIR=$target

# shellcheck source=scripts/messages.sh
source "$root/scripts/messages.sh"

is_debian() {
  grep -qsx 'ID=debian' /etc/os-release
}

missing_packages=()
missing_descriptions=()

# need PROBE PACKAGE DESCRIPTION: notes a Debian package if PROBE, a command or a path, is absent.
need() {
  if [[ $1 == /* && -e $1 ]] || command -v -- "$1" >/dev/null; then
    return
  fi
  missing_packages+=("$2")
  missing_descriptions+=("  $3 (no $1; Debian's package is $2)")
}

install_missing() {
  ((${#missing_packages[@]})) || return 0
  is_debian || fail "install these, then try again:" "${missing_descriptions[@]}" \
    "If LLVM is in another folder, set LLVM_PREFIX to the one that holds bin/llvm-config."
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing_packages[*]}"
    as_root=(sudo "${as_root[@]}")
  fi
  say "Installing ${missing_packages[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing_packages[@]}" >&2
  missing_packages=()
  missing_descriptions=()
}

has_micromamba() {
  command -v micromamba >/dev/null
}

# conda_install PREFIX SPEC...: fills PREFIX from conda-forge, unless it holds those packages already.
conda_install() {
  local prefix=$1 spec records
  shift
  for spec; do
    # A package's record is written after its files, so an interrupted installation is redone.
    records=("$prefix/conda-meta/${spec%%[>=]*}"-[0-9]*.json)
    [[ -e ${records[0]} ]] && continue
    has_micromamba || fail \
      "$* come from conda-forge, through micromamba, which is not on PATH." \
      "Install it as the mamba project's \"Micromamba Installation\" page says, then try again."
    say "Installing conda-forge's $* into $prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      "$@" >&2
    return
  done
}

# conda_environment MAJOR PACKAGE...: sets $llvm to a cached prefix that holds those packages.
conda_environment() {
  local major=$1
  shift
  llvm=$cache/llvm-$major
  conda_install "$llvm" "${@/%/=$major}"
}

# use_llvm MAJOR: sets $llvm to that LLVM's prefix, and notes what a build against it lacks.
use_llvm() {
  local major=$1 config
  command -v cargo >/dev/null ||
    fail "cargo is not on PATH. Install Rust 1.88 or later with rustup, then try again."
  need c++ g++ "a C++17 compiler"

  llvm=${LLVM_PREFIX:-}
  for config in "llvm-config-$major" llvm-config; do
    if [[ -z $llvm && $("$config" --version 2>/dev/null) == "$major".* ]]; then
      llvm=$("$config" --prefix)
    fi
  done
  if [[ -z $llvm ]]; then
    case $major in
      19 | 22) llvm=/usr/lib/llvm-$major ;;
      *) conda_environment "$major" llvmdev clang lld llvm-tools ;;
    esac
  fi
  need "$llvm/include/llvm/IR/IRBuilder.h" "llvm-$major-dev" "LLVM $major with its headers and tools"
  need "$llvm/bin/clang" "clang-$major" "clang $major, with libclang"
  # bindgen takes any libclang, and conda-forge's clang brings none.
  if is_debian; then
    need "/usr/lib/llvm-$default_major/bin/clang" "clang-$default_major" libclang
  fi
}

# build_plugin MAJOR [debug]: builds against $llvm, and sets $plugin to the library.
build_plugin() {
  local major=$1 folder=${2:-release} profile=release output=$target
  [[ $folder == release ]] || profile=dev
  # Each major has its own output, but all share the compiled dependencies.
  ((major == default_major)) || output=$target/llvm$major
  env LLVM_PREFIX="$llvm" "LLVM_SYS_${major}0_PREFIX=$llvm" CARGO_BUILD_BUILD_DIR="$target" \
    cargo build --locked --manifest-path "$root/Cargo.toml" --target-dir "$output" \
    --profile "$profile" --no-default-features --features "llvm$major" >&2
  plugin=$output/$folder/libshader_passes.so
}

# provide_plugin MAJOR: sets $llvm and $plugin, which SHADER_PASSES_PLUGIN may name ready-built.
provide_plugin() {
  use_llvm "$1"
  install_missing
  plugin=${SHADER_PASSES_PLUGIN:-}
  [[ -n $plugin ]] || build_plugin "$1"
  [[ $plugin == /* ]] || plugin=$PWD/$plugin
}

need_lld() {
  need "$llvm/bin/ld.lld" "lld-$1" "lld $1"
}

need_spirv_tools() {
  need spirv-val spirv-tools SPIRV-Tools
}

# Provides lavapipe, PoCL and the validator: conda-forge's if it can, else what the system has.
need_drivers() {
  export SHADER_PASSES_DRIVERS=${SHADER_PASSES_DRIVERS:-$cache/drivers}
  if has_micromamba; then
    # Two environments, since PoCL depends on an older spirv-tools.
    conda_install "$SHADER_PASSES_DRIVERS/vulkan" 'spirv-tools>=2026' 'mesa-lavapipe>=26'
    conda_install "$SHADER_PASSES_DRIVERS/opencl" 'pocl-cpu>=7.1' ocl-icd
  fi
  need_spirv_tools
  local lavapipe=(/usr/share/vulkan/icd.d/lvp_icd*.json)
  need "${lavapipe[0]}" mesa-vulkan-drivers "Mesa's lavapipe driver and the Vulkan loader"
}

# run_test_program NAME ARGUMENT...: runs a binary of plugin-tests on the plugin for LLVM 22.
run_test_program() {
  provide_plugin "$default_major"
  # All of them, since one may start another.
  cargo build --locked --release --manifest-path "$root/plugin-tests/Cargo.toml" --bins >&2
  SHADER_PASSES_LLVM=$llvm SHADER_PASSES_PLUGIN=$plugin exec "$target/release/$1" "${@:2}"
}
