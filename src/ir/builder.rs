//! LLVM's IRBuilder. It folds operations on constants, so a result need not be an instruction.

use std::ffi::c_char;

use super::{Attachments, Block, Compare, Constant, Editor, Function, Inst, Opcode, Type, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::LLVMBuilderRef;
use crate::ffi::shim::*;

const UNNAMED: *const c_char = c"".as_ptr();

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InBounds {
    Yes,
    No,
}

impl From<bool> for InBounds {
    fn from(in_bounds: bool) -> Self {
        if in_bounds { Self::Yes } else { Self::No }
    }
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
        unsafe { sp_position_before(self.raw, inst.raw()) }
    }

    /// Gives floating-point operations the fast-math flags of `model`.
    pub fn with_math_flags_of(self, model: Inst) -> Self {
        unsafe { sp_use_math_flags(self.raw, model.raw()) };
        self
    }

    pub fn block(&self) -> Block {
        Block::new(unsafe { LLVMGetInsertBlock(self.raw) }).expect("the builder has a position")
    }
}

/// Arithmetic.
impl Builder<'_> {
    pub fn i32(&self, value: i64) -> Value {
        Constant::int(self.editor.module.int(32), value)
    }

    pub fn bool(&self, value: bool) -> Value {
        Constant::int(self.editor.module.int(1), value.into())
    }

    /// The operation of `model`, with its flags and metadata, on other operands. A call's last
    /// operand is its callee; a phi gets no incoming values.
    pub fn like(&self, model: Inst, ty: Type, operands: &[Value]) -> Value {
        let mut result = [*model];
        self.like_each(model, ty, operands, &mut result);
        result[0]
    }

    /// The same for each of `results`, from as many equal rows of `operands`.
    pub fn like_each(&self, model: Inst, ty: Type, operands: &[Value], results: &mut [Value]) {
        let kinds = self.editor.metadata_kinds(Attachments::Lanes);
        let copies = SpCopies {
            model: model.raw(),
            type_: ty.raw(),
            operands: Value::raw_array(operands),
            row_size: operands.len().checked_div(results.len()).unwrap_or(0),
            rows: results.len(),
            kinds: kinds.as_ptr(),
            kind_count: kinds.len(),
        };
        unsafe { sp_build_copies(self.raw, &copies, results.as_mut_ptr().cast()) }
    }

    pub fn copy_of(&self, inst: Inst) -> Inst {
        Inst(Value::new(unsafe { sp_build_clone(self.raw, inst.raw()) }))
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

    /// Calls `llvm.{name}`, overloaded on `overloads`.
    pub fn intrinsic(
        &self,
        name: &str,
        overloads: &[Type],
        result: Type,
        arguments: &[Value],
    ) -> Inst {
        let name =
            overloads.iter().fold(format!("llvm.{name}"), |name, ty| name + "." + &ty.mangled());
        let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
        self.call(self.editor.module.declare(&name, result.function(&parameters)), arguments)
    }

    /// Calls an intrinsic that returns, and is overloaded on, the type of its first argument.
    pub fn math(&self, name: &str, arguments: &[Value]) -> Value {
        *self.intrinsic(name, &[arguments[0].ty()], arguments[0].ty(), arguments)
    }
}

