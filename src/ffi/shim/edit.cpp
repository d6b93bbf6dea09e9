// Changes to existing values and blocks.

#include "wrap.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

void sp_name_after(LLVMValueRef Subject, LLVMValueRef Model, SpText Infix,
                   size_t Number) {
  Value *Part = unwrap(Subject);
  if (unwrap(Model)->hasName() && (!Part->hasName() || Subject == Model) &&
      isa<Instruction, Argument, GlobalValue>(Part))
    Part->setName(unwrap(Model)->getName() + unwrap(Infix) + Twine(Number));
}

void sp_take_name(LLVMValueRef Subject, LLVMValueRef From) {
  unwrap(Subject)->takeName(unwrap(From));
}

void sp_copy_attachments(LLVMValueRef To, LLVMValueRef From,
                         const unsigned *Kinds, size_t Count) {
  if (auto *Copy = dyn_cast<Instruction>(unwrap(To)))
    for (auto [Kind, Node] :
         attachmentsAmong(*unwrap<Instruction>(From), {Kinds, Count}))
      Copy->setMetadata(Kind, Node);
}

void sp_copy_all_attachments(LLVMValueRef To, LLVMValueRef From) {
  unwrap<Instruction>(To)->copyMetadata(*unwrap<Instruction>(From));
}

void sp_copy_load_ordering(LLVMValueRef To, LLVMValueRef From) {
  auto *Load = unwrap<LoadInst>(To), *Model = unwrap<LoadInst>(From);
  Load->setVolatile(Model->isVolatile());
  Load->setAtomic(Model->getOrdering(), Model->getSyncScopeID());
}

void sp_intersect_flags(LLVMValueRef Subject, LLVMValueRef Other) {
  auto *Inst = unwrap<Instruction>(Subject);
  Inst->andIRFlags(unwrap(Other));
  combineMetadataForCSE(Inst, unwrap<Instruction>(Other), /*DoesKMove=*/false);
}

void sp_mark_gep_unsigned([[maybe_unused]] LLVMValueRef Subject) {
#if LLVM_VERSION_MAJOR >= 19
  unwrap<GetElementPtrInst>(Subject)->setNoWrapFlags(
      GEPNoWrapFlags::inBounds() | GEPNoWrapFlags::noUnsignedWrap());
#endif
}

void sp_copy_attributes(LLVMValueRef To, LLVMValueRef From) {
  unwrap<Function>(To)->copyAttributesFrom(unwrap<Function>(From));
}

LLVMValueRef sp_point_after_parameters(LLVMValueRef Owner) {
  BasicBlock &Entry = unwrap<Function>(Owner)->getEntryBlock();
  return wrap(&*Entry.getFirstNonPHIOrDbgOrAlloca());
}

// LLVM's own SplitEdge crashes on a phi whose edges are still to be filled.
LLVMValueRef sp_split_edge(LLVMValueRef Subject, unsigned Successor) {
  auto *Terminator = unwrap<Instruction>(Subject);
  BasicBlock *From = Terminator->getParent();
  BasicBlock *To = Terminator->getSuccessor(Successor);
  auto *Edge = BasicBlock::Create(To->getContext(), "", To->getParent(), To);
  auto *Branch = BranchInst::Create(To, Edge);
  Branch->setDebugLoc(Terminator->getDebugLoc());
  Terminator->setSuccessor(Successor, Edge);
  for (PHINode &Phi : To->phis())
    if (int Index = Phi.getBasicBlockIndex(From); Index >= 0)
      Phi.setIncomingBlock(Index, Edge);
  return wrap(Branch);
}

// LLVM's own splits visit each phi edge of the successors, or each edge of the
// predecessors. That is quadratic over the cases of a large switch.
LLVMBasicBlockRef sp_split_off_head(LLVMValueRef Subject) {
  auto *Inst = unwrap<Instruction>(Subject);
  BasicBlock *Tail = Inst->getParent();
  auto *Head =
      BasicBlock::Create(Tail->getContext(), "", Tail->getParent(), Tail);
  Head->takeName(Tail);
  if (BlockAddress *Address = BlockAddress::lookup(Tail)) {
    Address->handleOperandChange(Tail, Head);
  }
  for (Use &Edge : make_early_inc_range(Tail->uses()))
    if (isa<Instruction>(Edge.getUser()))
      Edge.set(Head);
  BasicBlock::iterator End = Inst->getIterator();
  // The debug records before `Inst` stay with it.
  End.setTailBit(true);
  Head->splice(Head->end(), Tail, Tail->begin(), End);
  return wrap(Head);
}

void sp_move_before(LLVMValueRef Subject, LLVMValueRef Place) {
  auto *Next = unwrap<Instruction>(Place);
  unwrap<Instruction>(Subject)->moveBefore(*Next->getParent(),
                                           Next->getIterator());
}

bool sp_remove_unreachable_blocks(LLVMValueRef Owner) {
  return EliminateUnreachableBlocks(*unwrap<Function>(Owner), nullptr,
                                    /*KeepOneInputPHIs=*/true);
}

static void detach(Instruction *Inst) {
  if (!Inst->use_empty() || Inst->isUsedByMetadata())
    Inst->replaceAllUsesWith(PoisonValue::get(Inst->getType()));
  Inst->dropAllReferences();
  Inst->removeFromParent();
}

void sp_detach(LLVMValueRef Subject) {
  auto *Inst = unwrap<Instruction>(Subject);
  if (Inst->isUsedByMetadata())
    salvageDebugInfo(*Inst);
  detach(Inst);
}

size_t sp_detach_group(LLVMValueRef *Group, size_t Count) {
  // Backwards, a user goes before what it uses, except around a loop.
  for (size_t At = Count; At-- > 0;) {
    auto *Inst = unwrap<Instruction>(Group[At]);
    if (Inst->getParent())
      detach(Inst);
    else
      Group[At] = Group[--Count];
  }
  return Count;
}

void sp_free_instructions(const LLVMValueRef *Detached, size_t Count) {
  for (Value *Inst : reverse(unwrapAll(Detached, Count))) {
    // Safe code may have given an erased instruction a new use.
    if (!Inst->use_empty())
      Inst->replaceAllUsesWith(PoisonValue::get(Inst->getType()));
    Inst->deleteValue();
  }
}

void sp_retype_switch(LLVMValueRef Subject, LLVMValueRef Condition,
                      const LLVMValueRef *Cases) {
  auto *Switch = unwrap<SwitchInst>(Subject);
  Switch->setCondition(unwrap(Condition));
  for (auto Case : Switch->cases())
    Case.setValue(unwrap<ConstantInt>(Cases[Case.getCaseIndex()]));
}

void sp_replace_global(LLVMValueRef Subject, LLVMValueRef Successor) {
  auto *Global = unwrap<GlobalValue>(Subject);
  Global->removeDeadConstantUsers();
  if (Successor || !Global->use_empty())
    Global->replaceAllUsesWith(Successor ? unwrap(Successor)
                                         : PoisonValue::get(Global->getType()));
}

void sp_free_global(LLVMValueRef Subject) {
  unwrap<GlobalValue>(Subject)->eraseFromParent();
}

void sp_mark_pure(LLVMValueRef Subject) {
  auto *Callee = unwrap<Function>(Subject);
  Callee->setDoesNotAccessMemory();
  Callee->setDoesNotThrow();
  Callee->setWillReturn();
}

LLVMValueRef sp_add_variable(LLVMModuleRef Owner, LLVMTypeRef Ty) {
  return wrap(new GlobalVariable(*unwrap(Owner), unwrap(Ty), false,
                                 GlobalValue::ExternalLinkage, nullptr));
}
