//! LLVM's IRBuilder. It folds operations on constants, so a result need not be an instruction.

mod control;
mod memory;
mod vectors;

use super::intrinsics::{Callee, Math};
use std::ffi::c_char;

pub use self::memory::InBounds;
use super::{Attachments, Block, Compare, Constant, Editor, Function, Inst, Opcode, Type, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::LLVMBuilderRef;
use crate::ffi::shim::*;

const UNNAMED: *const c_char = c"".as_ptr();

/// What becomes of an instruction that is copied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    /// It and all its users are to be erased, and the builder stands before it. The last copy may
    /// then be the instruction itself with a new type, which is cheaper than making and freeing one.
    Spent,
}

pub struct Builder<'e> {
    raw: LLVMBuilderRef,
    pub editor: &'e Editor,
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}

/// Position and flags.
impl<'e> Builder<'e> {
    pub(super) fn before(editor: &'e Editor, inst: Inst) -> Self {
        let builder =
            Self { raw: unsafe { LLVMCreateBuilderInContext(editor.module.context()) }, editor };
        builder.move_before(inst);
        builder
    }

    /// Takes the position and the debug location of `inst`.
    pub fn move_before(&self, inst: Inst) {
        debug_assert!(!inst.is_erased());
        unsafe { sp_position_before(self.raw, inst.raw()) }
    }

    /// Gives floating-point operations the fast-math flags of `model`.
    pub fn use_math_flags_of(&self, model: Inst) {
        unsafe { sp_use_math_flags(self.raw, model.raw()) }
    }

    pub fn with_math_flags_of(self, model: Inst) -> Self {
        self.use_math_flags_of(model);
        self
    }

    /// The instruction that the builder inserts before.
    pub fn position(&self) -> Inst {
        Inst(Value::new(unsafe { sp_position(self.raw) }))
    }

    pub fn block(&self) -> Block {
        Block::new(unsafe { LLVMGetInsertBlock(self.raw) }).expect("the builder has a position")
    }
}

