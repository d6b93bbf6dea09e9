"""Tests of the shape of each pass's output: `lit plugin-tests/lit`.

SHADER_PASSES_PLUGIN names the library under test and SHADER_PASSES_LLVM the LLVM prefix.

| In a RUN line | Meaning |
|---|---|
| `%lower PASSES FILE [FLAG...]` | Prints the output, and fails unless a second run changes nothing |
| `%remarks PASSES FILE` | The same, but prints the remarks |
| `%refuse PASSES FILE` | Prints the errors, and fails unless opt ends cleanly with no output file |
| `%unchanged PASSES FILE` | Fails if the passes change anything, or say that they did |
| `%opt`, `%clang` | The tool with the plugin loaded |
| `%plugin` | The library |
| `%{python}` | The interpreter that runs lit |

The features are `llvm-N` for the major, `llvm-N+` for it and each one before, and `clang`.
"""

import atexit
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lit.formats

OLDEST_MAJOR = 18
LIMITS = {resource.RLIMIT_AS: 6 << 30, resource.RLIMIT_CPU: 120, resource.RLIMIT_CORE: 0}

suite = Path(__file__).resolve().parent
built_plugin = suite.parents[1] / "target/release/libshader_passes.so"
plugin = Path(os.environ.get("SHADER_PASSES_PLUGIN", built_plugin)).absolute()
prefix = Path(os.environ.get("SHADER_PASSES_LLVM", "/usr/lib/llvm-22")).absolute()
if not plugin.is_file():
    lit_config.fatal(f"{plugin} does not exist: build it, or set SHADER_PASSES_PLUGIN")
if not (prefix / "bin/llvm-config").is_file():
    lit_config.fatal(f"{prefix} has no bin/llvm-config: set SHADER_PASSES_LLVM to an LLVM prefix")
version = subprocess.check_output([prefix / "bin/llvm-config", "--version"], text=True)
major = int(version.split(".")[0])

config.name = "shader-passes"
config.suffixes = [".ll", ".test"]
config.test_format = lit.formats.ShTest()
config.test_source_root = str(suite)
config.test_exec_root = tempfile.mkdtemp(prefix="shader-passes-lit-")
atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)

# Every tool inherits these.
for kind, wanted in LIMITS.items():
    soft, hard = resource.getrlimit(kind)
    if soft == resource.RLIM_INFINITY or soft > wanted:
        resource.setrlimit(kind, (wanted, hard))

# conda-forge keeps FileCheck, not and split-file in libexec.
tool_folders = [str(prefix / "bin"), str(prefix / "libexec/llvm")]
config.environment["PATH"] = os.pathsep.join([*tool_folders, config.environment["PATH"]])
config.environment["SHADER_PASSES_PLUGIN"] = str(plugin)

config.available_features.add(f"llvm-{major}")
config.available_features.update(f"llvm-{n}+" for n in range(OLDEST_MAJOR, major + 1))
if (prefix / "bin/clang").is_file():
    config.available_features.add("clang")

library, runner = shlex.quote(str(plugin)), shlex.quote(str(suite / "run-passes.sh"))
config.substitutions += [
    *((f"%{mode}", f"sh {runner} {mode}") for mode in ["lower", "remarks", "refuse", "unchanged"]),
    ("%opt", f"opt -load-pass-plugin={library}"),
    ("%clang", f"clang -fpass-plugin={library}"),
    ("%plugin", library),
    ("%{python}", shlex.quote(sys.executable)),
]
