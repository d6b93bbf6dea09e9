//! Whether a kernel may touch global memory that does not come from its arguments. If it cannot, a
//! runtime need keep only the argument buffers resident. What is unknown counts as touching.

use super::intel::Resource;
use super::sites::{self, Site};
use crate::analysis::opencl::{self, Builtin, Builtins};
use crate::analysis::pointer::origins::{Kinds, Origins};
use crate::analysis::pointer::uses::Transfer;
use crate::ir::intrinsics::{Intrinsic, Masked};
use crate::ir::{AccessKind, Editor, Filter, Function, Inst, Map, Opcode, Value};
use crate::target::Space;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Touches {
    pub load: bool,
    pub store: bool,
    pub atomic: bool,
}

impl Touches {
    const LOAD: Self = Self { load: true, store: false, atomic: false };
    const STORE: Self = Self { load: false, store: true, atomic: false };
    const ALL: Self = Self { load: true, store: true, atomic: true };

    fn of(kind: AccessKind, is_atomic: bool) -> Self {
        let is_plain_update = kind == AccessKind::Update && !is_atomic;
        Self {
            load: kind == AccessKind::Load || is_plain_update,
            store: kind == AccessKind::Store || is_plain_update,
            atomic: is_atomic,
        }
    }

    /// Adds the flags of `other`, and says whether any of them is new.
    fn add(&mut self, other: Self) -> bool {
        let old = *self;
        *self = Self {
            load: old.load | other.load,
            store: old.store | other.store,
            atomic: old.atomic | other.atomic,
        };
        *self != old
    }
}

/// What a function and its callees touch.
#[derive(Clone, Default)]
struct Summary {
    elsewhere: Touches,
    /// Through each parameter.
    parameters: Vec<Touches>,
}

pub struct Residency<'e> {
    editor: &'e Editor,
    builtins: Builtins,
    origins: Origins<'e>,
    summaries: Map<Function, Summary>,
    callers: Map<Function, Vec<Inst>>,
    parameter_numbers: Map<Value, usize>,
    /// Functions that have not been read yet.
    unread: Vec<Function>,
}

impl<'e> Residency<'e> {
    pub fn of(editor: &'e Editor, builtins: Builtins, kernels: &[Function]) -> Self {
        let origins = Origins::new(editor);
        let mut residency = Self {
            editor,
            builtins,
            origins,
            summaries: Map::default(),
            callers: Map::default(),
            parameter_numbers: Map::default(),
            unread: Vec::new(),
        };
        kernels.iter().for_each(|&kernel| residency.discover(kernel));
        let mut changed = Vec::new();
        while let Some(function) = residency.unread.pop() {
            function
                .instructions(Filter::MEMORY)
                .filter(|inst| inst.may_read() || inst.may_write())
                .for_each(|inst| residency.read(inst));
            changed.push(function);
        }
        // A summary only grows, and by a few bits, so this ends even under recursion.
        while let Some(callee) = changed.pop() {
            let summary = residency.summaries[&callee].clone();
            for call in residency.callers.get(&callee).cloned().unwrap_or_default() {
                let mut grew = residency.summary(call).elsewhere.add(summary.elsewhere);
                for (argument, &touches) in call.arguments().zip(&summary.parameters) {
                    grew |= residency.note(call, argument, touches);
                }
                changed.extend(grew.then(|| call.function()));
            }
        }
        residency
    }

    pub fn outside_arguments(&self, kernel: Function) -> Touches {
        self.summaries[&kernel].elsewhere
    }

    fn discover(&mut self, function: Function) {
        self.summaries.entry(function).or_insert_with(|| {
            self.unread.push(function);
            self.parameter_numbers.extend(function.parameters().zip(0..));
            Summary {
                parameters: vec![Touches::default(); function.parameters().len()],
                ..Summary::default()
            }
        });
    }

    fn summary(&mut self, inst: Inst) -> &mut Summary {
        self.summaries.get_mut(&inst.function()).expect("the function was discovered")
    }

    fn read(&mut self, inst: Inst) {
        if let Some(access) = inst.as_access() {
            self.read_site(access.into());
        } else if inst.opcode().is_call() {
            self.read_call(inst);
        } else if inst.opcode() != Opcode::Fence {
            self.summary(inst).elsewhere = Touches::ALL;
        }
    }

    fn read_site(&mut self, site: Site) {
        self.note(site.inst, site.pointer(), Touches::of(site.kind, site.is_atomic));
    }