/// Arithmetic.
impl Builder<'_> {
    pub fn i32(&self, value: i64) -> Value {
        let look_up = || Constant::int(self.editor.module.int(32), value);
        let known = usize::try_from(value).ok().and_then(|at| self.editor.lane_numbers.get(at));
        known.map_or_else(look_up, |known| *known.get_or_init(look_up))
    }

    pub fn bool(&self, value: bool) -> Value {
        Constant::int(self.editor.module.int(1), value.into())
    }

    /// The operation of `model`, with its flags and metadata, on other operands. A call's last
    /// operand is its callee; a phi gets no incoming values.
    pub fn like(&self, model: Inst, ty: Type, operands: &[Value]) -> Value {
        let mut result = [*model];
        self.like_each(model, Fate::Kept, ty, operands, &mut result);
        result[0]
    }

    /// The same for each of `results`, from as many equal rows of `operands`.
    pub fn like_each(
        &self,
        model: Inst,
        fate: Fate,
        ty: Type,
        operands: &[Value],
        results: &mut [Value],
    ) {
        let kinds = self.editor.metadata_kinds(Attachments::Lanes);
        let copies = SpCopies {
            model: model.raw(),
            type_: ty.raw(),
            operands: Value::raw_array(operands),
            row_size: operands.len().checked_div(results.len()).unwrap_or(0),
            rows: results.len(),
            kinds: kinds.as_ptr(),
            kind_count: kinds.len(),
            may_use_up_model: fate == Fate::Spent,
        };
        unsafe { sp_build_copies(self.raw, &copies, results.as_mut_ptr().cast()) }
    }

    pub fn copy_of(&self, inst: Inst) -> Inst {
        Inst(Value::new(unsafe { sp_build_clone(self.raw, inst.raw()) }))
    }

    /// A call like `call`, with no convergence token.
    pub fn copy_without_token(&self, call: Inst) -> Inst {
        assert!(call.opcode().is_call());
        Inst(Value::new(unsafe { sp_build_call_without_token(self.raw, call.raw()) }))
    }

    /// Calls the overload for these types of the intrinsic that `model` calls.
    pub fn intrinsic_like(&self, model: Inst, result: Type, arguments: &[Value]) -> Inst {
        assert!(model.opcode().is_call());
        let (first, count) = (Value::raw_array(arguments), arguments.len());
        let known =
            unsafe { sp_build_intrinsic_like(self.raw, model.raw(), result.raw(), first, count) };
        Value::maybe(known).map(Inst).unwrap_or_else(|| {
            // LLVM takes any name for one that it does not know.
            let name = model.callee().map(|callee| callee.name()).unwrap_or_default();
            let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
            self.call(self.editor.module.declare(&name, result.function(&parameters)), arguments)
        })
    }

    /// The instruction that computes a constant expression.
    pub fn expression(&self, expression: Value) -> Inst {
        debug_assert!(expression.is_expression());
        Inst(Value::new(unsafe { sp_build_expression(self.raw, expression.raw()) }))
    }

    pub fn binary(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        debug_assert!(opcode.is_binary() && left.ty() == right.ty());
        Value::new(unsafe {
            LLVMBuildBinOp(self.raw, opcode.raw(), left.raw(), right.raw(), UNNAMED)
        })
    }

    /// An integer operation with a constant on the right, left out if it does nothing.
    pub fn binary_const(&self, opcode: Opcode, left: Value, right: i64) -> Value {
        use Opcode::*;
        match (opcode, right) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, 0) | (Mul | UDiv | SDiv, 1) => left,
            _ => self.binary(opcode, left, Constant::int(left.ty(), right)),
        }
    }

    pub fn not(&self, value: Value) -> Value {
        self.binary_const(Opcode::Xor, value, -1)
    }

    pub fn negate_float(&self, value: Value) -> Value {
        Value::new(unsafe { LLVMBuildFNeg(self.raw, value.raw(), UNNAMED) })
    }

    pub fn compare(&self, predicate: Compare, left: Value, right: Value) -> Value {
        debug_assert!(left.ty() == right.ty());
        Value::new(match predicate {
            Compare::Int(predicate) => unsafe {
                LLVMBuildICmp(self.raw, predicate, left.raw(), right.raw(), UNNAMED)
            },
            Compare::Float(predicate) => unsafe {
                LLVMBuildFCmp(self.raw, predicate, left.raw(), right.raw(), UNNAMED)
            },
        })
    }

    pub fn compare_const(&self, predicate: Compare, left: Value, right: i64) -> Value {
        self.compare(predicate, left, Constant::int(left.ty(), right))
    }

    pub fn select(&self, condition: Value, then: Value, otherwise: Value) -> Value {
        debug_assert!(condition.ty().scalar().is_bool() && then.ty() == otherwise.ty());
        match condition.as_unsigned() {
            Some(0) => otherwise,
            Some(_) => then,
            None if then == otherwise => then,
            None => Value::new(unsafe {
                LLVMBuildSelect(self.raw, condition.raw(), then.raw(), otherwise.raw(), UNNAMED)
            }),
        }
    }

    /// A select whose two choices are still to be set.
    pub fn open_select(&self, condition: Value, ty: Type) -> Inst {
        Inst(Value::new(unsafe { sp_build_open_select(self.raw, condition.raw(), ty.raw()) }))
    }

    /// Left out if the value is never poison.
    pub fn freeze(&self, value: Value) -> Value {
        match value {
            _ if value.is_undefined() => Constant::zero(value.ty()),
            _ if value.is_never_poison() => value,
            _ => self.opaque(value),
        }
    }

    /// The value behind a `freeze`, even a constant, which a back end then cannot fold.
    pub fn opaque(&self, value: Value) -> Value {
        Value::new(unsafe { LLVMBuildFreeze(self.raw, value.raw(), UNNAMED) })
    }

    /// Left out if the value has the type.
    pub fn cast(&self, opcode: Opcode, value: Value, ty: Type) -> Value {
        debug_assert!(opcode.is_cast());
        Value::new(unsafe { LLVMBuildCast(self.raw, opcode.raw(), value.raw(), ty.raw(), UNNAMED) })
    }

    /// Truncates an integer to `ty`, or widens it by `extend`.
    pub fn resize(&self, extend: Opcode, value: Value, ty: Type) -> Value {
        let widens = value.ty().scalar().integer_bits() < ty.scalar().integer_bits();
        self.cast(if widens { extend } else { Opcode::Trunc }, value, ty)
    }

    pub fn resize_float(&self, value: Value, ty: Type) -> Value {
        Value::new(unsafe { LLVMBuildFPCast(self.raw, value.raw(), ty.raw(), UNNAMED) })
    }

    pub fn phi(&self, ty: Type) -> Inst {
        Inst(Value::new(unsafe { LLVMBuildPhi(self.raw, ty.raw(), UNNAMED) }))
    }

    pub fn call(&self, callee: Function, arguments: &[Value]) -> Inst {
        debug_assert!(
            callee.parameters().map(Value::ty).eq(arguments.iter().map(|argument| argument.ty()))
        );
        let (signature, count) = (callee.signature().raw(), arguments.len() as u32);
        let call = unsafe {
            LLVMBuildCall2(
                self.raw,
                signature,
                callee.raw(),
                Value::raw_array(arguments),
                count,
                UNNAMED,
            )
        };
        unsafe { LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(callee.raw())) };
        Inst(Value::new(call))
    }

    /// Calls an intrinsic that is overloaded on `overloads`.
    pub fn intrinsic(
        &self,
        callee: impl Callee,
        overloads: &[Type],
        result: Type,
        arguments: &[Value],
    ) -> Inst {
        let mangle = |name, &ty| format!("{name}.{}", self.editor.module.mangle(ty));
        let name = overloads.iter().fold(format!("llvm.{}", callee.name()), mangle);
        let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
        self.call(self.editor.module.declare(&name, result.function(&parameters)), arguments)
    }

    /// Calls an intrinsic that returns, and is overloaded on, the type of its first argument.
    pub fn math(&self, operation: Math, arguments: &[Value]) -> Value {
        *self.intrinsic(operation, &[arguments[0].ty()], arguments[0].ty(), arguments)
    }
}
