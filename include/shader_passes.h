/* Runs the passes of shader-passes on a module that is held in memory.
 *
 * The library links no LLVM and uses the one in the process. So link LLVM's
 * shared library too, or load that first with RTLD_GLOBAL. */

#ifndef SHADER_PASSES_H
#define SHADER_PASSES_H

#include <llvm-c/Types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes `module` in place. Set its triple and data layout first.
 *
 * `pipeline` is in the syntax of opt's -passes. NULL means "shader-pipeline",
 * which suits the module's triple.
 *
 * Returns 0 and sets *message to NULL. On failure it returns 1 and sets
 * *message to the errors, one to a line; free that with LLVMDisposeMessage.
 * `message` itself may be NULL. An error in a pass can leave the module partly
 * lowered, and fit only to be disposed of. Invalid IR, a mistake in the
 * pipeline and an LLVM of another major leave it as it was.
 *
 * No failure of this library ends the process. LLVM's own passes, if the
 * pipeline names any, behave as they do under LLVMRunPasses.
 *
 * Several threads may call this at once, each on a context of its own. */
int shader_passes_run(LLVMModuleRef module, const char *pipeline,
                      char **message);

#ifdef __cplusplus
}
#endif

#endif
