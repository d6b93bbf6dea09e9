// What the C API's IRBuilder cannot build.

#include "wrap.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace {

Value *buildCall(IRBuilder<> &Builder, CallInst &Model,
                 ArrayRef<Value *> Operands) {
  auto *Callee = cast<Function>(Operands.back());
  SmallVector<OperandBundleDef, 1> Bundles;
  if (Model.hasOperandBundles())
    Model.getOperandBundlesAsDefs(Bundles);
  CallInst *Call = Builder.Insert(
      CallInst::Create(Callee->getFunctionType(), Callee,
                       Operands.take_front(Model.arg_size()), Bundles));
  Call->setAttributes(Model.getAttributes());
  Call->setCallingConv(Model.getCallingConv());
  if (!Model.isMustTailCall())
    Call->setTailCallKind(Model.getTailCallKind());
  return Call;
}

Value *buildOperation(IRBuilder<> &Builder, Instruction &Model, Type *Ty,
                      ArrayRef<Value *> Operands) {
  switch (unsigned Opcode = Model.getOpcode()) {
  case Instruction::Call:
    return buildCall(Builder, cast<CallInst>(Model), Operands);
  case Instruction::Select:
    return Builder.CreateSelect(Operands[0], Operands[1], Operands[2]);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Builder.CreateCmp(cast<CmpInst>(Model).getPredicate(), Operands[0],
                             Operands[1]);
  case Instruction::FNeg:
    return Builder.CreateFNeg(Operands[0]);
  case Instruction::Freeze:
    return Builder.CreateFreeze(Operands[0]);
  case Instruction::PHI:
    return Builder.CreatePHI(Ty, Model.getNumOperands());
  case Instruction::GetElementPtr:
    return Builder.CreateGEP(
        cast<GetElementPtrInst>(Model).getSourceElementType(), Operands[0],
        Operands.drop_front(), "", cast<GetElementPtrInst>(Model).isInBounds());
  default:
    if (Model.isCast())
      return Builder.CreateCast(Instruction::CastOps(Opcode), Operands[0], Ty);
    return Builder.CreateBinOp(Instruction::BinaryOps(Opcode), Operands[0],
                               Operands[1]);
  }
}

} // namespace

LLVMValueRef sp_build_like(LLVMBuilderRef Builder, LLVMValueRef Original,
                           LLVMTypeRef Ty, const LLVMValueRef *Operands,
                           size_t Count) {
  auto &Model = *unwrap<Instruction>(Original);
  Value *Result = buildOperation(*unwrap(Builder), Model, unwrap(Ty),
                                 unwrapAll(Operands, Count));
  if (Model.getRawSubclassOptionalData())
    if (auto *Inst = dyn_cast<Instruction>(Result))
      Inst->copyIRFlags(&Model);
  return wrap(Result);
}

LLVMValueRef sp_build_load(LLVMBuilderRef Builder, LLVMTypeRef Ty,
                           LLVMValueRef Pointer, uint64_t Alignment) {
  return wrap(unwrap(Builder)->CreateAlignedLoad(unwrap(Ty), unwrap(Pointer),
                                                 Align(Alignment)));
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

LLVMValueRef sp_build_expression(LLVMBuilderRef Builder,
                                 LLVMValueRef Expression) {
  return wrap(unwrap(Builder)->Insert(
      unwrap<ConstantExpr>(Expression)->getAsInstruction()));
}

void sp_position_before(LLVMBuilderRef Builder, LLVMValueRef Inst) {
  unwrap(Builder)->SetInsertPoint(unwrap<Instruction>(Inst));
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
