// Runs LLVM's own passes. With no instrumentation, none is skipped and none
// shows in dumps.

#include "analyses.h"
#include "wrap.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

bool sp_run_on_module(LLVMModuleRef Unit, SpText Pipeline) {
  Analyses All;
  ModulePassManager Passes;
  cantFail(All.Builder.parsePassPipeline(Passes, unwrap(Pipeline)));
  return runInHost(Passes, *unwrap(Unit), All.Modules);
}

bool sp_run_on_functions(const LLVMValueRef *Units, size_t Count,
                         SpText Pipeline) {
  Analyses All;
  FunctionPassManager Passes;
  cantFail(All.Builder.parsePassPipeline(Passes, unwrap(Pipeline)));
  bool Changed = false;
  for (Value *Unit : unwrapAll(Units, Count)) {
    Changed |= runInHost(Passes, *cast<Function>(Unit), All.Functions);
    All.Functions.clear();
  }
  return Changed;
}

bool sp_expand_constant_users(const LLVMValueRef *Constants, size_t Count) {
  return convertUsersOfConstantsToInstructions(
      {reinterpret_cast<Constant *const *>(Constants), Count});
}

bool sp_limit_back_end([[maybe_unused]] LLVMContextRef Context,
                       [[maybe_unused]] SpText Pass) {
#if LLVM_VERSION_MAJOR >= 22
  struct Gate final : OptPassGate {
    StringRef Allowed;
    explicit Gate(StringRef Allowed) : Allowed(Allowed) {}
    bool isEnabled() const override { return true; }
    bool shouldRunPass(StringRef Name, StringRef) const override {
      return Name == Allowed;
    }
  };
  // The context does not own its gate, so that is never freed.
  if (!unwrap(Context)->getOptPassGate().isEnabled()) {
    unwrap(Context)->setOptPassGate(*new Gate(unwrap(Pass)));
    return true;
  }
#endif
  return false;
}