    /// Returns None, with nothing recorded, for a call whose operands do not fit its name.
    fn read_builtin(&mut self, call: Inst, builtin: Builtin) -> Option<()> {
        let operand = |index| call.arguments().nth(index);
        match builtin {
            Builtin::Inert | Builtin::Query(_) | Builtin::SampledImage => {}
            Builtin::GroupCopy(at) => {
                let (destination, source) = (operand(at)?, operand(at + 1)?);
                self.note(call, destination, Touches::STORE);
                self.note(call, source, Touches::LOAD);
            }
            Builtin::Prefetch => _ = self.note(call, operand(0)?, Touches::LOAD),
            Builtin::Block(kind) => _ = self.note(call, operand(0)?, Touches::of(kind, false)),
            Builtin::Image(kind) => {
                let is_pair =
                    |&it: &Inst| self.builtins.called_by(it) == Some(Builtin::SampledImage);
                let holder = operand(0)?.as_inst().filter(is_pair).unwrap_or(call);
                self.note(call, holder.arguments().next()?, Touches::of(kind, false));
                // Where a sampler is a pointer, it points at a description that is read.
                for sampler in holder.arguments().skip(1).filter(|it| it.ty().is_pointer()) {
                    self.note(call, sampler, Touches::LOAD);
                }
            }
            Builtin::Vector(_) | Builtin::Atomic(_) | Builtin::SecondResult(_) => {
                sites::of_call(self.editor, call, builtin)?
                    .into_iter()
                    .for_each(|it| self.read_site(it));
            }
        }
        Some(())
    }

    fn read_call(&mut self, call: Inst) {
        if self.builtins.called_by(call).and_then(|it| self.read_builtin(call, it)).is_some() {
            return;
        }
        if let Some(transfer) = Transfer::of(self.editor, call) {
            self.note(call, transfer.destination().0, Touches::STORE);
            transfer
                .source()
                .into_iter()
                .for_each(|(source, _)| _ = self.note(call, source, Touches::LOAD));
            return;
        }
        if let Some(callee) = call.callee().filter(|callee| {
            !callee.is_declaration() && !callee.is_interposable() && !callee.is_variadic()
        }) {
            self.discover(callee);
            self.callers.entry(callee).or_default().push(call);
            // The copy of a `byval` argument is made by the call.
            let copied = call
                .arguments()
                .enumerate()
                .filter(|&(index, _)| callee.parameter_has(index, "byval"));
            copied.for_each(|(_, argument)| _ = self.note(call, argument, Touches::LOAD));
            return;
        }
        let (touches, only_arguments) = match self.editor.intrinsic(call) {
            Some(Intrinsic::Lifetime) => return,
            Some(Intrinsic::Masked(Masked::Load | Masked::Gather | Masked::ExpandLoad)) => {
                (Touches::LOAD, true)
            }
            Some(Intrinsic::Masked(Masked::Store | Masked::Scatter | Masked::CompressStore)) => {
                (Touches::STORE, true)
            }
            _ if call.only_accesses_hidden_memory() => return,
            _ => (
                Touches { load: call.may_read(), store: call.may_write(), atomic: true },
                call.only_accesses_arguments(),
            ),
        };
        if only_arguments {
            call.arguments()
                .filter(|argument| argument.ty().scalar().is_pointer())
                .for_each(|pointer| _ = self.note(call, pointer, touches));
        } else {
            self.summary(call).elsewhere.add(touches);
        }
    }

    /// Records that `inst` touches memory through `pointer`, and says whether a summary grew.
    fn note(&mut self, inst: Inst, pointer: Value, touches: Touches) -> bool {
        let is_local = |pointer: Value| {
            let space = pointer.ty().scalar().address_space();
            matches!(self.editor.target.space(space), Space::Private | Space::Workgroup)
                || Resource::is_workgroup(space)
        };
        if touches == Touches::default()
            || (pointer.ty().scalar().is_pointer() && is_local(pointer))
        {
            return false;
        }
        if let Some(&image) =
            self.parameter_numbers.get(&pointer).filter(|_| pointer.ty().is_handle())
        {
            return self.summary(inst).parameters[image].add(touches);
        }
        let origin = self.origins.of(pointer);
        if origin.root.is_some_and(|root| is_local(root) || opencl::variable(root).is_some()) {
            return false;
        }
        let is_foreign = !pointer.ty().scalar().is_pointer()
            || origin.kinds.intersects(Kinds::GLOBAL | Kinds::RESOURCE | Kinds::UNKNOWN);
        let parameter = origin.root.and_then(|root| self.parameter_numbers.get(&root).copied());
        let (function, summary) = (inst.function(), self.summary(inst));
        let mut grew = is_foreign && summary.elsewhere.add(touches);
        if let Some(number) = parameter {
            grew |= summary.parameters[number].add(touches);
        } else if origin.kinds.intersects(Kinds::ARGUMENT) {
            let pointers = summary
                .parameters
                .iter_mut()
                .zip(function.parameters())
                .filter(|(_, parameter)| parameter.ty().is_pointer());
            pointers.for_each(|(through, _)| grew |= through.add(touches));
        }
        grew
    }
}
