//! `spirv-fit-builtins`: respells the functions of OpenCL C that the back end lacks or gets wrong.
//!
//! ```llvm
//! %old = call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
//! ; becomes, with the device as its scope and no ordering,
//! %old = call i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 1)
//! ```
//!
//! A function that the back end lacks would stay an import, which a driver need not resolve. A
//! `__spirv_` function becomes one instruction with the same operands, in the Khronos translator too.
//! An atomic `load` or `store`, which the back end would make plain, becomes such a call too. A call
//! whose types do not fit its name is left alone.

mod copies;
mod synchronization;
mod values;

use std::cell::OnceCell;

use crate::analysis::opencl::{Builtin, Builtins};
use crate::ir::intrinsics::{demangle, mangle};
use crate::ir::{Builder, Editor, Filter, Function, Inst, Opcode, Pass, Type, Value};
use crate::rewrite::formula::{Formula, Term};
use crate::target::Faults;

type Respell = fn(&Call) -> Option<Value>;

pub fn run(pass: &mut Pass) {
    if !pass.target().faults.contains(Faults::MISREADS_BUILTINS) {
        return;
    }
    if !pass.lacks(Filter::ATOMIC_MOVES) {
        pass.edit(|editor| {
            let moves =
                editor.module.functions().flat_map(|it| it.instructions(Filter::ATOMIC_MOVES));
            for inst in Vec::from_iter(moves) {
                Call::at(editor, inst).replace(synchronization::atomic_move);
            }
        });
    }
    if !pass.lacks(Filter::CALLS) {
        pass.edit(|editor| {
            let mut declared: Vec<Function> = editor.module.functions().collect();
            declared.retain(|callee| callee.is_declaration() && callee.name_starts_with("_Z"));
            let builtins = Builtins::of(editor);
            if builtins.is_opencl {
                declared.into_iter().for_each(|callee| fit_calls(editor, builtins, callee));
            }
        });
    }
}

fn fit_calls(editor: &Editor, builtins: Builtins, callee: Function) {
    let symbol = callee.name();
    let Some((name, codes)) = demangle(&symbol).filter(|(name, _)| !name.starts_with("__")) else {
        return;
    };
    // The order matters: splitting a block from its end backwards would be quadratic.
    let mut calls = callee.calls();
    calls.retain(|call| call.opcode() == Opcode::Call);
    let Some(&first) = calls.first() else { return };
    let respell: Respell = match (builtins.called_by(first), name) {
        (Some(Builtin::Atomic(_)), _) => synchronization::atomic,
        (Some(Builtin::Inert), _) if name.ends_with("barrier") => synchronization::barrier,
        (Some(Builtin::Inert), _) if name.ends_with("_fence") => synchronization::fence,
        (Some(Builtin::GroupCopy(_)), _) => {
            copies::share_null_events(editor, first.ty());
            copies::with_stride
        }
        (_, "ldexp") => values::with_exponent_for_each_lane,
        (_, "get_image_channel_data_type") => return values::renumber(editor, callee, &calls),
        _ if name.starts_with("convert_") => values::to_half_or_double,
        _ => return,
    };
    for call in calls {
        Call { name, codes, arguments: call.arguments().collect(), ..Call::at(editor, call) }
            .replace(respell);
    }
    if !callee.is_used() {
        editor.erase_object(*callee);
    }
}

/// A call of a builtin, or an instruction that becomes one.
struct Call<'c> {
    editor: &'c Editor,
    inst: Inst,
    name: &'c str,
    /// The mangled types of the parameters.
    codes: &'c str,
    arguments: Vec<Value>,
    /// Made late, since a builder counts as a change.
    formula: OnceCell<Formula<'c>>,
}

impl<'c> Call<'c> {
    fn at(editor: &'c Editor, inst: Inst) -> Self {
        Self { editor, inst, name: "", codes: "", arguments: Vec::new(), formula: OnceCell::new() }
    }

    /// Unless `respell` declines.
    fn replace(&self, respell: Respell) {
        respell(self).into_iter().for_each(|new| self.editor.replace(self.inst, new));
    }

    fn formula(&self) -> &Formula<'c> {
        self.formula.get_or_init(|| Formula::before(self.editor, self.inst))
    }

    fn term(&self, value: Value) -> Term<'_> {
        self.formula().term(value)
    }

    fn builder(&self) -> &Builder<'c> {
        &self.formula().builder
    }

    /// Calls a builtin that only computes.
    fn compute(&self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (symbol, signature) =
            (mangle(name, arguments, None)?, signature(self.inst.ty(), arguments));
        let callee = self.editor.module.declare_spir_builtin(&symbol, signature);
        Some(*self.builder().call(callee, arguments))
    }

    /// Calls a builtin that other threads may notice.
    fn perform(&self, symbol: &str, result: Type, arguments: &[Value]) -> Value {
        let callee = self.editor.module.declare_spir_function(symbol, signature(result, arguments));
        self.editor.set_flag(callee, "convergent", true);
        self.editor.set_flag(callee, "nounwind", true);
        *self.builder().call(callee, arguments)
    }
}

fn signature(result: Type, arguments: &[Value]) -> Type {
    result.function(&Vec::from_iter(arguments.iter().map(|argument| argument.ty())))
}
