// What the C API's IRBuilder cannot build.

#include "wrap.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace {

// The default inserter sets a name even when it is empty, which is a twentieth
// of the cost of an instruction.
struct NamelessInserter final : IRBuilderDefaultInserter {
  explicit NamelessInserter(BasicBlock *Block) : Block(Block) {}

  void InsertHelper(Instruction *Inst, const Twine &,
#if LLVM_VERSION_MAJOR < 19
                    BasicBlock *,
#endif
                    BasicBlock::iterator Place) const override {
    Inst->insertInto(Block, Place);
  }

  BasicBlock *Block;
};

// Builds lanes at the position of another builder.
struct LaneBuilder : IRBuilder<ConstantFolder, NamelessInserter> {
  explicit LaneBuilder(IRBuilderBase &Position)
      : IRBuilder(Position.getContext(), ConstantFolder(),
                  NamelessInserter(Position.GetInsertBlock())) {
    restoreIP(Position.saveIP());
  }
};

using Row = ArrayRef<Value *>;

// Calls `Use` with a function that builds the operation of `Model` on a row.
template <typename User>
void withOperation(LaneBuilder &Builder, Instruction &Model, Type *Ty,
                   User Use) {
  switch (unsigned Opcode = Model.getOpcode()) {
  case Instruction::Call: {
    auto &Call = cast<CallInst>(Model);
    SmallVector<OperandBundleDef, 1> Bundles;
    Call.getOperandBundlesAsDefs(Bundles);
    return Use([&, Arguments = Call.arg_size()](Row Operands) {
      auto *Callee = cast<Function>(Operands.back());
      CallInst *Copy = Builder.Insert(
          CallInst::Create(Callee->getFunctionType(), Callee,
                           Operands.take_front(Arguments), Bundles));
      Copy->setAttributes(Call.getAttributes());
      Copy->setCallingConv(Call.getCallingConv());
      if (!Call.isMustTailCall())
        Copy->setTailCallKind(Call.getTailCallKind());
      return Copy;
    });
  }
  case Instruction::Select:
    return Use([&](Row Operands) {
      return Builder.CreateSelect(Operands[0], Operands[1], Operands[2]);
    });
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Use(
        [&, Predicate = cast<CmpInst>(Model).getPredicate()](Row Operands) {
          return Builder.CreateCmp(Predicate, Operands[0], Operands[1]);
        });
  case Instruction::FNeg:
    return Use([&](Row Operands) { return Builder.CreateFNeg(Operands[0]); });
  case Instruction::Freeze:
    return Use([&](Row Operands) { return Builder.CreateFreeze(Operands[0]); });
  case Instruction::PHI:
    return Use(
        [&](Row) { return Builder.CreatePHI(Ty, Model.getNumOperands()); });
  case Instruction::GetElementPtr:
    return Use([&](Row Operands) {
      auto &Address = cast<GetElementPtrInst>(Model);
      return Builder.CreateGEP(Address.getSourceElementType(), Operands[0],
                               Operands.drop_front(), "", Address.isInBounds());
    });
  default:
    if (Model.isCast())
      return Use([&](Row Operands) {
        return Builder.CreateCast(Instruction::CastOps(Opcode), Operands[0],
                                  Ty);
      });
    return Use([&](Row Operands) {
      return Builder.CreateBinOp(Instruction::BinaryOps(Opcode), Operands[0],
                                 Operands[1]);
    });
  }
}

// Turns `Model` itself into the operation on `Operands`, unless a new copy
// would differ from it: by being folded, or by dropping something.
bool change(Instruction &Model, Type *Ty, Row Operands) {
  auto *Call = dyn_cast<CallInst>(&Model);
  if (Model.isUsedByMetadata() || Model.hasMetadataOtherThanDebugLoc() ||
      (Call && Call->isMustTailCall()) ||
      (Model.isCast() && Operands[0]->getType() == Ty) ||
      all_of(Operands, [](Value *Operand) { return isa<Constant>(Operand); }))
    return false;
  if (Call)
    Call->mutateFunctionType(
        cast<Function>(Operands.back())->getFunctionType());
  Model.mutateType(Ty);
  for (auto [Operand, New] : zip(Model.operands(), Operands))
    Operand.set(New);
  return true;
}

} // namespace

