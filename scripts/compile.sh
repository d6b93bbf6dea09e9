# Compiles one file to lowered IR or to validated SPIR-V, for scripts/run and the CMake package.
# The caller sources messages.sh, and sets $root. Before `compile` it sets $llvm and $plugin.
# shellcheck shell=bash disable=SC2154

usage() {
  cat <<'END'
Usage: scripts/run [OPTION]... [--] [FILE]

Builds the plugin and prints the lowered IR of FILE, or with -o writes its SPIR-V. FILE is .ll (also
as `dxc -fcgl` prints it), .bc, .c, .cl or .hlsl. The default is examples/blend.ll. On Debian, what is
missing is installed first.

  -o, --output OUT   Writes validated SPIR-V to OUT, or the IR if OUT ends in .ll. A failure leaves
                     no OUT
  --target TARGET    `vulkan`, `opencl` or a triple; for HLSL, `vulkan` or `dxil`. For SPIR-V it follows
                     from FILE. For IR the default is dxil for HLSL, and the host for C and OpenCL C
  --passes PIPELINE  What to run, in opt's syntax, or `none`. The default, shader-pipeline, is
                     spirv-pipeline for SPIR-V and dxil-pipeline for any other target
  -O0 ... -O3        How far clang optimizes a source file first (default: -O2)
  --profile PROFILE  HLSL: the profile (default: cs_6_6 if FILE has numthreads, else lib_6_6)
  --entry NAME       HLSL: the entry point (default: main)
  --depfile DEPFILE  With -o: lists the files that FILE includes, as a rule for make or Ninja
  -X FLAG            Gives FLAG to clang, opt or llc; may be repeated
  -h, --help         Prints this

LLVM_PREFIX names the LLVM 22 to use, and SHADER_PASSES_PLUGIN a library that is already built.
END
}

read_options() {
  passes=shader-pipeline level=-O2 triple='' profile='' entry=main output='' depfile='' flags=()
  local files=()
  while (($#)); do
    case $1 in
      --passes=* | --target=* | --profile=* | --entry=* | --output=* | --depfile=*)
        set -- "${1%%=*}" "${1#*=}" "${@:2}"
        continue
        ;;
      --passes) expect_value "$@"; passes=$2; shift ;;
      --target) expect_value "$@"; triple=$2; shift ;;
      --profile) expect_value "$@"; profile=$2; shift ;;
      --entry) expect_value "$@"; entry=$2; shift ;;
      --depfile) expect_value "$@"; depfile=$2; shift ;;
      -o | --output)
        [[ -n ${2-} && $2 != - ]] || fail "$1 needs the name of a file; see --help"
        output=$2
        shift
        ;;
      -X) expect_value "$@"; flags+=("$2"); shift ;;
      -O[0-3]) level=$1 ;;
      -h | --help) usage; exit ;;
      --) files+=("${@:2}"); break ;;
      -*) [[ -f $1 ]] || fail "unknown option '$1'; see --help"; files+=("$1") ;;
      *) files+=("$1") ;;
    esac
    shift
  done
  ((${#files[@]} <= 1)) || fail "give one file, not ${#files[@]}"
  file=${files[0]-$root/examples/blend.ll}
  check_files
}

check_files() {
  [[ -f $file && -r $file ]] || fail "cannot read '$file'"
  # The tools would take these for an option or a response file.
  [[ $file != [-@]* ]] || file=./$file
  [[ $output != [-@]* ]] || output=./$output
  extension=${file##*.}
  extension=${extension,,}
  [[ $extension =~ ^(ll|bc|c|cl|hlsl)$ ]] || fail "'$file' is not an .ll, .bc, .c, .cl or .hlsl file"

  [[ -z $depfile || -n $output ]] || fail "--depfile needs -o"
  local written
  for written in ${output:+"$output"} ${depfile:+"$depfile"}; do
    [[ ! $written -ef $file ]] || fail "'$written' is the input too"
    [[ ! -d $written && -d $(dirname -- "$written") ]] || fail "cannot write '$written'"
  done
}

wants_binary() {
  [[ -n $output && ${output,,} != *.ll ]]
}

# Prints `vulkan` or `opencl` for a target that the SPIR-V back end serves, and else nothing.
environment_of() {
  case $1 in
    vulkan | spirv | spirv-* | spirv1.* | spirv*-vulkan*) echo vulkan ;;
    opencl | spirv32* | spirv64* | spir | spir-* | spir64*) echo opencl ;;
  esac
}

# Turns $triple, as the user gave it, into what the tools take. Sets $environment.
choose_target() {
  local own=''
  if [[ $extension == ll || $extension == bc ]]; then own=$(triple_of_ir); fi
  if [[ -z $triple ]] && wants_binary; then
    case $extension in
      hlsl) triple=vulkan ;;
      cl) triple=opencl ;;
      *) triple=$own ;;
    esac
  fi
  environment=$(environment_of "$triple")
  if [[ -z $environment ]] && wants_binary; then
    fail "SPIR-V needs --target vulkan or opencl${triple:+", not '$triple'"}; for IR, end -o in .ll"
  fi

  case $extension:$triple in
    hlsl: | hlsl:dxil | hlsl:spirv | hlsl:vulkan) return ;;
    hlsl:*) fail "the target of HLSL is dxil or vulkan, not '$triple'" ;;
    c:vulkan | cl:vulkan) fail "'$file' cannot be a Vulkan shader; use --target opencl" ;;
  esac
  if [[ -n $own && $triple == "$environment" ]]; then
    # A module keeps its own triple, which names its version and its stage.
    [[ $(environment_of "$own") == "$triple" ]] || fail "'$file' is for $own, not for $triple"
    triple=$own
  fi
  case $triple in
    vulkan) triple=spirv1.6-unknown-vulkan1.3-compute ;;
    opencl) triple=spirv64 ;;
    # SPIR has no back end of its own.
    spir | spir-*) if wants_binary; then triple=spirv32; fi ;;
    spir64*) if wants_binary; then triple=spirv64; fi ;;
  esac
}