/// Vectors and aggregates.
impl Builder<'_> {
    pub fn extract(&self, vector: Value, lane: usize) -> Value {
        self.extract_at(vector, self.i32(lane as i64))
    }

    pub fn extract_at(&self, vector: Value, index: Value) -> Value {
        debug_assert!(vector.ty().is_vector());
        Value::new(unsafe { LLVMBuildExtractElement(self.raw, vector.raw(), index.raw(), UNNAMED) })
    }

    pub fn insert(&self, vector: Value, scalar: Value, lane: usize) -> Value {
        self.insert_at(vector, scalar, self.i32(lane as i64))
    }

    pub fn insert_at(&self, vector: Value, scalar: Value, index: Value) -> Value {
        debug_assert!(vector.ty().element() == scalar.ty());
        Value::new(unsafe {
            LLVMBuildInsertElement(self.raw, vector.raw(), scalar.raw(), index.raw(), UNNAMED)
        })
    }

    /// Every lane of a vector, or a scalar alone. Those that end up unused are swept away.
    pub fn lanes(&self, value: Value) -> Vec<Value> {
        let Some(count) = value.ty().lanes() else { return vec![value] };
        let lanes: Vec<Value> = (0..count).map(|lane| self.extract(value, lane)).collect();
        lanes.iter().for_each(|&lane| self.editor.erase_if_unused(lane));
        lanes
    }

    /// A vector of these lanes. The constant ones cost no instruction.
    pub fn vector(&self, lanes: &[Value]) -> Value {
        let lane_type = lanes[0].ty();
        let known: Vec<Value> = lanes
            .iter()
            .map(|&lane| if lane.is_constant() { lane } else { Constant::poison(lane_type) })
            .collect();
        let start = Constant::composite(lane_type.vector(lanes.len()), &known);
        let computed = lanes.iter().enumerate().filter(|(_, lane)| !lane.is_constant());
        computed.fold(start, |vector, (at, &lane)| self.insert(vector, lane, at))
    }

    /// The inverse of [`Self::lanes`] for a value of type `ty`.
    pub fn assemble(&self, ty: Type, lanes: &[Value]) -> Value {
        if ty.is_vector() { self.vector(lanes) } else { lanes[0] }
    }

    /// Picks lanes of two vectors laid end to end; None is poison.
    pub fn shuffle(
        &self,
        first: Value,
        second: Value,
        lanes: impl Iterator<Item = Option<usize>>,
    ) -> Value {
        let index = self.editor.module.int(32);
        let mask: Vec<Value> = lanes
            .map(|lane| lane.map_or(Constant::poison(index), |lane| self.i32(lane as i64)))
            .collect();
        let mask = Constant::composite(index.vector(mask.len()), &mask);
        Value::new(unsafe {
            LLVMBuildShuffleVector(self.raw, first.raw(), second.raw(), mask.raw(), UNNAMED)
        })
    }

    /// Picks lanes of one vector.
    pub fn swizzle(&self, vector: Value, lanes: impl Iterator<Item = usize>) -> Value {
        self.shuffle(vector, Constant::poison(vector.ty()), lanes.map(Some))
    }

    pub fn extract_member(&self, aggregate: Value, path: &[u32]) -> Value {
        if path.is_empty() {
            return aggregate;
        }
        Value::new(unsafe {
            sp_build_extract_value(self.raw, aggregate.raw(), path.as_ptr(), path.len())
        })
    }

    pub fn insert_member(&self, aggregate: Value, member: Value, path: &[u32]) -> Value {
        if path.is_empty() {
            return member;
        }
        Value::new(unsafe {
            sp_build_insert_value(
                self.raw,
                aggregate.raw(),
                member.raw(),
                path.as_ptr(),
                path.len(),
            )
        })
    }
}

/// Memory.
impl Builder<'_> {
    /// An alloca at the top of the function, where it is made once however often a loop runs.
    pub fn entry_alloca(&self, ty: Type) -> Value {
        let top = self.editor.before(self.block().function().entry().first());
        unsafe { LLVMSetCurrentDebugLocation2(top.raw, std::ptr::null_mut()) };
        Value::new(unsafe { LLVMBuildAlloca(top.raw, ty.raw(), UNNAMED) })
    }

    pub fn load(&self, ty: Type, pointer: Value, alignment: u64) -> Inst {
        debug_assert!(pointer.ty().is_pointer());
        Inst(Value::new(unsafe { sp_build_load(self.raw, ty.raw(), pointer.raw(), alignment) }))
    }

    pub fn store(&self, value: Value, pointer: Value, alignment: u64) -> Inst {
        debug_assert!(pointer.ty().is_pointer());
        Inst(Value::new(unsafe { sp_build_store(self.raw, value.raw(), pointer.raw(), alignment) }))
    }

    pub fn gep(&self, source: Type, base: Value, indices: &[Value], in_bounds: InBounds) -> Value {
        let build = match in_bounds {
            InBounds::Yes => LLVMBuildInBoundsGEP2,
            InBounds::No => LLVMBuildGEP2,
        };
        Value::new(unsafe {
            build(
                self.raw,
                source.raw(),
                base.raw(),
                Value::raw_array(indices),
                indices.len() as u32,
                UNNAMED,
            )
        })
    }

    /// A GEP that is an instruction even where it could fold to its base.
    pub fn unfolded_gep(
        &self,
        source: Type,
        base: Value,
        indices: &[Value],
        in_bounds: InBounds,
    ) -> Value {
        let operands = [&[base], indices].concat();
        let in_bounds = in_bounds == InBounds::Yes;
        Value::new(unsafe {
            sp_build_unfolded_gep(
                self.raw,
                source.raw(),
                Value::raw_array(&operands),
                operands.len(),
                in_bounds,
            )
        })
    }

    /// An address inside the same object, `bytes` further on.
    pub fn offset(&self, pointer: Value, bytes: u64) -> Value {
        if bytes == 0 {
            return pointer;
        }
        let index = Constant::int(
            self.editor.module.int(if bytes < 1 << 31 { 32 } else { 64 }),
            bytes as i64,
        );
        self.gep(self.editor.module.int(8), pointer, &[index], InBounds::Yes)
    }

    /// Copies between regions that are the same or apart. Each pointer comes with its alignment.
    pub fn memcpy(&self, to: (Value, u64), from: (Value, u64), bytes: u64) -> Inst {
        let size = self.size(to.0, bytes);
        Inst(Value::new(unsafe {
            LLVMBuildMemCpy(
                self.raw,
                to.0.raw(),
                to.1 as u32,
                from.0.raw(),
                from.1 as u32,
                size.raw(),
            )
        }))
    }

    pub fn memmove(&self, to: (Value, u64), from: (Value, u64), bytes: u64) -> Inst {
        let size = self.size(to.0, bytes);
        Inst(Value::new(unsafe {
            LLVMBuildMemMove(
                self.raw,
                to.0.raw(),
                to.1 as u32,
                from.0.raw(),
                from.1 as u32,
                size.raw(),
            )
        }))
    }

    pub fn memset(&self, to: (Value, u64), byte: Value, bytes: u64) -> Inst {
        let size = self.size(to.0, bytes);
        Inst(Value::new(unsafe {
            LLVMBuildMemSet(self.raw, to.0.raw(), byte.raw(), size.raw(), to.1 as u32)
        }))
    }

    fn size(&self, pointer: Value, bytes: u64) -> Value {
        Constant::int(
            self.editor.module.int(self.editor.layout.index_bits(pointer.ty())),
            bytes as i64,
        )
    }
}

