//! Values and their uses.

use smallvec::SmallVec;

use std::iter::successors;
use std::ptr::NonNull;

use super::{Function, Type};

use crate::ffi::llvm::LLVMValue;
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::LLVMValueRef;
use crate::ffi::shim::*;

/// Any value: an instruction, an argument, a constant or a global.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(NonNull<LLVMValue>);

/// Declares a kind of value, which dereferences to [`Value`], and the checked cast to it.
macro_rules! value_kind {
    ($(#[$doc:meta])* $name:ident, $cast:ident, $test:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub(super) Value);

        impl std::ops::Deref for $name {
            type Target = Value;
            fn deref(&self) -> &Value {
                &self.0
            }
        }

        impl Value {
            pub fn $cast(self) -> Option<$name> {
                self.passes($test).then_some($name(self))
            }
        }
    };
}
pub(super) use value_kind;

impl Value {
    pub(super) fn new(raw: LLVMValueRef) -> Self {
        Self::maybe(raw).expect("LLVM returned no value")
    }

    pub(super) fn maybe(raw: LLVMValueRef) -> Option<Self> {
        NonNull::new(raw).map(Self)
    }

    pub(super) fn raw(self) -> LLVMValueRef {
        self.0.as_ptr()
    }

    /// The C API takes arrays as mutable, but does not write them.
    pub(super) fn raw_array(values: &[Self]) -> *mut LLVMValueRef {
        values.as_ptr().cast_mut().cast()
    }

    pub(super) fn passes(self, is_a: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> bool {
        !unsafe { is_a(self.raw()) }.is_null()
    }

    pub fn ty(self) -> Type {
        Type::new(unsafe { LLVMTypeOf(self.raw()) })
    }

    /// Lends the name, which LLVM frees when the value is renamed, to code that cannot do that.
    fn read_name<T>(self, read: impl FnOnce(&[u8]) -> T) -> T {
        let mut size = 0;
        let data = unsafe { LLVMGetValueName2(self.raw(), &mut size) };
        read(if size == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data.cast(), size) } })
    }

    pub fn name(self) -> String {
        self.read_name(|name| String::from_utf8_lossy(name).into_owned())
    }

    pub fn name_starts_with(self, prefix: &str) -> bool {
        self.read_name(|name| name.starts_with(prefix.as_bytes()))
    }

    pub fn has_name(self) -> bool {
        unsafe { sp_has_name(self.raw()) }
    }

    pub fn set_name(self, name: &str) {
        unsafe { LLVMSetValueName2(self.raw(), name.as_ptr().cast(), name.len()) }
    }

    /// Moves the name of `other` here, unless this is a constant or has a name.
    pub fn take_name(self, other: Value) {
        if !self.has_name() && (self.as_inst().is_some() || self.is_argument() || self.is_global())
        {
            unsafe { sp_take_name(self.raw(), other.raw()) }
        }
    }

    /// Names this as a part of `whole`, as in `x.i0`, if `whole` has a name and this has no other.
    pub fn name_after(self, whole: Value, infix: &str, number: usize) -> Value {
        unsafe { sp_name_after(self.raw(), whole.raw(), infix.into(), number) };
        self
    }

    pub fn is_argument(self) -> bool {
        self.passes(LLVMIsAArgument)
    }

    /// A function, variable or alias.
    pub fn is_global(self) -> bool {
        self.passes(LLVMIsAGlobalValue)
    }

    /// The function of an argument or an instruction.
    pub fn owner(self) -> Option<Function> {
        match self.as_inst() {
            Some(inst) => Some(inst.function()),
            None => self
                .is_argument()
                .then(|| Function(Self::new(unsafe { LLVMGetParamParent(self.raw()) }))),
        }
    }

    pub fn is_never_poison(self) -> bool {
        unsafe { sp_is_never_poison(self.raw()) }
    }

    /// The operands of an instruction or a constant.
    pub fn operand_count(self) -> usize {
        debug_assert!(self.passes(LLVMIsAUser));
        unsafe { LLVMGetNumOperands(self.raw()) as usize }
    }

    pub fn operand(self, index: usize) -> Value {
        debug_assert!(index < self.operand_count());
        Self::new(unsafe { LLVMGetOperand(self.raw(), index as u32) })
    }

    pub fn operands(self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    /// Changes an operand of an instruction or a global, and leaves the old one to the caller.
    pub fn redirect_operand(self, index: usize, value: Value) {
        debug_assert!(
            (self.as_inst().is_some() || self.is_global()) && index < self.operand_count()
        );
        unsafe { LLVMSetOperand(self.raw(), index as u32, value.raw()) }
    }

    /// The same for each operand that is `old`.
    pub fn redirect_uses(self, old: Value, new: Value) {
        let uses = (0..self.operand_count()).filter(|&at| self.operand(at) == old);
        uses.for_each(|at| self.redirect_operand(at, new));
    }

    /// The user of each use as they are now, so one user can come twice. LLVM keeps constants that
    /// nothing uses any more, and those do not count.
    pub fn users(self) -> smallvec::IntoIter<[Value; 4]> {
        let is_constant = self.is_constant();
        let is_live = |user: &Value| {
            !is_constant
                || !user.is_constant()
                || user.is_global()
                || unsafe { sp_is_constant_used(user.raw()) }
        };
        self.walk_users().filter(is_live).collect::<SmallVec<_>>().into_iter()
    }

    /// Private, since an edit can free the use that this has got to.
    fn walk_users(self) -> impl Iterator<Item = Value> {
        let first = NonNull::new(unsafe { LLVMGetFirstUse(self.raw()) });
        successors(first, |used| NonNull::new(unsafe { LLVMGetNextUse(used.as_ptr()) }))
            .map(|used| Self::new(unsafe { LLVMGetUser(used.as_ptr()) }))
    }

    pub fn is_used(self) -> bool {
        self.walk_users().next().is_some()
    }

    pub fn only_user(self) -> Option<Value> {
        self.walk_users().next().filter(|_| self.has_one_use())
    }

    pub fn has_one_use(self) -> bool {
        self.walk_users().take(2).count() == 1
    }
}
