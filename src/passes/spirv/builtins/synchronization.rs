//! Atomics, fences and barriers, with their scope and their ordering spelled out.
//!
//! The back end lacks many of them, among them `atomic_inc`, `atomic_min` and `mem_fence`. It makes
//! `atomic_fetch_add` relaxed and limits it to one work-group, takes the order of an explicit load for
//! its scope, and misreads any order, scope or flags that are not constant.

use super::Call;
use crate::analysis::opencl::{Atomic, atomic_named, atomic_operation};
use crate::ir::intrinsics::{is_unsigned, mangle};
use crate::ir::{Constant, Opcode, Order, Type, Value};
use crate::target::Space;

// OpenCL C's `memory_order`.
const RELAXED: i64 = 0;
const ACQUIRE: i64 = 2;
const RELEASE: i64 = 3;
const ACQUIRE_RELEASE: i64 = 4;
const SEQUENTIAL: i64 = 5;
// Its `memory_scope`.
const WORK_GROUP: i64 = 1;
const DEVICE: i64 = 2;
const ALL_DEVICES: i64 = 3;
const SUB_GROUP: i64 = 4;
// Its `cl_mem_fence_flags`.
const LOCAL: i64 = 1;
const GLOBAL: i64 = 2;
const IMAGES: i64 = 4;

impl Call<'_> {
    fn word(&self, number: i64) -> Value {
        Constant::int(self.editor.module.int(32), number)
    }

    /// The arguments from `start` on, which are all `i32`, and defaults for those that are left out.
    fn options<const N: usize>(&self, start: usize, defaults: [i64; N]) -> Option<[Value; N]> {
        let given = self.arguments.get(start..)?;
        (given.len() <= N && given.iter().all(|it| it.ty() == self.word(0).ty())).then(|| {
            std::array::from_fn(|at| given.get(at).copied().unwrap_or(self.word(defaults[at])))
        })
    }

    /// SPIR-V's `Scope` for a `memory_scope`, which picks one of these hexadecimal digits from the right.
    fn scope(&self, scope: Value) -> Value {
        let scope = self.term(scope);
        (scope.like(0x30124) >> (scope << 2) & 0xf).value
    }

    /// SPIR-V's `Memory Semantics`. Unless it is relaxed, the order has a bit, and so has each kind of memory.
    fn semantics(&self, order: Value, flags: Value) -> Value {
        let [order, flags] = [order, flags].map(|value| self.term(value));
        let memories = (flags & (LOCAL | GLOBAL)) << 8 | (flags & IMAGES) << 9;
        order.eq(RELAXED).select(order, order.like(1) << order >> 1 | memories).value
    }

    /// Calls the `__spirv_` function of an instruction. A pointer among its operands points at a `cell`.
    fn instruction(
        &self,
        name: &str,
        result: Type,
        cell: Option<Type>,
        operands: &[Value],
    ) -> Value {
        let symbol =
            mangle(&format!("__spirv_{name}"), operands, cell).expect("the operands are words");
        self.perform(&symbol, result, operands)
    }
}

pub fn barrier(call: &Call) -> Option<Value> {
    let group = if call.name.starts_with("sub_group") { SUB_GROUP } else { WORK_GROUP };
    let ([flags, scope], void) = (call.options(0, [0, group])?, call.editor.module.void());
    let is_right = group == WORK_GROUP && call.arguments.len() == 1 && flags.is_constant();
    (!is_right && call.inst.ty() == void).then(|| {
        let [waiting, scope] = [call.word(group), scope].map(|scope| call.scope(scope));
        let semantics = call.semantics(call.word(SEQUENTIAL), flags);
        call.instruction("ControlBarrier", void, None, &[waiting, scope, semantics])
    })
}

pub fn fence(call: &Call) -> Option<Value> {
    let order = match call.name {
        "read_mem_fence" => ACQUIRE,
        "write_mem_fence" => RELEASE,
        _ => ACQUIRE_RELEASE,
    };
    let ([flags, order, scope], void) =
        (call.options(0, [0, order, WORK_GROUP])?, call.editor.module.void());
    (call.inst.ty() == void).then(|| {
        call.instruction(
            "MemoryBarrier",
            void,
            None,
            &[call.scope(scope), call.semantics(order, flags)],
        )
    })
}

pub fn atomic(call: &Call) -> Option<Value> {
    Some(AtomicCall::read(call)?.build(call))
}

/// An atomic `load` or `store`.
pub fn atomic_move(call: &Call) -> Option<Value> {
    let access = call.inst.as_access()?;
    let is_shared =
        !matches!(call.editor.space(access.pointer()), Space::Private | Space::Constant);
    (is_shared && is_word(access.ty())).then_some(())?;
    let (kind, instruction, values) = match call.inst.opcode() {
        Opcode::Load => (Atomic::Load, "Load", Vec::new()),
        _ => (Atomic::Store(1), "Store", vec![access.stored()]),
    };
    let order = call.word(match access.order() {
        Order::Relaxed => RELAXED,
        Order::Acquire => ACQUIRE,
        Order::Release => RELEASE,
        Order::Sequential => SEQUENTIAL,
    });
    let scope = call.word(if access.reaches_system() { ALL_DEVICES } else { DEVICE });
    let (object, cell) = (access.pointer(), access.ty());
    Some(
        AtomicCall {
            kind,
            instruction,
            object,
            cell,
            values,
            order,
            order_on_failure: order,
            scope,
        }
        .build(call),
    )
}

fn is_word(ty: Type) -> bool {
    matches!(ty.integer_bits().or(ty.float_bits()), Some(32 | 64))
}

