// Keeps a variable visible when what held it is split or laid out anew.

#include "wrap.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace {

// Calls `Use` with the value and the location of each piece that lies inside
// the variable, given where the whole was. There are none if that location is
// more than a fragment.
void locate(const DIVariable *Variable, DIExpression *Whole,
            ArrayRef<SpPiece> Pieces,
            function_ref<void(Value *, DIExpression *)> Use) {
  auto Fragment = Whole->getFragmentInfo();
  std::optional<uint64_t> Size =
      Fragment ? Fragment->SizeInBits : Variable->getSizeInBits();
  if (Whole->isComplex() || !Size)
    return;
  for (const SpPiece &Piece : Pieces) {
    if (Piece.start >= *Size)
      continue;
    uint64_t Bits = std::min(Piece.bits, *Size - Piece.start);
    std::optional<DIExpression *> Part = Whole;
    if (Bits != *Size)
      Part = DIExpression::createFragmentExpression(Whole, Piece.start, Bits);
    if (Part && Piece.offset)
      Part =
          DIExpression::prepend(*Part, DIExpression::ApplyOffset, Piece.offset);
    if (Part)
      Use(unwrap(Piece.value), *Part);
  }
}

void describeGlobal(GlobalVariable &Whole, ArrayRef<SpPiece> Pieces) {
  SmallVector<DIGlobalVariableExpression *, 1> Sources;
  Whole.getDebugInfo(Sources);
  for (const SpPiece &Piece : Pieces)
    unwrap<GlobalVariable>(Piece.value)->eraseMetadata(LLVMContext::MD_dbg);
  for (DIGlobalVariableExpression *Source : Sources)
    locate(Source->getVariable(), Source->getExpression(), Pieces,
           [&](Value *Part, DIExpression *Location) {
             cast<GlobalVariable>(Part)->addDebugInfo(
                 DIGlobalVariableExpression::get(
                     Whole.getContext(), Source->getVariable(), Location));
           });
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

// `User` is a debug intrinsic or a debug record, which have the same methods.
template <typename DebugUser>
void describeLocal(DebugUser &User, Value *Whole, ArrayRef<SpPiece> Pieces) {
  forgetAddress(User);
  if (!is_contained(User.location_ops(), Whole))
    return;
  bool Described = false;
  if (!User.hasArgList() &&
      User.isAddressOfVariable() == isa<AllocaInst>(Whole))
    locate(User.getVariable(), User.getExpression(), Pieces,
           [&](Value *Part, DIExpression *Location) {
             copyBefore(User, Part, Location);
             Described = true;
           });
  if (Described)
    User.eraseFromParent();
  else
    User.setKillLocation();
}

} // namespace

bool sp_has_debug_users(LLVMValueRef Subject) {
  if (auto *Global = dyn_cast<GlobalVariable>(unwrap(Subject)))
    return Global->hasMetadata(LLVMContext::MD_dbg);
  return unwrap(Subject)->isUsedByMetadata();
}

void sp_describe_pieces(LLVMValueRef Subject, const SpPiece *First,
                        size_t Count) {
  Value *Whole = unwrap(Subject);
  ArrayRef<SpPiece> Pieces(First, Count);
  if (auto *Global = dyn_cast<GlobalVariable>(Whole))
    return describeGlobal(*Global, Pieces);
  auto Describe = [&](auto &Users) {
    for (auto *User : Users)
      describeLocal(*User, Whole, Pieces);
  };
#if LLVM_VERSION_MAJOR >= 22
  SmallVector<DbgVariableRecord *> Records;
  findDbgUsers(Whole, Records);
  Describe(Records);
#elif LLVM_VERSION_MAJOR >= 19
  SmallVector<DbgVariableIntrinsic *> Calls;
  SmallVector<DbgVariableRecord *> Records;
  findDbgUsers(Calls, Whole, &Records);
  Describe(Calls);
  Describe(Records);
#else
  SmallVector<DbgVariableIntrinsic *> Calls;
  findDbgUsers(Calls, Whole);
  Describe(Calls);
#endif
}
