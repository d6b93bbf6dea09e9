// Lowers an IR file through the C entry point: host FILE [PIPELINE]

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <shader_passes.h>
#include <stdio.h>

int main(int count, char **arguments) {
  if (count < 2) {
    fprintf(stderr, "usage: host FILE [PIPELINE]\n");
    return 2;
  }
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef file;
  LLVMModuleRef module;
  char *message;
  // The last of the arguments is followed by NULL, the default pipeline.
  int failed =
      LLVMCreateMemoryBufferWithContentsOfFile(arguments[1], &file, &message) ||
      LLVMParseIRInContext(context, file, &module, &message) ||
      shader_passes_run(module, arguments[2], &message);
  if (failed) {
    fprintf(stderr, "host: %s\n", message);
  } else {
    message = LLVMPrintModuleToString(module);
    fputs(message, stdout);
  }
  LLVMDisposeMessage(message);
  LLVMContextDispose(context);
  return failed;
}
