// Loads an LLVM, and then the plugin twice over, as a language's run time may.
// Use: reload LIBLLVM PLUGIN. Prints what each call on a null module says.

#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
  void *llvm = dlopen(arguments[1], RTLD_LAZY | RTLD_GLOBAL);
  for (int round = 0; round < 2; round++) {
    void *plugin = llvm ? dlopen(arguments[2], RTLD_LAZY) : NULL;
    if (!plugin) {
      fprintf(stderr, "%s\n", dlerror());
      return 3;
    }
    int (*run)(void *, const char *, char **) =
        dlsym(plugin, "shader_passes_run");
    void (*dispose)(char *) = dlsym(llvm, "LLVMDisposeMessage");
    char *message;
    int status = run(NULL, NULL, &message);
    printf("%d: %s\n", status, message);
    dispose(message);
    dlclose(plugin);
  }
}
