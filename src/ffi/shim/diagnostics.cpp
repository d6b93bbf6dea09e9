// Errors and remarks, through the host's diagnostic handler.

#include "wrap.h"

#include <llvm-c/Core.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instruction.h>
#include <llvm/Support/Signals.h>

#include <utility>

using namespace llvm;

namespace {

// Where this thread's errors go during sp_collect_errors.
thread_local std::string *Collected = nullptr;

// LLVM's located diagnostics all need a function.
class GlobalError final : public DiagnosticInfo {
  const Value &Global;
  StringRef Message;

  static int kind() {
    static const int Kind = getNextAvailablePluginDiagnosticKind();
    return Kind;
  }

public:
  GlobalError(const Value &Global, StringRef Message)
      : DiagnosticInfo(kind(), DS_Error), Global(Global), Message(Message) {}

  void print(DiagnosticPrinter &Out) const override {
    SmallVector<DIGlobalVariableExpression *, 1> Sources;
    if (auto *Variable = dyn_cast<GlobalVariable>(&Global))
      Variable->getDebugInfo(Sources);
    if (!Sources.empty()) {
      DIGlobalVariable *Source = Sources.front()->getVariable();
      Out << Source->getFilename() << ":" << Source->getLine() << ": ";
    }
    Out << "in global " << Global.getName() << ": " << Message << "\n";
  }
};

// LLVMContext::diagnose would end the process at the first error that nobody
// handles, and leave the output file behind.
bool report(LLVMContext &Context, const DiagnosticInfo &Error) {
  if (Collected) {
    raw_string_ostream Text(*Collected);
    DiagnosticPrinterRawOStream Out(Text);
    Error.print(Out);
    return true;
  }
  auto *Handler = const_cast<DiagnosticHandler *>(Context.getDiagHandlerPtr());
  Handler->HasErrors = true;
  if (Handler->handleDiagnostics(Error))
    return true;
  DiagnosticPrinterRawOStream Out(errs());
  Out << "error: ";
  Error.print(Out);
  return false;
}

} // namespace

bool sp_remarks_enabled(LLVMContextRef Context, const char *Pass) {
  return unwrap(Context)->getLLVMRemarkStreamer() ||
         unwrap(Context)->getDiagHandlerPtr()->isMissedOptRemarkEnabled(Pass);
}

void sp_remark_missed(const char *Pass, SpText Name, LLVMValueRef Site,
                      SpText Message) {
  OptimizationRemarkMissed Remark(Pass, unwrap(Name),
                                  unwrap<Instruction>(Site));
  Remark << unwrap(Message);
  unwrap(Site)->getContext().diagnose(Remark);
}

bool sp_error(LLVMValueRef Site, SpText Message) {
  Value *Culprit = unwrap(Site);
  LLVMContext &Context = Culprit->getContext();
  auto *Inst = dyn_cast<Instruction>(Culprit);
  Function *Owner = Inst ? Inst->getFunction() : dyn_cast<Function>(Culprit);
  if (!Owner)
    return report(Context, GlobalError(*Culprit, unwrap(Message)));
  DiagnosticLocation Where = Inst && Inst->getDebugLoc()
                                 ? DiagnosticLocation(Inst->getDebugLoc())
                                 : DiagnosticLocation(Owner->getSubprogram());
  return report(Context,
                DiagnosticInfoUnsupported(*Owner, unwrap(Message), Where));
}

bool sp_has_errors(LLVMContextRef Context) {
  return Collected ? !Collected->empty()
                   : unwrap(Context)->getDiagHandlerPtr()->HasErrors;
}

void sp_exit_with_failure() {
  sys::RunInterruptHandlers();
  outs().flush();
  // Other threads of a linker may still be running, so no destructor may.
  std::_Exit(1);
}

void sp_fail(SpText Message) {
  if (Collected) {
    *Collected += unwrap(Message).str() + "\n";
    return;
  }
  // Through report_fatal_error, clang would print a stack dump as for a crash.
  errs() << "error: " << unwrap(Message) << "\n";
  sp_exit_with_failure();
}

char *sp_collect_errors(void (*Body)(void *), void *State) {
  std::string Errors;
  std::string *Outer = std::exchange(Collected, &Errors);
  Body(State);
  Collected = Outer;
  return Errors.empty()
             ? nullptr
             : LLVMCreateMessage(StringRef(Errors).rtrim().str().c_str());
}