/// Control flow. A region splits the block where the builder stands, and leaves the builder just
/// after itself. Splitting costs as much as the rest of the block, so work through one from its end.
impl Builder<'_> {
    pub fn ret(&self, value: Value) {
        unsafe { LLVMBuildRet(self.raw, value.raw()) };
    }

    /// Runs `body` only if `condition` holds. If it gives a value and a default, returns the one
    /// that applies.
    pub fn when(
        &self,
        condition: Value,
        body: impl FnOnce() -> Option<(Value, Value)>,
    ) -> Option<Value> {
        let (head, inside, rest) = self.open_region();
        unsafe { LLVMBuildCondBr(self.raw, condition.raw(), inside.raw(), rest.block().raw()) };
        let exit = self.enter(inside, rest);
        let choice = body();
        self.move_before(rest);
        choice.map(|(computed, default)| {
            let phi = self.phi(computed.ty());
            phi.add_incoming(computed, exit.block());
            phi.add_incoming(default, head);
            *phi
        })
    }

    /// Runs `body` for each `i32` from zero up to `count`, which is at least one.
    pub fn repeat(&self, count: u64, body: impl FnOnce(Value)) {
        let (head, inside, rest) = self.open_region();
        unsafe { LLVMBuildBr(self.raw, inside.raw()) };
        let exit = self.enter(inside, rest);
        let index = self.phi(self.editor.module.int(32));
        body(*index);
        let next = self.binary_const(Opcode::Add, *index, 1);
        let again = self.compare_const(Compare::ULT, next, count as i64);
        unsafe { LLVMBuildCondBr(self.raw, again.raw(), inside.raw(), rest.block().raw()) };
        index.add_incoming(self.i32(0), head);
        index.add_incoming(next, exit.block());
        self.editor.erase(exit);
        self.move_before(rest);
    }

    /// The block so far, at whose end the builder now stands; an empty block after it; and the
    /// instruction that starts the rest.
    fn open_region(&self) -> (Block, Block, Inst) {
        let (head, rest) = (self.block(), Inst(Value::new(unsafe { sp_split_block(self.raw) })));
        let inside = unsafe {
            LLVMInsertBasicBlockInContext(self.editor.module.context(), rest.block().raw(), UNNAMED)
        };
        unsafe { LLVMPositionBuilderAtEnd(self.raw, head.raw()) };
        (head, Block::new(inside).expect("LLVM made the block"), rest)
    }

    /// Ends `inside` with a branch to `rest`, and stands before that branch.
    fn enter(&self, inside: Block, rest: Inst) -> Inst {
        unsafe { LLVMPositionBuilderAtEnd(self.raw, inside.raw()) };
        let exit = Inst(Value::new(unsafe { LLVMBuildBr(self.raw, rest.block().raw()) }));
        self.move_before(exit);
        exit
    }
}
