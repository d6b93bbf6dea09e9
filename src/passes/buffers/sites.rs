//! The places where a kernel touches memory, whether by an instruction or by a builtin of OpenCL.

use smallvec::{SmallVec, smallvec};

use crate::analysis::opencl::{
    self, Atomic, Builtin, Builtins, Rounding, Second, Storage, VectorMove,
};
use crate::analysis::pointer::offset::Offset;
use crate::ir::{
    Access, AccessKind, Builder, Constant, Editor, Filter, Function, Inst, Opcode, Type, Value,
};

/// One value in memory, which one operand of an instruction leads to.
#[derive(Clone, Copy)]
pub struct Site {
    pub inst: Inst,
    pub pointer_index: usize,
    pub kind: AccessKind,
    pub is_atomic: bool,
    /// As it lies in memory.
    pub ty: Type,
    pub means: Means,
}

#[derive(Clone, Copy)]
pub enum Means {
    Instruction(Access),
    /// A `vload` or a `vstore`. The operand before its pointer counts steps of `stride` bytes from it.
    Vector {
        stride: u64,
        alignment: u64,
        rounds_to_nearest: bool,
    },
    /// A builtin that does more than a load or a store could.
    Builtin(Builtin),
}

/// In the order of the listing.
pub fn of_kernel(editor: &Editor, builtins: Builtins, kernel: Function) -> Vec<Site> {
    let sites = |inst: Inst| match inst.as_access() {
        Some(access) => Some(smallvec![Site::from(access)]),
        None => of_call(editor, inst, builtins.called_by(inst)?),
    };
    kernel.instructions(Filter::ACCESSES | Filter::CALLS).filter_map(sites).flatten().collect()
}

/// None for a builtin that touches no single value, or a call whose types do not fit its name.
pub fn of_call(editor: &Editor, call: Inst, builtin: Builtin) -> Option<SmallVec<[Site; 2]>> {
    use AccessKind::{Load, Store, Update};
    let site = |pointer_index, kind, is_atomic, ty| Site {
        inst: call,
        pointer_index,
        kind,
        is_atomic,
        ty,
        means: Means::Builtin(builtin),
    };
    let (operand_type, word) =
        (|index| Some(call.arguments().nth(index)?.ty()), editor.module.int(32));
    let sites: SmallVec<[Site; 2]> = match builtin {
        Builtin::Vector(vector) => smallvec![vector_site(editor, call, vector)?],
        Builtin::Atomic(atomic) => match atomic {
            Atomic::Load => smallvec![site(0, Load, true, call.ty())],
            Atomic::Store(value) => smallvec![site(0, Store, true, operand_type(value)?)],
            Atomic::Init => smallvec![site(0, Store, false, operand_type(1)?)],
            Atomic::Update | Atomic::CompareExchange => smallvec![site(0, Update, true, call.ty())],
            Atomic::CompareExchangeInPlace => {
                let ty = operand_type(2)?;
                smallvec![site(0, Update, true, ty), site(1, Update, false, ty)]
            }
            Atomic::SetFlag => smallvec![site(0, Update, true, word)],
            Atomic::ClearFlag => smallvec![site(0, Store, true, word)],
        },
        Builtin::SecondResult(result) if call.ty().scalar().is_float() => {
            let ty = if result == Second::Int { call.ty().with_scalar(word) } else { call.ty() };
            smallvec![site(call.argument_count().checked_sub(1)?, Store, false, ty)]
        }
        _ => return None,
    };
    let fits = |site: &Site| {
        site.ty.scalar().is_number()
            && operand_type(site.pointer_index).is_some_and(Type::is_pointer)
    };
    let pointers = call.arguments().filter(|argument| argument.ty().is_pointer()).count();
    (pointers == sites.len() && sites.iter().all(fits)).then_some(sites)
}

