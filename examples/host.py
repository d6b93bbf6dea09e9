"""Lowers an IR file through the C entry point: host.py LIBLLVM PLUGIN FILE [PIPELINE]"""

import os
import sys
from ctypes import CDLL, RTLD_GLOBAL, byref, c_void_p, string_at


def main(llvm_path: str, plugin_path: str, path: str, pipeline: str = "shader-pipeline") -> None:
    # The plugin finds LLVM among the global symbols of the process.
    llvm = CDLL(llvm_path, RTLD_GLOBAL)
    plugin = CDLL(plugin_path)
    llvm.LLVMContextCreate.restype = c_void_p
    llvm.LLVMPrintModuleToString.restype = c_void_p

    context = c_void_p(llvm.LLVMContextCreate())
    file, module, message = c_void_p(), c_void_p(), c_void_p()
    failed = (
        llvm.LLVMCreateMemoryBufferWithContentsOfFile(os.fsencode(path), byref(file), byref(message))
        or llvm.LLVMParseIRInContext(context, file, byref(module), byref(message))
        or plugin.shader_passes_run(module, pipeline.encode(), byref(message))
    )
    if not failed:
        message = c_void_p(llvm.LLVMPrintModuleToString(module))
    text = string_at(message).decode(errors="replace")
    llvm.LLVMDisposeMessage(message)
    llvm.LLVMContextDispose(context)
    if failed:
        sys.exit(f"host: {text}")
    print(text, end="")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(*sys.argv[1:])
