// Puts Rust's passes into LLVM's pass managers.

#include "analyses.h"
#include "wrap.h"

#include <llvm-c/Core.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/CommandLine.h>

#include <optional>

using namespace llvm;

DEFINE_SIMPLE_CONVERSION_FUNCTIONS(PassBuilder, SpPassBuilder *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(ModulePassManager, SpModulePasses *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(FunctionPassManager, SpFunctionPasses *)

namespace {

// Registered when the library loads, since clang parses -mllvm before it asks
// for the entry point. Another major lays the class out differently.
struct PipelineOption {
  std::optional<cl::opt<std::string>> Option;

  PipelineOption() {
    unsigned Major = 0;
    LLVMGetVersion(&Major, nullptr, nullptr);
    if (Major == LLVM_VERSION_MAJOR)
      Option.emplace(
          "shader-passes", cl::value_desc("pipeline"),
          cl::desc("Passes to run at the end of the optimizer, or 'none'"));
  }
} Pipeline;

// A manager's list of passes is protected.
template <typename Unit> struct Manager : PassManager<Unit> {
  static auto &passesOf(PassManager<Unit> &Passes) {
    return Passes.*&Manager::Passes;
  }
};

// addPass names a pass after its C++ type, which all of ours share. So this
// implements the manager's own interface, where the name is virtual.
template <typename Unit>
class RustPass final : public detail::PassConcept<Unit, AnalysisManager<Unit>> {
  SpPass Pass;
  std::string Text;

public:
  explicit RustPass(SpPass Pass) : Pass(Pass), Text(unwrap(Pass.text)) {}
  ~RustPass() override { Pass.drop(Pass.state); }

  static void addTo(PassManager<Unit> &Passes, SpPass Pass) {
    Manager<Unit>::passesOf(Passes).push_back(std::make_unique<RustPass>(Pass));
  }

  PreservedAnalyses run(Unit &IR, AnalysisManager<Unit> &Analyses) override {
    bool Changed =
        Pass.run(Pass.state, &IR, reinterpret_cast<SpAnalyses *>(&Analyses));
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  void printPipeline(raw_ostream &Out,
                     function_ref<StringRef(StringRef)>) override {
    Out << Text;
  }

  StringRef name() const override { return unwrap(Pass.name); }
  bool isRequired() const override { return true; }
};

template <typename Manager, typename Parse> auto parserFor(Parse Callback) {
  return [Callback](StringRef Text, Manager &Passes,
                    ArrayRef<PassBuilder::PipelineElement> Inner) {
    return Inner.empty() && Callback(wrap(Text), wrap(&Passes));
  };
}

} // namespace

void sp_register_callbacks(SpPassBuilder *Builder, SpCallbacks Callbacks) {
  PassBuilder &Host = *unwrap(Builder);
  Host.registerPipelineParsingCallback(
      parserFor<ModulePassManager>(Callbacks.parse_module_pass));
  Host.registerPipelineParsingCallback(
      parserFor<FunctionPassManager>(Callbacks.parse_function_pass));
  if (!Callbacks.end_optimizer)
    return;
  Host.registerPipelineStartEPCallback([=](ModulePassManager &Passes, auto...) {
    Callbacks.start_optimizer(wrap(&Passes));
  });
  auto AtEnd = [=](ModulePassManager &Passes, auto...) {
    Callbacks.end_optimizer(Builder, wrap(&Passes));
  };
  Host.registerOptimizerLastEPCallback(AtEnd);
  Host.registerFullLinkTimeOptimizationLastEPCallback(AtEnd);
}

void sp_register_name(SpPassBuilder *Builder, SpText Name) {
  if (auto *Instrumentation =
          unwrap(Builder)->getPassInstrumentationCallbacks())
    Instrumentation->addClassToPassName(unwrap(Name), unwrap(Name));
}

void sp_add_module_pass(SpModulePasses *Passes, SpPass Pass) {
  RustPass<Module>::addTo(*unwrap(Passes), Pass);
}

void sp_add_function_pass(SpFunctionPasses *Passes, SpPass Pass) {
  RustPass<Function>::addTo(*unwrap(Passes), Pass);
}

char *sp_add_pipeline(SpPassBuilder *Builder, SpModulePasses *Passes,
                      SpText Text) {
  std::string Nested = ("module(" + unwrap(Text) + ")").str();
  if (Error Failure =
          unwrap(Builder)->parsePassPipeline(*unwrap(Passes), Nested))
    return LLVMCreateMessage(toString(std::move(Failure)).c_str());
  return nullptr;
}

void sp_run_passes(LLVMModuleRef Unit, SpTargetMachine *Machine,
                   void (*Fill)(void *, SpPassBuilder *, SpModulePasses *),
                   void *State) {
  LLVMContext &Context = unwrap(Unit)->getContext();
  PassInstrumentationCallbacks Instrumentation;
  // StandardInstrumentations as a whole needs a vtable that older majors lack.
  // The library would fail to load there, before it could name both versions.
  OptNoneInstrumentation OptNone(/*DebugLogging=*/false);
  PrintIRInstrumentation Dumps;
  TimePassesHandler Timers;
  OptNone.registerCallbacks(Instrumentation);
  Dumps.registerCallbacks(Instrumentation);
  Timers.registerCallbacks(Instrumentation);
  Analyses All(reinterpret_cast<TargetMachine *>(Machine), &Instrumentation);
  ModulePassManager Passes;
  Fill(State, wrap(&All.Builder), wrap(&Passes));

  // An error may leave IR that LLVM's own passes would crash on. A manager
  // cannot be stopped, so each pass gets its own, and nested ones are skipped.
  auto MayGoOn = [&](auto...) { return !sp_has_errors(wrap(&Context)); };
  Instrumentation.registerShouldRunOptionalPassCallback(MayGoOn);
  for (auto &Pass : Manager<Module>::passesOf(Passes)) {
    if (!MayGoOn())
      return;
    ModulePassManager One;
    Manager<Module>::passesOf(One).push_back(std::move(Pass));
    runInHost(One, *unwrap(Unit), All.Modules);
  }
}

SpModulePasses *sp_passes_new() { return wrap(new ModulePassManager); }

bool sp_passes_run(SpModulePasses *Passes, LLVMModuleRef Unit,
                   SpAnalyses *Analyses) {
  auto &Manager = *reinterpret_cast<ModuleAnalysisManager *>(Analyses);
  return runInHost(*unwrap(Passes), *unwrap(Unit), Manager);
}

void sp_passes_free(SpModulePasses *Passes) { delete unwrap(Passes); }

SpText sp_pipeline_option() {
  return wrap(StringRef(Pipeline.Option->getValue()));
}

int sp_enum_option(SpText Name) {
  // The option's own enum is private to its pass, and is laid out as this one.
  enum class Any {};
  cl::Option *Option = cl::getRegisteredOptions().lookup(unwrap(Name));
  return Option ? int(static_cast<cl::opt<Any> *>(Option)->getValue()) : 0;
}