/// A call of an atomic builtin whose types fit its name.
struct AtomicCall {
    kind: Atomic,
    /// What follows `OpAtomic`.
    instruction: &'static str,
    object: Value,
    /// The type of what `object` holds.
    cell: Type,
    values: Vec<Value>,
    order: Value,
    order_on_failure: Value,
    scope: Value,
}

impl AtomicCall {
    fn read(call: &Call) -> Option<Self> {
        let (kind, operation) = (atomic_named(call.name)?, atomic_operation(call.name)?);
        let is_step = matches!(operation, "inc" | "dec");
        let (module, argument) =
            (call.editor.module, |at| call.arguments.get(at).map(|it: &Value| it.ty()));
        let (value_count, cell, result) = match kind {
            Atomic::Init => return None,
            Atomic::SetFlag => (0, module.int(32), module.int(1)),
            Atomic::ClearFlag => (0, module.int(32), module.void()),
            Atomic::Load => (0, call.inst.ty(), call.inst.ty()),
            Atomic::Update if is_step => (0, call.inst.ty(), call.inst.ty()),
            Atomic::Update => (1, argument(1)?, argument(1)?),
            Atomic::Store(_) => (1, argument(1)?, module.void()),
            Atomic::CompareExchange => (
                2,
                argument(2)?,
                argument(1).filter(|it| it.is_integer() && Some(*it) == argument(2))?,
            ),
            Atomic::CompareExchangeInPlace => {
                (2, argument(2)?, argument(1)?.is_pointer().then(|| module.int(1))?)
            }
        };

        (argument(0)?.is_pointer() && is_word(cell) && call.inst.ty() == result).then_some(())?;

        // The functions of OpenCL C 1 take plain integers, and order nothing.
        let order = if call.codes.contains("_Atomic") { SEQUENTIAL } else { RELAXED };
        let [order, order_on_failure, scope] = if kind == Atomic::CompareExchangeInPlace {
            call.options(1 + value_count, [order, order, DEVICE])?
        } else {
            let [order, scope] = call.options(1 + value_count, [order, DEVICE])?;
            [order, order, scope]
        };
        let instruction = instruction(operation, cell, is_unsigned(call.codes))?;
        let values = if is_step {
            vec![Constant::int(cell, 1)]
        } else {
            call.arguments[1..=value_count].to_vec()
        };
        Some(Self {
            kind,
            instruction,
            object: call.arguments[0],
            cell,
            values,
            order,
            order_on_failure,
            scope,
        })
    }

    fn build(&self, call: &Call) -> Value {
        let (builder, result) = (call.builder(), call.inst.ty());
        match (self.kind, &self.values[..]) {
            (Atomic::CompareExchange, &[expected, desired]) => {
                self.exchange_if(call, expected, desired)
            }
            (Atomic::CompareExchangeInPlace, &[place, desired]) => {
                // SPIR-V compares only integers.
                let bytes = call.editor.layout.size(self.cell);
                let word = call.editor.module.int(8 * bytes as u32);
                let expected = *builder.load(word, place, bytes);
                let found =
                    self.exchange_if(call, expected, builder.cast(Opcode::BitCast, desired, word));
                let differs = call.term(expected).ne(call.term(found));
                builder.when(differs.value, || {
                    builder.store(found, place, bytes);
                    None
                });
                (!differs).value
            }
            (_, &[value]) if self.cell.is_float() && atomic_operation(call.name) == Some("sub") => {
                self.perform(call, result, self.cell, &[builder.negate_float(value)])
            }
            (_, values) => self.perform(call, result, self.cell, values),
        }
    }

    fn exchange_if(&self, call: &Call, expected: Value, desired: Value) -> Value {
        let rest = [self.semantics(call, self.order_on_failure), desired, expected];
        self.perform(call, desired.ty(), desired.ty(), &rest)
    }

    fn perform(&self, call: &Call, result: Type, cell: Type, rest: &[Value]) -> Value {
        let first = [self.object, call.scope(self.scope), self.semantics(call, self.order)];
        call.instruction(
            &format!("Atomic{}", self.instruction),
            result,
            Some(cell),
            &[&first, rest].concat(),
        )
    }

    /// An atomic orders the kind of memory that it is in.
    fn semantics(&self, call: &Call, order: Value) -> Value {
        let flags = match call.editor.space(self.object) {
            Space::Workgroup => LOCAL,
            Space::Global => GLOBAL,
            _ => LOCAL | GLOBAL,
        };
        call.semantics(order, call.word(flags))
    }
}

fn instruction(operation: &str, cell: Type, is_unsigned: bool) -> Option<&'static str> {
    Some(match operation {
        "load" => "Load",
        "store" => "Store",
        "xchg" | "exchange" => "Exchange",
        "flag_test_and_set" => "FlagTestAndSet",
        "flag_clear" => "FlagClear",
        // A strong exchange serves for a weak one, which SPIR-V lacks from 1.4 on.
        "cmpxchg" | "compare_exchange_strong" | "compare_exchange_weak" => "CompareExchange",
        "add" | "sub" if cell.is_float() => "FAddEXT",
        // `min` and `max` would need an extension that the back end may not be allowed to use.
        _ if cell.is_float() => return None,
        "add" | "inc" => "IAdd",
        "sub" | "dec" => "ISub",
        "and" => "And",
        "or" => "Or",
        "xor" => "Xor",
        "min" if is_unsigned => "UMin",
        "min" => "SMin",
        "max" if is_unsigned => "UMax",
        "max" => "SMax",
        _ => return None,
    })
}
