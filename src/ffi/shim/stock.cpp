// Runs LLVM's own passes.

#include "wrap.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace {

// With no instrumentation, no pass is skipped and none shows in dumps.
struct Analyses {
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;

  Analyses() {
    Builder.registerLoopAnalyses(Loops);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerCGSCCAnalyses(Cycles);
    Builder.registerModuleAnalyses(Modules);
    Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  }
};

} // namespace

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