triple_of_ir() {
  if [[ $extension == bc ]]; then "$llvm/bin/llvm-dis" -o - "$file"; else cat "$file"; fi |
    LC_ALL=C sed -n 's/^target triple *= *"\(.*\)".*/\1/p'
}

# Each compile_ function takes the path to write to, or - for standard output.
compile_ir() {
  local common=("-load-pass-plugin=$plugin" ${triple:+"-mtriple=$triple"} "${flags[@]}" -o "$1")
  if wants_binary; then
    "$llvm/bin/llc" "${common[@]}" "-shader-passes=$passes" -filetype=obj "$file"
    return
  fi
  # Only the plugin's option knows `none`.
  [[ $passes != none ]] || passes=verify
  local opt=("$llvm/bin/opt" "${common[@]}" "-passes=$passes" -S)
  if [[ $(triple_of_ir) == dxil-ms-dx && $extension == ll ]]; then
    LC_ALL=C sed -E -f "$root/scripts/dxc-text.sed" "$file" | "${opt[@]}"
  else
    "${opt[@]}" "$file"
  fi
}

compile_c() {
  local format=(-fno-discard-value-names -S -emit-llvm)
  if wants_binary; then format=(-c); fi
  "$llvm/bin/clang" "-fpass-plugin=$plugin" -mllvm "-shader-passes=$passes" "$level" \
    ${triple:+"--target=$triple"} -nogpulib "${format[@]}" -o "$1" -x "$extension" "${flags[@]}" "$file"
}

compile_hlsl() {
  if [[ -z $profile ]]; then
    profile=lib_6_6
    if grep -qiw numthreads "$file"; then profile=cs_6_6; fi
  fi
  if [[ $profile == lib_* ]] && wants_binary; then
    fail "Vulkan has no libraries; name the stage of '$file', as in --profile ps_6_6"
  fi
  # With no extension named, clang may use every one, even those that few drivers have.
  [[ -z $environment ]] || flags+=(-spirv -fspv-extension=SPV_KHR_16bit_storage)
  # clang would hand the IR to DXIL's validator.
  [[ -n $environment || $1 == - ]] || flags+=(-Vd)
  wants_binary || flags+=(-Xclang -emit-llvm)
  [[ $1 == - ]] || flags+=(-Fo "$1")
  "$llvm/bin/clang" --driver-mode=dxc -T "$profile" -E "$entry" "$level" -hlsl-no-stdinc \
    -Xclang -include -Xclang "$root/examples/prelude.hlsli" \
    -Xclang "-fpass-plugin=$plugin" -mllvm "-shader-passes=$passes" "${flags[@]}" -- "$file"
}

compile_to() {
  case $extension in
    ll | bc) compile_ir "$1" ;;
    c | cl) compile_c "$1" ;;
    hlsl) compile_hlsl "$1" ;;
  esac
}

# Has the rule for make written to the given path.
ask_for_dependencies() {
  local goal
  goal=$(sed 's/[ #]/\\&/g; s/\$/$$/g' <<<"$output")
  if [[ $extension == ll || $extension == bc ]]; then
    printf '%s:\n' "$goal" >"$1"
  else
    flags+=(-Xclang -dependency-file -Xclang "$1" -Xclang -MT -Xclang "$goal")
  fi
}

mend_barriers() {
  local text=$scratch/before.txt version
  spirv-dis --raw-id "$1" -o "$text"
  if LC_ALL=C awk -f "$root/scripts/mend-barriers.awk" "$text" "$text" >"$scratch/after.txt"; then
    version=$(sed -n 's/^; Version: //p' "$text")
    spirv-as --preserve-numeric-ids --target-env "spv$version" "$scratch/after.txt" -o "$1"
  fi
}

validate() {
  local rules=(--target-env spv1.6)
  # clang lays buffers out without the padding of std430.
  [[ $environment != vulkan ]] || rules=(--target-env vulkan1.3 --scalar-block-layout)
  spirv-val "${rules[@]}" "$1" >&2 || fail "the SPIR-V of '$file' is not valid for $environment"
}

# publish FINISHED PATH: PATH appears whole or not at all. A device, like /dev/null, is written to.
publish() {
  if [[ -e $2 && ! -f $2 ]]; then
    cat "$1" >"$2"
  else
    partial=$2.$$.partial
    cp -- "$1" "$partial"
    mv -f -- "$partial" "$2"
  fi
}

compile() {
  partial=''
  # An earlier result would pass for this one after a failure.
  [[ ! -f $output ]] || rm -- "$output"
  choose_target
  if [[ -z $output ]]; then
    compile_to -
    return
  fi
  scratch=$(mktemp -d)
  trap 'rm -rf -- "$scratch" ${partial:+"$partial"}' EXIT
  [[ -z $depfile ]] || ask_for_dependencies "$scratch/dependencies"
  compile_to "$scratch/result"
  if wants_binary; then
    [[ $environment != vulkan ]] || mend_barriers "$scratch/result"
    validate "$scratch/result"
  fi
  [[ -z $depfile ]] || publish "$scratch/dependencies" "$depfile"
  publish "$scratch/result" "$output"
}