void sp_build_copies(LLVMBuilderRef Position, const SpCopies *Copies,
                     LLVMValueRef *Results) {
  auto &Model = *unwrap<Instruction>(Copies->model);
  LaneBuilder Builder(*unwrap(Position));
  auto Attachments =
      attachmentsAmong(Model, {Copies->kinds, Copies->kind_count});
  bool HasFlags = Model.getRawSubclassOptionalData();
  withOperation(Builder, Model, unwrap(Copies->type), [&](auto Build) {
    for (size_t At = 0; At < Copies->rows; ++At) {
      Row Operands =
          unwrapAll(Copies->operands + At * Copies->row_size, Copies->row_size);
      if (Copies->may_use_up_model && At + 1 == Copies->rows &&
          change(Model, unwrap(Copies->type), Operands)) {
        Results[At] = Copies->model;
        break;
      }
      Value *Result = Build(Operands);
      Results[At] = wrap(Result);
      // A cast that does nothing gives back its operand.
      auto *Copy = dyn_cast<Instruction>(Result);
      if (!Copy || (Model.isCast() && Result == Operands[0]))
        continue;
      if (HasFlags)
        Copy->copyIRFlags(&Model);
      for (auto [Kind, Node] : Attachments)
        Copy->setMetadata(Kind, Node);
    }
  });
}

LLVMValueRef sp_build_extract_lane(LLVMBuilderRef Position, LLVMValueRef Vector,
                                   LLVMValueRef Index) {
  return wrap(LaneBuilder(*unwrap(Position))
                  .CreateExtractElement(unwrap(Vector), unwrap(Index)));
}

LLVMValueRef sp_build_insert_lane(LLVMBuilderRef Position, LLVMValueRef Vector,
                                  LLVMValueRef Scalar, LLVMValueRef Index) {
  return wrap(
      LaneBuilder(*unwrap(Position))
          .CreateInsertElement(unwrap(Vector), unwrap(Scalar), unwrap(Index)));
}

LLVMValueRef sp_build_load(LLVMBuilderRef Builder, LLVMTypeRef Ty,
                           LLVMValueRef Pointer, uint64_t Alignment) {
  return wrap(unwrap(Builder)->CreateAlignedLoad(unwrap(Ty), unwrap(Pointer),
                                                 Align(Alignment)));
}

bool sp_limit_to_device(LLVMValueRef Subject) {
  auto *Inst = unwrap<Instruction>(Subject);
  if (!sp_reaches_system(Subject))
    return false;
  // setAtomicSyncScopeID does this from LLVM 20 on.
  TypeSwitch<Instruction *>(Inst)
      .Case<LoadInst, StoreInst, FenceInst, AtomicCmpXchgInst, AtomicRMWInst>(
          [](auto *Atomic) {
            Atomic->setSyncScopeID(
                Atomic->getContext().getOrInsertSyncScopeID("device"));
          });
  return true;
}

LLVMValueRef sp_build_store(LLVMBuilderRef Builder, LLVMValueRef Stored,
                            LLVMValueRef Pointer, uint64_t Alignment) {
  return wrap(unwrap(Builder)->CreateAlignedStore(
      unwrap(Stored), unwrap(Pointer), Align(Alignment)));
}

LLVMValueRef sp_build_extract_value(LLVMBuilderRef Builder,
                                    LLVMValueRef Aggregate,
                                    const unsigned *Path, size_t Count) {
  return wrap(
      unwrap(Builder)->CreateExtractValue(unwrap(Aggregate), {Path, Count}));
}

LLVMValueRef sp_build_insert_value(LLVMBuilderRef Builder,
                                   LLVMValueRef Aggregate, LLVMValueRef Member,
                                   const unsigned *Path, size_t Count) {
  return wrap(unwrap(Builder)->CreateInsertValue(
      unwrap(Aggregate), unwrap(Member), {Path, Count}));
}

