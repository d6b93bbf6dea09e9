// What it takes to run passes where the host lends no pass manager.

#ifndef SHADER_PASSES_ANALYSES_H
#define SHADER_PASSES_ANALYSES_H

#include <llvm/Passes/PassBuilder.h>

namespace llvm {

struct Analyses {
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;

  explicit Analyses(TargetMachine *Machine = nullptr,
                    PassInstrumentationCallbacks *Instrumentation = nullptr)
      : Builder(Machine, PipelineTuningOptions(), std::nullopt,
                Instrumentation) {
    Builder.registerLoopAnalyses(Loops);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerCGSCCAnalyses(Cycles);
    Builder.registerModuleAnalyses(Modules);
    Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  }
};

} // namespace llvm

#endif
