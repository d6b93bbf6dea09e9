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
  if (unwrap(Model)->hasName() && !Part->hasName() &&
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

void sp_copy_attributes(LLVMValueRef To, LLVMValueRef From) {
  unwrap<Function>(To)->copyAttributesFrom(unwrap<Function>(From));
}

LLVMValueRef sp_point_after_parameters(LLVMValueRef Owner) {
  BasicBlock &Entry = unwrap<Function>(Owner)->getEntryBlock();
  return wrap(&*Entry.getFirstNonPHIOrDbgOrAlloca());
}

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

LLVMValueRef sp_split_block(LLVMBuilderRef Builder) {
  Instruction *Inst = &*unwrap(Builder)->GetInsertPoint();
  BasicBlock *Head = Inst->getParent();
  // A static alloca is one only while it stays in the entry block.
  if (Head->isEntryBlock())
    for (Instruction &Later :
         make_early_inc_range(make_range(Inst->getIterator(), Head->end())))
      if (auto *Slot = dyn_cast<AllocaInst>(&Later))
        if (Slot->isStaticAlloca())
          Slot->moveBefore(*Head, Head->begin());
  Head->splitBasicBlock(Inst->getIterator());
  Head->getTerminator()->eraseFromParent();
  return wrap(Inst);
}

bool sp_remove_unreachable_blocks(LLVMValueRef Owner) {
  return EliminateUnreachableBlocks(*unwrap<Function>(Owner), nullptr,
                                    /*KeepOneInputPHIs=*/true);
}

void sp_remove_dead_constant_users(LLVMValueRef Subject) {
  unwrap<Constant>(Subject)->removeDeadConstantUsers();
}

void sp_detach(LLVMValueRef Subject) {
  auto *Inst = unwrap<Instruction>(Subject);
  if (Inst->isUsedByMetadata())
    salvageDebugInfo(*Inst);
  if (!Inst->use_empty() || Inst->isUsedByMetadata())
    Inst->replaceAllUsesWith(PoisonValue::get(Inst->getType()));
  Inst->dropAllReferences();
  Inst->removeFromParent();
}

void sp_widen_switch(LLVMValueRef Subject, LLVMValueRef Condition) {
  auto *Switch = unwrap<SwitchInst>(Subject);
  Switch->setCondition(unwrap(Condition));
  unsigned Bits = unwrap(Condition)->getType()->getIntegerBitWidth();
  for (auto Case : Switch->cases())
    Case.setValue(ConstantInt::get(Switch->getContext(),
                                   Case.getCaseValue()->getValue().zext(Bits)));
}

void sp_erase_global(LLVMValueRef Subject) {
  auto *Global = unwrap<GlobalValue>(Subject);
  Global->removeDeadConstantUsers();
  Global->replaceAllUsesWith(PoisonValue::get(Global->getType()));
  Global->eraseFromParent();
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

void sp_erase_group(const LLVMValueRef *Group, size_t Count) {
  // Backwards, a user goes before what it uses, except around a loop.
  for (Value *Member : reverse(unwrapAll(Group, Count))) {
    if (!Member->use_empty() || Member->isUsedByMetadata())
      Member->replaceAllUsesWith(PoisonValue::get(Member->getType()));
    cast<Instruction>(Member)->eraseFromParent();
  }
}