fn vector_site(editor: &Editor, call: Inst, vector: VectorMove) -> Option<Site> {
    let (layout, operand) = (editor.layout, |index| call.arguments().nth(index));
    let (value, pointer_index) =
        if vector.kind == AccessKind::Load { (call.ty(), 1) } else { (operand(0)?.ty(), 2) };
    let (index, pointer) = (operand(pointer_index - 1)?.ty(), operand(pointer_index)?.ty());
    let lanes = value.lanes().unwrap_or(1);
    let lane_bits = value.scalar().float_bits().or(value.scalar().integer_bits())?;
    let has_right_types = vector.lanes.map_or(lanes > 1, |named| named == lanes)
        && matches!(lane_bits, 8 | 16 | 32 | 64)
        && (vector.storage == Storage::Plain || (value.scalar().is_float() && lane_bits > 16))
        && (vector.kind == AccessKind::Load || call.ty() == editor.module.void())
        && pointer.is_pointer()
        && index.integer_bits()? >= layout.index_bits(pointer);
    if !has_right_types || editor.facts(value).has_scalable {
        return None;
    }
    let ty = if vector.storage == Storage::Plain {
        value
    } else {
        value.with_scalar(editor.module.float(16))
    };
    let lane_bytes = layout.store_size(ty.scalar());
    let (stride, alignment) = match vector.storage {
        Storage::AlignedHalves => [lane_bytes * lanes.next_power_of_two() as u64; 2].into(),
        Storage::Plain | Storage::Halves => (lane_bytes * lanes as u64, lane_bytes),
    };
    let rounds_to_nearest = match vector.rounding {
        Rounding::ByOperand => operand(3)?.is_zero(),
        rounding => rounding == Rounding::Nearest,
    };
    let means = Means::Vector { stride, alignment, rounds_to_nearest };
    Some(Site { inst: call, pointer_index, kind: vector.kind, is_atomic: false, ty, means })
}

impl From<Access> for Site {
    fn from(access: Access) -> Self {
        Self {
            inst: access.inst,
            pointer_index: access.pointer_index(),
            kind: access.kind,
            is_atomic: access.is_atomic(),
            ty: access.ty(),
            means: Means::Instruction(access),
        }
    }
}

impl Site {
    pub fn pointer(self) -> Value {
        self.inst.operand(self.pointer_index)
    }

    /// How far the value lies from the pointer.
    pub fn step(self) -> Offset {
        let mut step = Offset::default();
        if let Means::Vector { stride, .. } = self.means {
            step.add_index(self.inst.operand(self.pointer_index - 1), stride as i64);
        }
        step
    }

    pub fn alignment(self) -> u64 {
        match self.means {
            Means::Instruction(access) => access.alignment(),
            Means::Vector { alignment, .. } => alignment,
            Means::Builtin(_) => 1,
        }
    }

    pub fn is_volatile(self) -> bool {
        matches!(self.means, Means::Instruction(access) if access.is_volatile())
    }

    /// The name of the builtin, if it is one.
    pub fn builtin_name(self) -> Option<String> {
        opencl::name_of(self.inst)
    }

    /// Has it touch the value at `address`.
    pub fn redirect(self, builder: &Builder, mut address: Value) {
        let editor = builder.editor;
        if !matches!(self.means, Means::Instruction(_)) {
            // A builtin's name says which address space it takes.
            address = builder.cast(Opcode::AddrSpaceCast, address, self.pointer().ty());
        }
        if let Means::Vector { .. } = self.means {
            let index = self.pointer_index - 1;
            editor.set_operand(*self.inst, index, Constant::zero(self.inst.operand(index).ty()));
            editor.forget_argument_address(self.inst, self.pointer_index);
        }
        editor.set_operand(*self.inst, self.pointer_index, address);
    }

    /// A load or a store to take the place of a `vload` or a `vstore`, and what stands for the call's
    /// result. The caller must still give it its address.
    pub fn expand(self, builder: &Builder) -> (Access, Option<Value>) {
        let (pointer, alignment) = (self.pointer(), self.alignment());
        let convert = |value: Value, ty| {
            if value.ty() == ty { value } else { builder.resize_float(value, ty) }
        };
        let (inst, result) = if self.kind == AccessKind::Load {
            let load = builder.load(self.ty, pointer, alignment);
            (load, Some(convert(*load, self.inst.ty())))
        } else {
            (builder.store(convert(self.inst.operand(0), self.ty), pointer, alignment), None)
        };
        (Access { inst, kind: self.kind }, result)
    }
}
