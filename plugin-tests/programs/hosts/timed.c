// Runs the C entry point under LLVM's timers: timed FILE PIPELINE

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <shader_passes.h>

int main(int count, char **arguments) {
  const char *options[] = {arguments[0], "-time-passes"};
  LLVMParseCommandLineOptions(2, options, "");
  LLVMMemoryBufferRef file;
  LLVMModuleRef module;
  char *message;
  int failed =
      count != 3 ||
      LLVMCreateMemoryBufferWithContentsOfFile(arguments[1], &file, &message) ||
      LLVMParseIRInContext(LLVMContextCreate(), file, &module, &message) ||
      shader_passes_run(module, arguments[2], &message);
  // This prints the times.
  LLVMShutdown();
  return failed;
}
