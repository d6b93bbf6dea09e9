// Calls the entry point on several threads at once, with failures in between.
// Use: threads IR. Prints the lowered IR, which must be the same every time.

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <pthread.h>
#include <shader_passes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, ROUNDS = 25 };

#define REQUIRE(condition)                                                     \
  ((condition) ? (void)0 : (fputs(#condition "\n", stderr), exit(3)))

static void never_called(LLVMDiagnosticInfoRef info, void *state) {
  REQUIRE(!"an error reaches the host's handler");
}

static LLVMModuleRef parse(LLVMContextRef context, const char *text) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "");
  LLVMModuleRef module;
  REQUIRE(!LLVMParseIRInContext(context, buffer, &module, NULL));
  return module;
}

static void expect_failure(LLVMModuleRef module, const char *pipeline,
                           const char *reason) {
  char *message;
  REQUIRE(shader_passes_run(module, pipeline, &message) == 1);
  REQUIRE(strstr(message, reason));
  LLVMDisposeMessage(message);
}

// One context throughout, so that an error must leave nothing behind in it.
static void *work(void *text) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(context, never_called, NULL);
  char *first = NULL;
  for (int round = 0; round < ROUNDS; round++) {
    LLVMModuleRef module = parse(context, text);
    expect_failure(NULL, NULL, "the module is null");
    expect_failure(module, "dxil-pipeline,typo", "'typo'");
    expect_failure(module, "dxil-verify-scalar", "is not at a boundary");
    REQUIRE(shader_passes_run(module, "typo", NULL) == 1);

    char *message = "stale";
    REQUIRE(shader_passes_run(module, NULL, &message) == 0 && !message);
    char *lowered = LLVMPrintModuleToString(module);
    if (first) {
      REQUIRE(!strcmp(lowered, first));
      LLVMDisposeMessage(lowered);
    } else {
      first = lowered;
    }
    LLVMDisposeModule(module);
  }
  LLVMContextDispose(context);
  return first;
}

int main(int count, char **arguments) {
  pthread_t threads[THREADS];
  void *results[THREADS];
  for (int i = 0; i < THREADS; i++)
    REQUIRE(!pthread_create(&threads[i], NULL, work, arguments[1]));
  for (int i = 0; i < THREADS; i++) {
    REQUIRE(!pthread_join(threads[i], &results[i]));
    REQUIRE(!strcmp(results[i], results[0]));
  }
  fputs(results[0], stdout);
}
