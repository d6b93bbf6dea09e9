//! Types.

use std::ffi::{CStr, CString};
use std::fmt;
use std::ptr::NonNull;

use super::Module;
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::{LLVMContextRef, LLVMTypeRef};
use crate::ffi::llvm::{LLVMType, LLVMTypeKind};
use crate::ffi::shim::{sp_extension_numbers, sp_extension_type, sp_lanes, sp_with_parameters};
use crate::ffi::{borrow_text, take_message};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type(NonNull<LLVMType>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeKind {
    Integer,
    Float,
    Pointer,
    /// Of fixed width. Everywhere in this crate, "vector" means that.
    Vector,
    ScalableVector,
    Array,
    Struct,
    Other,
}

impl Type {
    pub(super) fn new(raw: LLVMTypeRef) -> Self {
        Self(NonNull::new(raw).expect("LLVM returned no type"))
    }

    pub(super) fn raw(self) -> LLVMTypeRef {
        self.0.as_ptr()
    }

    fn raw_array(types: &[Self]) -> *mut LLVMTypeRef {
        types.as_ptr().cast_mut().cast()
    }

    pub(super) fn context(self) -> LLVMContextRef {
        unsafe { LLVMGetTypeContext(self.raw()) }
    }

    pub fn kind(self) -> TypeKind {
        use LLVMTypeKind::*;
        match unsafe { LLVMGetTypeKind(self.raw()) } {
            LLVMIntegerTypeKind => TypeKind::Integer,
            LLVMHalfTypeKind
            | LLVMBFloatTypeKind
            | LLVMFloatTypeKind
            | LLVMDoubleTypeKind
            | LLVMX86_FP80TypeKind
            | LLVMFP128TypeKind
            | LLVMPPC_FP128TypeKind => TypeKind::Float,
            LLVMPointerTypeKind => TypeKind::Pointer,
            LLVMVectorTypeKind => TypeKind::Vector,
            LLVMScalableVectorTypeKind => TypeKind::ScalableVector,
            LLVMArrayTypeKind => TypeKind::Array,
            LLVMStructTypeKind => TypeKind::Struct,
            _ => TypeKind::Other,
        }
    }

    pub fn is_integer(self) -> bool {
        self.kind() == TypeKind::Integer
    }

    pub fn is_float(self) -> bool {
        self.kind() == TypeKind::Float
    }

    pub fn is_number(self) -> bool {
        matches!(self.kind(), TypeKind::Integer | TypeKind::Float)
    }

    pub fn is_bfloat(self) -> bool {
        (unsafe { LLVMGetTypeKind(self.raw()) }) == LLVMTypeKind::LLVMBFloatTypeKind
    }

    pub fn is_pointer(self) -> bool {
        self.kind() == TypeKind::Pointer
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::Vector
    }

    pub fn is_array(self) -> bool {
        self.kind() == TypeKind::Array
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self.kind(), TypeKind::Array | TypeKind::Struct)
    }

    pub fn is_bool(self) -> bool {
        self.integer_bits() == Some(1)
    }

    pub fn is_sized(self) -> bool {
        unsafe { LLVMTypeIsSized(self.raw()) != 0 }
    }

    pub fn integer_bits(self) -> Option<u32> {
        self.is_integer().then(|| unsafe { LLVMGetIntTypeWidth(self.raw()) })
    }

    /// The width of a `half`, a `float` or a `double`.
    pub fn float_bits(self) -> Option<u32> {
        match unsafe { LLVMGetTypeKind(self.raw()) } {
            LLVMTypeKind::LLVMHalfTypeKind => Some(16),
            LLVMTypeKind::LLVMFloatTypeKind => Some(32),
            LLVMTypeKind::LLVMDoubleTypeKind => Some(64),
            _ => None,
        }
    }

    pub fn address_space(self) -> u32 {
        debug_assert!(self.is_pointer());
        unsafe { LLVMGetPointerAddressSpace(self.raw()) }
    }

    /// The number of lanes, if this is a vector.
    pub fn lanes(self) -> Option<usize> {
        Some(unsafe { sp_lanes(self.raw()) } as usize).filter(|&lanes| lanes > 0)
    }

    /// The number of lanes by which a vector is kept or split. A vector of pointers counts as one of
    /// a single lane, since no target has either.
    pub fn nominal_lanes(self) -> Option<usize> {
        self.lanes().map(|lanes| if self.element().is_pointer() { 1 } else { lanes })
    }

    /// The element of a vector or an array.
    pub fn element(self) -> Type {
        debug_assert!(self.is_vector() || self.is_array());
        Self::new(unsafe { LLVMGetElementType(self.raw()) })
    }

    /// The lane type of a vector, or else the type itself.
    pub fn scalar(self) -> Type {
        if self.is_vector() { self.element() } else { self }
    }

    /// `scalar` with as many lanes as this type has, if it has any.
    pub fn with_scalar(self, scalar: Type) -> Type {
        self.lanes().map_or(scalar, |lanes| scalar.vector(lanes))
    }

    /// How many elements, fields or lanes there are; zero for a scalar.
    pub fn member_count(self) -> u64 {
        match self.kind() {
            TypeKind::Array => unsafe { LLVMGetArrayLength2(self.raw()) },
            TypeKind::Vector => unsafe { LLVMGetVectorSize(self.raw()).into() },
            TypeKind::Struct => unsafe { LLVMCountStructElementTypes(self.raw()).into() },
            _ => 0,
        }
    }

    pub fn member(self, index: u64) -> Type {
        if self.kind() != TypeKind::Struct {
            return self.element();
        }
        assert!(index < self.member_count(), "no such field");
        Self::new(unsafe { LLVMStructGetTypeAtIndex(self.raw(), index as u32) })
    }

    /// The fields of a struct, or the one element type of an array.
    pub fn parts(self) -> Vec<Type> {
        match self.kind() {
            TypeKind::Struct => (0..self.member_count()).map(|field| self.member(field)).collect(),
            TypeKind::Array => vec![self.element()],
            _ => Vec::new(),
        }
    }

    /// The type with other [`Self::parts`]. It is this one if they are the same.
    pub fn with_parts(self, parts: &[Type]) -> Type {
        match self.kind() {
            _ if parts == self.parts() => self,
            TypeKind::Array => parts[0].array(self.member_count()),
            _ => self.literal_struct(parts, self.is_packed_struct()),
        }
    }

    /// What is left under all levels of arrays, and how many of it there are.
    pub fn innermost_element(self) -> (Type, u64) {
        let (mut element, mut count) = (self, 1u64);
        while element.is_array() {
            count = count.saturating_mul(element.member_count());
            element = element.element();
        }
        (element, count)
    }

    pub fn struct_name(self) -> Option<String> {
        let name =
            (self.kind() == TypeKind::Struct).then(|| unsafe { LLVMGetStructName(self.raw()) })?;
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned())
    }

    /// The name and the first type parameter, if this is a target extension type.
    pub(super) fn extension(self) -> Option<(String, Option<Type>)> {
        let mut contents = std::ptr::null_mut();
        let name = unsafe { sp_extension_type(self.raw(), &mut contents) };
        (name.size > 0).then(|| {
            (
                unsafe { borrow_text(name.data, name.size) }.into_owned(),
                NonNull::new(contents).map(Self),
            )
        })
    }

    /// The integer parameters of a target extension type.
    pub(super) fn extension_numbers(self) -> Vec<u32> {
        assert!(self.extension().is_some());
        let mut count = 0;
        let first = unsafe { sp_extension_numbers(self.raw(), &mut count) };
        (0..count).map(|at| unsafe { *first.add(at) }).collect()
    }

    /// The same target extension type around other contents.
    pub fn with_contents(self, contents: Type) -> Type {
        self.with_parameters(contents, &self.extension_numbers())
    }

    pub(super) fn with_parameters(self, contents: Type, numbers: &[u32]) -> Type {
        assert!(self.extension().is_some());
        Self::new(unsafe {
            sp_with_parameters(self.raw(), contents.raw(), numbers.as_ptr(), numbers.len())
        })
    }

    /// A resource, or another target extension type that is no padding.
    pub fn is_handle(self) -> bool {
        self.extension().is_some() && !self.is_padding()
    }

    /// A pointer or a handle.
    pub fn is_address(self) -> bool {
        self.is_pointer() || self.is_handle()
    }

    /// The type with which clang fills the gaps in a constant buffer.
    pub fn is_padding(self) -> bool {
        self.extension().is_some_and(|(name, _)| matches!(&*name, "dx.Padding" | "spirv.Padding"))
    }

    /// OpenCL's `event_t`.
    pub fn is_event(self) -> bool {
        self.extension().is_some_and(|(name, _)| name == "spirv.Event")
    }

    pub fn is_packed_struct(self) -> bool {
        self.kind() == TypeKind::Struct && unsafe { LLVMIsPackedStruct(self.raw()) != 0 }
    }

    pub fn vector(self, lanes: usize) -> Type {
        Self::new(unsafe { LLVMVectorType(self.raw(), lanes as u32) })
    }

    /// A vector of this type, or for one lane the type itself.
    pub fn piece(self, lanes: usize) -> Type {
        if lanes == 1 { self } else { self.vector(lanes) }
    }

    pub fn array(self, length: u64) -> Type {
        Self::new(unsafe { LLVMArrayType2(self.raw(), length) })
    }

    /// The type of a function that returns this.
    pub fn function(self, parameters: &[Type]) -> Type {
        Self::new(unsafe {
            LLVMFunctionType(self.raw(), Self::raw_array(parameters), parameters.len() as u32, 0)
        })
    }

    /// An unnamed struct in the context of this type.
    pub fn literal_struct(self, fields: &[Type], packed: bool) -> Type {
        let (fields, count) = (Self::raw_array(fields), fields.len() as u32);
        Self::new(unsafe { LLVMStructTypeInContext(self.context(), fields, count, packed.into()) })
    }

    /// A struct with the body of `literal`, named after this one if this has a name.
    pub fn namesake(self, literal: Type, suffix: &str) -> Type {
        let Some(name) =
            self.struct_name().and_then(|name| CString::new(format!("{name}{suffix}")).ok())
        else {
            return literal;
        };
        let named = Self::new(unsafe { LLVMStructCreateNamed(self.context(), name.as_ptr()) });
        let (fields, packed) = (literal.parts(), literal.is_packed_struct());
        unsafe {
            LLVMStructSetBody(
                named.raw(),
                Self::raw_array(&fields),
                fields.len() as u32,
                packed.into(),
            )
        };
        named
    }
}

