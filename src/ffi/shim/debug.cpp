// Reads and writes descriptions of source variables, in each of their forms.

#include "wrap.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace {

enum Form { OnGlobal, InCall, InRecord };

template <typename Source>
SpDescription describe(Source &From, Form Kind, bool IsDirect, bool IsAddress) {
  DIExpression *Location = From.getExpression();
  auto Fragment = Location->getFragmentInfo();
  uint64_t Bits = Fragment ? Fragment->SizeInBits
                           : From.getVariable()->getSizeInBits().value_or(0);
  return {
      &From,    Kind, wrap(Location), Bits, IsDirect && !Location->isComplex(),
      IsAddress};
}

// `User` is a debug intrinsic or a debug record, which have the same methods.
template <typename User>
std::optional<SpDescription> describeLocal(User &From, Form Kind,
                                           Value *Whole) {
  if (!is_contained(From.location_ops(), Whole))
    return std::nullopt;
  return describe(From, Kind, !From.hasArgList(), From.isAddressOfVariable());
}

#if LLVM_VERSION_MAJOR < 22
void forgetAddress(DbgVariableIntrinsic &User) {
  if (auto *Assignment = dyn_cast<DbgAssignIntrinsic>(&User))
    Assignment->setKillAddress();
}

void copyBefore(DbgVariableIntrinsic &User, Value *Part,
                DIExpression *Location) {
  auto *Copy = cast<DbgVariableIntrinsic>(User.clone());
  Copy->insertInto(User.getParent(), User.getIterator());
  Copy->replaceVariableLocationOp(0u, Part);
  Copy->setExpression(Location);
}
#endif

#if LLVM_VERSION_MAJOR >= 19
void forgetAddress(DbgVariableRecord &User) {
  if (User.isDbgAssign())
    User.setKillAddress();
}

void copyBefore(DbgVariableRecord &User, Value *Part, DIExpression *Location) {
  // Changing a clone would register each reference with LLVM twice.
  Metadata *Held = ValueAsMetadata::get(Part);
  auto *Copy = User.isDbgAssign()
                   ? new DbgVariableRecord(
                         Held, User.getVariable(), Location, User.getAssignID(),
                         User.getRawAddress(), User.getAddressExpression(),
                         User.getDebugLoc())
                   : new DbgVariableRecord(Held, User.getVariable(), Location,
                                           User.getDebugLoc(), User.getType());
  Copy->insertBefore(&User);
}
#endif

// Says whether there are copies now. If not, the variable has no location.
template <typename User> bool copyFor(User &From, ArrayRef<SpFragment> Pieces) {
  for (const SpFragment &Piece : Pieces)
    copyBefore(From, unwrap(Piece.value), unwrap<DIExpression>(Piece.location));
  if (Pieces.empty())
    From.setKillLocation();
  return !Pieces.empty();
}

} // namespace

LLVMMetadataRef sp_narrow_location(LLVMMetadataRef Location, uint64_t Start,
                                   uint64_t Bits) {
  return wrap(DIExpression::createFragmentExpression(
                  unwrap<DIExpression>(Location), Start, Bits)
                  .value_or(nullptr));
}

LLVMMetadataRef sp_move_location(LLVMMetadataRef Location, uint64_t Offset) {
  return wrap(DIExpression::prepend(unwrap<DIExpression>(Location),
                                    DIExpression::ApplyOffset, Offset));
}

bool sp_has_debug_users(LLVMValueRef Subject) {
  if (auto *Global = dyn_cast<GlobalVariable>(unwrap(Subject)))
    return Global->hasMetadata(LLVMContext::MD_dbg);
  return unwrap(Subject)->isUsedByMetadata();
}

void sp_list_descriptions(LLVMValueRef Subject,
                          void (*Push)(void *, SpDescription), void *List) {
  Value *Whole = unwrap(Subject);
  if (auto *Global = dyn_cast<GlobalVariable>(Whole)) {
    SmallVector<DIGlobalVariableExpression *, 1> Sources;
    Global->getDebugInfo(Sources);
    for (DIGlobalVariableExpression *Source : Sources)
      Push(List, describe(*Source, OnGlobal, true, true));
    return;
  }
  auto PushAll = [&](auto &Users, Form Kind) {
    for (auto *User : Users) {
      forgetAddress(*User);
      if (auto Description = describeLocal(*User, Kind, Whole))
        Push(List, *Description);
    }
  };
#if LLVM_VERSION_MAJOR >= 22
  SmallVector<DbgVariableRecord *> Records;
  findDbgUsers(Whole, Records);
  PushAll(Records, InRecord);
#elif LLVM_VERSION_MAJOR >= 19
  SmallVector<DbgVariableIntrinsic *> Calls;
  SmallVector<DbgVariableRecord *> Records;
  findDbgUsers(Calls, Whole, &Records);
  PushAll(Calls, InCall);
  PushAll(Records, InRecord);
#else
  SmallVector<DbgVariableIntrinsic *> Calls;
  findDbgUsers(Calls, Whole);
  PushAll(Calls, InCall);
#endif
}

void sp_forget_descriptions(LLVMValueRef Global) {
  unwrap<GlobalVariable>(Global)->eraseMetadata(LLVMContext::MD_dbg);
}

LLVMValueRef sp_describe(SpDescription Old, const SpFragment *First,
                         size_t Count) {
  ArrayRef<SpFragment> Pieces(First, Count);
  if (Old.form == OnGlobal) {
    auto *Source = static_cast<DIGlobalVariableExpression *>(Old.source);
    for (const SpFragment &Piece : Pieces)
      unwrap<GlobalVariable>(Piece.value)
          ->addDebugInfo(DIGlobalVariableExpression::get(
              Source->getContext(), Source->getVariable(),
              unwrap<DIExpression>(Piece.location)));
  }
#if LLVM_VERSION_MAJOR < 22
  if (auto *Call = static_cast<DbgVariableIntrinsic *>(Old.source);
      Old.form == InCall && copyFor(*Call, Pieces))
    return wrap(Call);
#endif
#if LLVM_VERSION_MAJOR >= 19
  if (auto *Record = static_cast<DbgVariableRecord *>(Old.source);
      Old.form == InRecord && copyFor(*Record, Pieces))
    Record->eraseFromParent();
#endif
  return nullptr;
}