LLVMValueRef sp_build_open_select(LLVMBuilderRef Builder,
                                  LLVMValueRef Condition, LLVMTypeRef Ty) {
  Value *Poison = PoisonValue::get(unwrap(Ty));
  return wrap(unwrap(Builder)->Insert(
      SelectInst::Create(unwrap(Condition), Poison, Poison)));
}

LLVMValueRef sp_build_unfolded_gep(LLVMBuilderRef Builder, LLVMTypeRef Source,
                                   const LLVMValueRef *Operands, size_t Count,
                                   bool InBounds) {
  ArrayRef<Value *> Values = unwrapAll(Operands, Count);
  auto *Address =
      GetElementPtrInst::Create(unwrap(Source), Values[0], Values.drop_front());
  Address->setIsInBounds(InBounds);
  return wrap(unwrap(Builder)->Insert(Address));
}

LLVMValueRef sp_build_clone(LLVMBuilderRef Builder, LLVMValueRef Inst) {
  return wrap(unwrap(Builder)->Insert(unwrap<Instruction>(Inst)->clone()));
}

LLVMValueRef sp_build_call_without_token(LLVMBuilderRef Builder,
                                         LLVMValueRef Subject) {
  auto *Call = unwrap<CallBase>(Subject);
  SmallVector<OperandBundleDef, 1> Bundles;
  Call->getOperandBundlesAsDefs(Bundles);
  erase_if(Bundles,
           [](auto &Bundle) { return Bundle.getTag() == "convergencectrl"; });
  return wrap(unwrap(Builder)->Insert(CallBase::Create(Call, Bundles)));
}

LLVMValueRef sp_build_intrinsic_like(LLVMBuilderRef Builder, LLVMValueRef Model,
                                     LLVMTypeRef Result,
                                     const LLVMValueRef *Arguments,
                                     size_t Count) {
  Intrinsic::ID Known = unwrap<CallBase>(Model)->getIntrinsicID();
  if (!Known)
    return nullptr;
  return wrap(unwrap(Builder)->CreateIntrinsic(unwrap(Result), Known,
                                               unwrapAll(Arguments, Count)));
}

LLVMValueRef sp_build_expression(LLVMBuilderRef Builder,
                                 LLVMValueRef Expression) {
  return wrap(unwrap(Builder)->Insert(
      unwrap<ConstantExpr>(Expression)->getAsInstruction()));
}

void sp_position_before(LLVMBuilderRef Builder, LLVMValueRef Inst) {
  unwrap(Builder)->SetInsertPoint(unwrap<Instruction>(Inst));
}

LLVMValueRef sp_position(LLVMBuilderRef Builder) {
  return wrap(&*unwrap(Builder)->GetInsertPoint());
}

void sp_use_math_flags(LLVMBuilderRef Builder, LLVMValueRef Model) {
  auto *Operation = dyn_cast_or_null<FPMathOperator>(unwrap(Model));
  unwrap(Builder)->setFastMathFlags(Operation ? Operation->getFastMathFlags()
                                              : FastMathFlags());
}

LLVMValueRef sp_constant_with_operands(LLVMValueRef Original,
                                       const LLVMValueRef *Operands,
                                       size_t Count) {
  auto *Model = unwrap<Constant>(Original);
  ArrayRef<Constant *> Parts(reinterpret_cast<Constant *const *>(Operands),
                             Count);
  if (auto *Expression = dyn_cast<ConstantExpr>(Model))
    return wrap(Expression->getWithOperands(Parts));
  if (auto *Struct = dyn_cast<StructType>(Model->getType()))
    return wrap(ConstantStruct::get(Struct, Parts));
  if (auto *Array = dyn_cast<ArrayType>(Model->getType()))
    return wrap(ConstantArray::get(Array, Parts));
  return wrap(ConstantVector::get(Parts));
}