impl Module {
    pub fn int(self, bits: u32) -> Type {
        Type::new(unsafe { LLVMIntTypeInContext(self.context(), bits) })
    }

    /// `half`, `float` or `double`.
    pub fn float(self, bits: u32) -> Type {
        let make = match bits {
            16 => LLVMHalfTypeInContext,
            32 => LLVMFloatTypeInContext,
            64 => LLVMDoubleTypeInContext,
            _ => panic!("no float has {bits} bits"),
        };
        Type::new(unsafe { make(self.context()) })
    }

    /// The type that IR spells as `word`, among those that HLSL has.
    pub fn scalar_named(self, word: &str) -> Option<Type> {
        match word {
            "half" => Some(self.float(16)),
            "float" => Some(self.float(32)),
            "double" => Some(self.float(64)),
            "i1" | "i8" | "i16" | "i32" | "i64" => {
                word[1..].parse().ok().map(|bits| self.int(bits))
            }
            _ => None,
        }
    }

    /// How the name of an overloaded intrinsic spells a type.
    pub fn mangle(self, ty: Type) -> String {
        // LLVM mangles only for the intrinsics that it knows. This one takes any type.
        const MODEL: &str = "llvm.is.constant";
        let mut size = 0;
        let name = unsafe {
            let id = LLVMLookupIntrinsicID(MODEL.as_ptr().cast(), MODEL.len());
            LLVMIntrinsicCopyOverloadedName2(self.raw(), id, &mut ty.raw(), 1, &mut size)
        };
        unsafe { take_message(name as _) }.unwrap_or_default()[MODEL.len() + 1..].to_owned()
    }

    pub fn void(self) -> Type {
        Type::new(unsafe { LLVMVoidTypeInContext(self.context()) })
    }

    pub fn pointer(self, address_space: u32) -> Type {
        Type::new(unsafe { LLVMPointerTypeInContext(self.context(), address_space) })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.struct_name() {
            Some(name) => write!(out, "%{name}"),
            None => out.write_str(
                &unsafe { take_message(LLVMPrintTypeToString(self.raw())) }.unwrap_or_default(),
            ),
        }
    }
}
