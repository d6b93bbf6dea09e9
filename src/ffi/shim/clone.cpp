// Copies of storage, functions and calls, with another type.

#include "wrap.h"

#include <llvm/IR/GlobalAlias.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace {

AttributeList remap(AttributeList Old, FunctionType *OldType,
                    SpSignature Signature) {
  auto *NewType = unwrap<FunctionType>(Signature.type);
  LLVMContext &Context = NewType->getContext();
  SmallVector<AttributeSet> Parameters;
  for (int Source : ArrayRef(Signature.sources, Signature.count))
    Parameters.push_back(Source < 0 ? AttributeSet()
                                    : Old.getParamAttrs(Source));
  bool SameResult = OldType->getReturnType() == NewType->getReturnType();
  // allocsize refers to parameters by number.
  return AttributeList::get(
      Context, Old.getFnAttrs().removeAttribute(Context, Attribute::AllocSize),
      SameResult ? Old.getRetAttrs() : AttributeSet(), Parameters);
}

} // namespace

LLVMValueRef sp_clone_storage(LLVMValueRef Storage, LLVMTypeRef NewType) {
  Type *Ty = unwrap(NewType);
  if (auto *Old = dyn_cast<AllocaInst>(unwrap(Storage))) {
    auto *New = cast<AllocaInst>(Old->clone());
    New->setAllocatedType(Ty);
    return wrap(IRBuilder<>(Old).Insert(New));
  }
  if (auto *Old = dyn_cast<GlobalAlias>(unwrap(Storage))) {
    auto *New =
        GlobalAlias::create(Ty, Old->getAddressSpace(), Old->getLinkage(), "",
                            Old->getAliasee(), Old->getParent());
    New->copyAttributesFrom(Old);
    return wrap(New);
  }
  auto *Old = unwrap<GlobalVariable>(Storage);
  auto *New = new GlobalVariable(
      *Old->getParent(), Ty, Old->isConstant(), Old->getLinkage(), nullptr, "",
      Old, Old->getThreadLocalMode(), Old->getAddressSpace());
  New->copyAttributesFrom(Old);
  New->setComdat(Old->getComdat());
  New->copyMetadata(Old, 0);
  return wrap(New);
}

LLVMValueRef sp_clone_function(LLVMValueRef Original, SpSignature Signature) {
  auto *Old = unwrap<Function>(Original);
  Function *New = Function::Create(unwrap<FunctionType>(Signature.type),
                                   Old->getLinkage(), Old->getAddressSpace());
  Old->getParent()->getFunctionList().insert(Old->getIterator(), New);
  New->copyAttributesFrom(Old);
  New->setAttributes(
      remap(Old->getAttributes(), Old->getFunctionType(), Signature));
  New->setComdat(Old->getComdat());
  New->copyMetadata(Old, 0);
  Old->clearMetadata();
#if LLVM_VERSION_MAJOR < 21
  New->IsNewDbgInfoFormat = Old->IsNewDbgInfoFormat;
#endif
  New->splice(New->begin(), Old);
  return wrap(New);
}

LLVMValueRef sp_clone_call(LLVMValueRef Original, LLVMValueRef Callee,
                           SpSignature Signature,
                           const LLVMValueRef *Arguments) {
  auto *Old = unwrap<CallBase>(Original);
  auto *Target = unwrap<Function>(Callee);
  ArrayRef<Value *> Values = unwrapAll(Arguments, Signature.count);
  SmallVector<OperandBundleDef, 1> Bundles;
  Old->getOperandBundlesAsDefs(Bundles);
  IRBuilder<> Builder(Old);
  CallBase *New;
  if (auto *Invoke = dyn_cast<InvokeInst>(Old)) {
    New = Builder.CreateInvoke(Target, Invoke->getNormalDest(),
                               Invoke->getUnwindDest(), Values, Bundles);
  } else {
    CallInst *Call = Builder.CreateCall(Target, Values, Bundles);
    Call->setTailCallKind(cast<CallInst>(Old)->getTailCallKind());
    New = Call;
  }
  New->setCallingConv(Old->getCallingConv());
  New->setAttributes(
      remap(Old->getAttributes(), Old->getFunctionType(), Signature));
  if (New->getType() == Old->getType())
    New->copyIRFlags(Old);
  return wrap(New);
}
