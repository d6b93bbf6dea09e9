// Keeps a variable visible when what held it is split or laid out anew.

#include "wrap.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace {

// Where `Piece` of a variable is, given where the whole was. Null if the piece
// lies outside the variable or the old location is more than a fragment.
DIExpression *locate(const DIVariable *Variable, DIExpression *Whole,
                     const SpPiece &Piece) {
  auto Fragment = Whole->getFragmentInfo();
  std::optional<uint64_t> Size =
      Fragment ? Fragment->SizeInBits : Variable->getSizeInBits();
  if (Whole->isComplex() || !Size || Piece.start >= *Size)
    return nullptr;
  uint64_t Bits = std::min(Piece.bits, *Size - Piece.start);
  std::optional<DIExpression *> Part = Whole;
  if (Bits != *Size)
    Part = DIExpression::createFragmentExpression(Whole, Piece.start, Bits);
  return Part ? DIExpression::prepend(*Part, DIExpression::ApplyOffset,
                                      Piece.offset)
              : nullptr;
}

void describeGlobal(GlobalVariable &Whole, ArrayRef<SpPiece> Pieces) {
  SmallVector<DIGlobalVariableExpression *, 1> Sources;
  Whole.getDebugInfo(Sources);
  for (const SpPiece &Piece : Pieces)
    unwrap<GlobalVariable>(Piece.value)->eraseMetadata(LLVMContext::MD_dbg);
  for (DIGlobalVariableExpression *Source : Sources)
    for (const SpPiece &Piece : Pieces)
      if (DIExpression *Location =
              locate(Source->getVariable(), Source->getExpression(), Piece))
        unwrap<GlobalVariable>(Piece.value)
            ->addDebugInfo(DIGlobalVariableExpression::get(
                Whole.getContext(), Source->getVariable(), Location));
}

#if LLVM_VERSION_MAJOR < 22
void forgetAddress(DbgVariableIntrinsic &User) {
  if (auto *Assignment = dyn_cast<DbgAssignIntrinsic>(&User))
    Assignment->setKillAddress();
}

DbgVariableIntrinsic *cloneBefore(DbgVariableIntrinsic &User) {
  Instruction *Copy = User.clone();
  Copy->insertInto(User.getParent(), User.getIterator());
  return cast<DbgVariableIntrinsic>(Copy);
}
#endif

#if LLVM_VERSION_MAJOR >= 19
void forgetAddress(DbgVariableRecord &User) {
  if (User.isDbgAssign())
    User.setKillAddress();
}

DbgVariableRecord *cloneBefore(DbgVariableRecord &User) {
  DbgVariableRecord *Copy = User.clone();
  Copy->insertBefore(&User);
  return Copy;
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
    for (const SpPiece &Piece : Pieces)
      if (DIExpression *Location =
              locate(User.getVariable(), User.getExpression(), Piece)) {
        auto *Part = cloneBefore(User);
        Part->replaceVariableLocationOp(0u, unwrap(Piece.value));
        Part->setExpression(Location);
        Described = true;
      }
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
