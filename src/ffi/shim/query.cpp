// Questions about IR that the C API cannot ask, or only slowly.

#include "wrap.h"

#include <llvm-c/Core.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LazyValueInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>

using namespace llvm;

namespace {

// The C API numbers the opcodes in its own way.
constexpr auto COpcodes = [] {
  std::array<uint8_t, Instruction::OtherOpsEnd> Numbers{};
#define HANDLE_INST(Number, Name, Class) Numbers[Number] = LLVM##Name;
#include <llvm/IR/Instruction.def>
  return Numbers;
}();

LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned kindOf(const Type *Ty) {
  switch (Ty->getTypeID()) {
  case Type::FixedVectorTyID:
    return SP_VECTOR;
  case Type::StructTyID:
  case Type::ArrayTyID:
    return SP_AGGREGATE;
  case Type::PointerTyID:
    return SP_POINTER;
  default:
    return 0;
  }
}

// The kinds that take a closer look, which most filters do not pay for.
constexpr unsigned RareKinds =
    SP_UNDEFINED | SP_OTHER_INTEGER | SP_OTHER_FLOAT | SP_ATOMIC_MOVE;

LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned rareKindsOf(const Value *Subject,
                                                  const SpFilter &Filter) {
  unsigned Kinds = isa<UndefValue>(Subject) ? SP_UNDEFINED : 0;
  const Type *Ty = Subject->getType()->getScalarType();
  if (Ty->isIntegerTy()) {
    unsigned Bit = Ty->getIntegerBitWidth() - 1;
    if (Bit >= 64 || !(Filter.integer_widths >> Bit & 1))
      Kinds |= SP_OTHER_INTEGER;
  } else if (Ty->isFloatingPointTy() && !Ty->isFloatTy() && !Ty->isHalfTy() &&
             !Ty->isDoubleTy()) {
    Kinds |= SP_OTHER_FLOAT;
  }
  return Kinds;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned atomicKindOf(const Instruction &Inst) {
  return isa<LoadInst, StoreInst>(Inst) && Inst.isAtomic() ? SP_ATOMIC_MOVE : 0;
}

bool hasRareKind(const Instruction &Inst, const SpFilter &Filter) {
  return (rareKindsOf(&Inst, Filter) | atomicKindOf(Inst)) & Filter.values ||
         any_of(Inst.operands(), [&](const Value *Operand) {
           return rareKindsOf(Operand, Filter) & Filter.values;
         });
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool matches(const Instruction &Inst,
                                          const SpFilter &Filter) {
  unsigned Opcode = COpcodes[Inst.getOpcode()];
  if (Filter.opcodes[Opcode / 64] >> Opcode % 64 & 1)
    return true;
  if (!Filter.values)
    return false;
  if (kindOf(Inst.getType()) & Filter.values)
    return true;
  for (const Value *Operand : Inst.operands())
    if (kindOf(Operand->getType()) & Filter.values ||
        (Filter.values & SP_COMPOUND_CONSTANT &&
         isa<ConstantExpr, ConstantAggregate>(Operand)))
      return true;
  return Filter.values & RareKinds && hasRareKind(Inst, Filter);
}

// A constant vector as one integer, or null if it holds an address.
ConstantInt *asInteger(Constant *Vector, const DataLayout &Layout) {
  auto *Whole = IntegerType::get(Vector->getContext(),
                                 Layout.getTypeSizeInBits(Vector->getType()));
  if (isa<BitCastOperator>(Vector))
    Vector = cast<Constant>(Vector->getOperand(0));
  return dyn_cast_or_null<ConstantInt>(
      ConstantFoldCastOperand(Instruction::BitCast, Vector, Whole, Layout));
}

} // namespace

LLVMValueRef sp_first_matching(LLVMValueRef From, const SpFilter *Filter) {
  auto *First = unwrap<Instruction>(From);
  for (Instruction &Inst :
       make_range(First->getIterator(), First->getParent()->end())) {
    // Instructions mostly lie in memory in the order that they were made.
    __builtin_prefetch(reinterpret_cast<char *>(&Inst) + 1024);
    __builtin_prefetch(reinterpret_cast<char *>(&Inst) + 1088);
    if (matches(Inst, *Filter))
      return wrap(&Inst);
  }
  return nullptr;
}

void sp_survey(LLVMValueRef Subject, SpFilter *Found) {
  auto Note = [&](const Value *Seen) {
    Found->values |= kindOf(Seen->getType()) | rareKindsOf(Seen, *Found);
    if (isa<ConstantExpr, ConstantAggregate>(Seen))
      Found->values |= SP_COMPOUND_CONSTANT;
  };
  for (const Instruction &Inst : instructions(*unwrap<Function>(Subject))) {
    __builtin_prefetch(reinterpret_cast<const char *>(&Inst) + 1024);
    unsigned Opcode = COpcodes[Inst.getOpcode()];
    Found->opcodes[Opcode / 64] |= uint64_t{1} << Opcode % 64;
    Found->values |= atomicKindOf(Inst);
    Note(&Inst);
    // An operand that is an instruction has its own turn.
    for (const Value *Operand : Inst.operands())
      if (!isa<Instruction>(Operand))
        Note(Operand);
    if (Found->values & SP_VECTOR)
      return;
  }
}

void sp_prefetch(LLVMValueRef Subject) {
  // A block's instructions mostly lie together, with the operands of each
  // before it.
  constexpr uintptr_t Line = 64, Most = 8192;
  for (const BasicBlock &Block : *unwrap<Function>(Subject)) {
    auto First = reinterpret_cast<uintptr_t>(&Block.front()) - Line;
    auto Last = reinterpret_cast<uintptr_t>(&Block.back());
    __builtin_prefetch(reinterpret_cast<char *>(Last));
    if (Last - First < Most)
      for (uintptr_t At = First; At < Last + Line; At += Line)
        __builtin_prefetch(reinterpret_cast<char *>(At));
  }
}

bool sp_matches(LLVMValueRef Inst, const SpFilter *Filter) {
  return matches(*unwrap<Instruction>(Inst), *Filter);
}

bool sp_has_known_architecture(LLVMModuleRef Owner) {
  return Triple(unwrap(Owner)->getTargetTriple()).getArch() !=
         Triple::UnknownArch;
}

bool sp_constant_integer(LLVMValueRef Subject, SpInteger *Result) {
  auto *Integer = dyn_cast<ConstantInt>(unwrap(Subject));
  if (!Integer || Integer->getType()->isVectorTy())
    return false;
  const APInt &Bits = Integer->getValue();
  *Result = {*Bits.getRawData(), Bits.getActiveBits(),
             Bits.getSignificantBits()};
  return true;
}

bool sp_constant_bytes(LLVMValueRef Subject, LLVMTargetDataRef TargetData,
                       uint8_t *Bytes, size_t Count) {
  const DataLayout &Layout = *unwrap(TargetData);
  ConstantInt *Folded = asInteger(unwrap<Constant>(Subject), Layout);
  if (!Folded)
    return false;
  APInt Bits = Folded->getValue().zext(8 * Count);
  for (size_t At = 0; At < Count; ++At)
    Bytes[Layout.isBigEndian() ? Count - 1 - At : At] =
        Bits.extractBitsAsZExtValue(8, 8 * At);
  return true;
}

// LLVM's own fold is wrong if neither count of lanes divides the other.
LLVMValueRef sp_fold_vector_bitcast(LLVMValueRef Subject,
                                    LLVMTargetDataRef TargetData) {
  const DataLayout &Layout = *unwrap(TargetData);
  ConstantInt *Folded = asInteger(unwrap<Constant>(Subject), Layout);
  if (!Folded)
    return Subject;
  auto *Ty = cast<FixedVectorType>(unwrap(Subject)->getType());
  unsigned Count = Ty->getNumElements(), Bits = Ty->getScalarSizeInBits();
  SmallVector<Constant *> Lanes;
  for (unsigned At = 0; At < Count; ++At) {
    APInt Lane = Folded->getValue().extractBits(
        Bits, Bits * (Layout.isBigEndian() ? Count - 1 - At : At));
    Lanes.push_back(ConstantExpr::getBitCast(
        ConstantInt::get(Ty->getContext(), Lane), Ty->getElementType()));
  }
  return wrap(ConstantVector::get(Lanes));
}

const int *sp_shuffle_mask(LLVMValueRef Shuffle, size_t *Count) {
  ArrayRef<int> Mask = unwrap<ShuffleVectorInst>(Shuffle)->getShuffleMask();
  *Count = Mask.size();
  return Mask.data();
}

SpText sp_extension_type(LLVMTypeRef Ty, LLVMTypeRef *Contents) {
  auto *Extension = dyn_cast<TargetExtType>(unwrap(Ty));
  if (Extension && Extension->getNumTypeParameters())
    *Contents = wrap(Extension->getTypeParameter(0));
  return wrap(Extension ? Extension->getName() : StringRef());
}

const unsigned *sp_extension_numbers(LLVMTypeRef Ty, size_t *Count) {
  ArrayRef<unsigned> Numbers = unwrap<TargetExtType>(Ty)->int_params();
  *Count = Numbers.size();
  return Numbers.data();
}

LLVMTypeRef sp_with_parameters(LLVMTypeRef Ty, LLVMTypeRef Contents,
                               const unsigned *Numbers, size_t Count) {
  auto *Model = unwrap<TargetExtType>(Ty);
  return wrap(TargetExtType::get(Model->getContext(), Model->getName(),
                                 unwrap(Contents), ArrayRef(Numbers, Count)));
}

bool sp_reaches_system(LLVMValueRef Atomic) {
  return getAtomicSyncScopeID(unwrap<Instruction>(Atomic)) == SyncScope::System;
}

SpText sp_update_name(LLVMValueRef Update) {
  return wrap(AtomicRMWInst::getOperationName(
      unwrap<AtomicRMWInst>(Update)->getOperation()));
}

bool sp_can_be_inlined(LLVMValueRef Callee) {
  return isInlineViable(*unwrap<Function>(Callee)).isSuccess();
}

LLVMValueRef sp_switch_case(LLVMValueRef Inst, unsigned Index) {
  return wrap((unwrap<SwitchInst>(Inst)->case_begin() + Index)->getCaseValue());
}

LLVMValueRef sp_read_constant(LLVMValueRef Subject, LLVMTargetDataRef Layout,
                              uint64_t Offset, LLVMTypeRef Ty) {
  return wrap(ConstantFoldLoadFromConst(unwrap<Constant>(Subject), unwrap(Ty),
                                        APInt(64, Offset), *unwrap(Layout)));
}

LLVMValueRef sp_simplify(LLVMValueRef Subject, LLVMTargetDataRef Layout,
                         bool TrustsFlags) {
  auto *Inst = unwrap<Instruction>(Subject);
  SimplifyQuery Query(*unwrap(Layout), nullptr, nullptr, nullptr, Inst,
                      /*UseInstrInfo=*/TrustsFlags,
                      /*CanUseUndef=*/TrustsFlags);
  return wrap(simplifyInstruction(Inst, Query));
}

bool sp_is_identical(LLVMValueRef Subject, LLVMValueRef Other) {
  auto *Inst = unwrap<Instruction>(Subject), *Twin = unwrap<Instruction>(Other);
  return Inst->isIdenticalToWhenDefined(Twin) &&
         (!isa<PHINode>(Inst) || Inst->getParent() == Twin->getParent());
}

bool sp_is_gep_unsigned([[maybe_unused]] LLVMValueRef Subject) {
#if LLVM_VERSION_MAJOR >= 19
  auto *Address = unwrap<GEPOperator>(Subject);
  return Address->hasNoUnsignedWrap() && Address->hasNoUnsignedSignedWrap();
#else
  return false;
#endif
}

bool sp_has_name(LLVMValueRef Subject) { return unwrap(Subject)->hasName(); }

unsigned sp_lanes(LLVMTypeRef Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(unwrap(Ty));
  return Vector ? Vector->getNumElements() : 0;
}

bool sp_is_compound_constant(LLVMValueRef Subject) {
  return isa<ConstantExpr, ConstantAggregate>(unwrap(Subject));
}

bool sp_is_constant_used(LLVMValueRef Subject) {
  return unwrap<Constant>(Subject)->isConstantUsed();
}

bool sp_is_volatile(LLVMValueRef Inst) {
  return unwrap<Instruction>(Inst)->isVolatile();
}

bool sp_may_write(LLVMValueRef Inst) {
  return unwrap<Instruction>(Inst)->mayWriteToMemory();
}

bool sp_may_read(LLVMValueRef Inst) {
  return unwrap<Instruction>(Inst)->mayReadFromMemory();
}

bool sp_only_accesses_arguments(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->onlyAccessesInaccessibleMemOrArgMem();
}

bool sp_only_accesses_hidden_memory(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->onlyAccessesInaccessibleMemory();
}

bool sp_is_must_tail(LLVMValueRef Inst) {
  auto *Call = dyn_cast<CallInst>(unwrap(Inst));
  return Call && Call->isMustTailCall();
}

bool sp_is_trivially_dead(LLVMValueRef Inst) {
  return isInstructionTriviallyDead(unwrap<Instruction>(Inst));
}

bool sp_is_never_poison(LLVMValueRef Subject) {
  return isGuaranteedNotToBeUndefOrPoison(unwrap(Subject));
}

bool sp_is_interposable(LLVMValueRef Global) {
  return unwrap<GlobalValue>(Global)->isInterposable();
}

bool sp_has_no_signed_wrap(LLVMValueRef Inst) {
  if (auto *Or = dyn_cast<PossiblyDisjointInst>(unwrap(Inst)))
    return Or->isDisjoint();
  auto *Arithmetic = dyn_cast<OverflowingBinaryOperator>(unwrap(Inst));
  return Arithmetic && Arithmetic->hasNoSignedWrap();
}

uint64_t sp_parameter_alignment(LLVMValueRef Call, unsigned Index) {
  MaybeAlign Alignment = unwrap<CallBase>(Call)->getParamAlign(Index);
  return Alignment ? Alignment->value() : 0;
}

unsigned sp_index_bits(LLVMTargetDataRef Layout, unsigned AddressSpace) {
  return unwrap(Layout)->getIndexSizeInBits(AddressSpace);
}

struct SpRanges {
  const DataLayout &Layout;
  AssumptionCache Assumptions;
  DominatorTree Dominators;
  LazyValueInfo Branches;

  explicit SpRanges(Function &Owner)
      : Layout(Owner.getParent()->getDataLayout()), Assumptions(Owner),
        Dominators(Owner), Branches(&Assumptions, &Layout) {}
};

SpRanges *sp_ranges_new(LLVMValueRef Owner) {
  return new SpRanges(*unwrap<Function>(Owner));
}

SpRange sp_range(SpRanges *Ranges, LLVMValueRef Subject, LLVMValueRef Where) {
  Value *Integer = unwrap(Subject);
  auto *At = unwrap<Instruction>(Where);
  KnownBits Bits =
      computeKnownBits(Integer, Ranges->Layout,
#if LLVM_VERSION_MAJOR < 21
                       /*Depth=*/0,
#endif
                       &Ranges->Assumptions, At, &Ranges->Dominators);
  if (Bits.hasConflict())
    Bits.resetAll();
  ConstantRange Range = ConstantRange::fromKnownBits(Bits, /*IsSigned=*/true);
  Range = Range.intersectWith(
      computeConstantRange(Integer, /*ForSigned=*/true, /*UseInstrInfo=*/true,
                           &Ranges->Assumptions, At, &Ranges->Dominators),
      ConstantRange::Signed);
  Range = Range.intersectWith(
      Ranges->Branches.getConstantRange(Integer, At, /*UndefAllowed=*/false),
      ConstantRange::Signed);
  if (Range.isEmptySet())
    Range = ConstantRange::getFull(Range.getBitWidth());
  return {Range.getSignedMin().getSExtValue(),
          Range.getSignedMax().getSExtValue(), Bits.countMinTrailingZeros()};
}

void sp_ranges_free(SpRanges *Ranges) { delete Ranges; }
