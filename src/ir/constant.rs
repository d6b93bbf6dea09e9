//! Constants.

use super::{Editor, InBounds, Opcode, Type, TypeKind, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;

/// Reads the low `bits` bits of `value` as a signed number.
pub fn sign_extend(value: i64, bits: u32) -> i64 {
    let unused = 64u32.saturating_sub(bits);
    value << unused >> unused
}

/// Builds constants.
pub struct Constant;

impl Constant {
    /// An integer, or a vector that has it in every lane. It is sign-extended or cut to fit.
    pub fn int(ty: Type, value: i64) -> Value {
        let bits = ty.scalar().integer_bits().expect("an integer type");
        Self::splat(
            ty,
            Value::new(unsafe {
                LLVMConstInt(ty.scalar().raw(), sign_extend(value, bits) as u64, 1)
            }),
        )
    }

    pub fn float(ty: Type, value: f64) -> Value {
        debug_assert!(ty.scalar().is_float());
        Self::splat(ty, Value::new(unsafe { LLVMConstReal(ty.scalar().raw(), value) }))
    }

    fn splat(ty: Type, scalar: Value) -> Value {
        ty.lanes().map_or(scalar, |lanes| Self::composite(ty, &vec![scalar; lanes]))
    }

    pub fn zero(ty: Type) -> Value {
        Value::new(unsafe { LLVMConstNull(ty.raw()) })
    }

    pub fn undef(ty: Type) -> Value {
        Value::new(unsafe { LLVMGetUndef(ty.raw()) })
    }

    pub fn poison(ty: Type) -> Value {
        Value::new(unsafe { LLVMGetPoison(ty.raw()) })
    }

    /// A vector, an array or a struct.
    pub fn composite(ty: Type, members: &[Value]) -> Value {
        assert_eq!(ty.member_count(), members.len() as u64, "a member is missing");
        debug_assert!(
            (0..)
                .zip(members)
                .all(|(at, member)| member.is_constant() && member.ty() == ty.member(at))
        );
        let (raw, count) = (Value::raw_array(members), members.len());
        Value::new(match ty.kind() {
            TypeKind::Vector => unsafe { LLVMConstVector(raw, count as u32) },
            TypeKind::Array => unsafe { LLVMConstArray2(ty.element().raw(), raw, count as u64) },
            _ => unsafe { LLVMConstNamedStruct(ty.raw(), raw, count as u32) },
        })
    }

    /// Zero, undef or poison of another type, if `model` is one of those.
    pub fn uniform_like(model: Value, ty: Type) -> Option<Value> {
        match model {
            _ if model.is_poison() => Some(Self::poison(ty)),
            _ if model.is_undefined() => Some(Self::undef(ty)),
            _ => model.is_zero().then(|| Self::zero(ty)),
        }
    }

    /// An expression or a composite like `model`, of other parts. Any other constant as it is.
    pub fn with_operands(model: Value, operands: &[Value]) -> Value {
        if operands.is_empty() || model.operands().eq(operands.iter().copied()) {
            return model;
        }
        debug_assert!(model.is_compound_constant());
        Value::new(unsafe {
            sp_constant_with_operands(model.raw(), Value::raw_array(operands), operands.len())
        })
    }

    /// A constant GEP.
    pub fn gep(source: Type, base: Value, indices: &[Value], in_bounds: InBounds) -> Value {
        let build = match in_bounds {
            InBounds::Yes => LLVMConstInBoundsGEP2,
            InBounds::No => LLVMConstGEP2,
        };
        Value::new(unsafe {
            build(source.raw(), base.raw(), Value::raw_array(indices), indices.len() as u32)
        })
    }
}

impl Value {
    pub fn is_constant(self) -> bool {
        self.passes(LLVMIsAConstant)
    }

    pub fn is_expression(self) -> bool {
        self.passes(LLVMIsAConstantExpr)
    }

    /// A constant whose operands are its parts: an expression, or a composite that is not plain data.
    pub fn is_compound_constant(self) -> bool {
        unsafe { sp_is_compound_constant(self.raw()) }
    }

    /// The parts of a compound constant; none for any other value.
    pub fn constant_parts(self) -> Vec<Value> {
        if self.is_compound_constant() { self.operands().collect() } else { Vec::new() }
    }

    pub fn is_zero(self) -> bool {
        unsafe { LLVMIsNull(self.raw()) != 0 }
    }

    /// Undef or poison.
    pub fn is_undefined(self) -> bool {
        self.passes(LLVMIsAUndefValue)
    }

    pub fn is_poison(self) -> bool {
        self.passes(LLVMIsAPoisonValue)
    }

    /// A scalar integer constant of any width, read as unsigned and saturating.
    pub fn as_unsigned(self) -> Option<u64> {
        self.integer()
            .map(|integer| if integer.unsigned_bits <= 64 { integer.low } else { u64::MAX })
    }

    /// Whether this is a scalar integer constant that fits 64 bits as an unsigned number.
    pub fn fits_unsigned(self) -> bool {
        self.integer().is_some_and(|integer| integer.unsigned_bits <= 64)
    }

    fn integer(self) -> Option<SpInteger> {
        let mut integer = SpInteger { low: 0, unsigned_bits: 0, signed_bits: 0 };
        unsafe { sp_constant_integer(self.raw(), &mut integer) }.then_some(integer)
    }

    /// A scalar integer constant that fits 64 bits as a signed number.
    pub fn as_signed(self) -> Option<i64> {
        let integer = self.integer().filter(|integer| integer.signed_bits <= 64)?;
        Some(sign_extend(integer.low as i64, integer.signed_bits))
    }

    /// A member of a constant composite. None for an expression, whose members cannot be read.
    pub fn constant_member(self, index: u64) -> Option<Value> {
        debug_assert!(self.is_constant());
        Value::maybe(unsafe { LLVMGetAggregateElement(self.raw(), u32::try_from(index).ok()?) })
    }

    /// A lane of a constant vector, or a constant scalar itself.
    pub fn constant_lane_or_self(self, lane: usize) -> Option<Value> {
        let constant = Some(self).filter(|value| value.is_constant())?;
        if self.ty().is_vector() { constant.constant_member(lane as u64) } else { Some(constant) }
    }

    /// A lane of a constant vector, or of an expression that LLVM can take apart.
    pub fn folded_lane(self, lane: u64) -> Option<Value> {
        self.constant_member(lane).or_else(|| {
            let index =
                unsafe { LLVMConstInt(LLVMInt64TypeInContext(self.ty().context()), lane, 0) };
            Some(Value::new(unsafe { LLVMConstExtractElement(self.raw(), index) }))
                .filter(|lane| lane.operator() != Some(Opcode::ExtractElement))
        })
    }

    /// The constant in every lane of a vector, or a scalar itself.
    pub fn splat_value(self) -> Option<Value> {
        let Some(lanes) = self.ty().lanes() else { return Some(self) };
        let first = self.is_constant().then(|| self.constant_member(0))??;
        (1..lanes as u64).all(|lane| self.constant_member(lane) == Some(first)).then_some(first)
    }
}

impl Editor {
    /// [`Value::splat_value`] of a constant, remembered since each lane costs a look-up in LLVM.
    pub fn splat_value(&self, vector: Value) -> Option<Value> {
        // LLVM frees a compound constant with any global that it holds.
        if vector.is_compound_constant() {
            return vector.splat_value();
        }
        *self.splats.borrow_mut().entry(vector).or_insert_with(|| vector.splat_value())
    }
}
