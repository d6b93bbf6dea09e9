//! The places where a vector or an aggregate must stay whole, and why.

use super::pointer::origins::{Kinds, Origins};
use crate::ir::intrinsics::{self, Intrinsic};
use crate::ir::{
    Access, AccessKind, Editor, Filter, Function, Inst, Opcode, Reason, TypeKind, Value,
};
use crate::target::Conventions;

pub const SIGNATURE: Reason =
    Reason { name: "Signature", text: "it is part of a function's signature" };
pub const CALL: Reason = Reason { name: "Call", text: "it is passed to or returned by a call" };
pub const INLINE_ASSEMBLY: Reason =
    Reason { name: "InlineAssembly", text: "it is an operand or result of inline assembly" };
pub const INTRINSIC: Reason = Reason { name: "Intrinsic", text: "the intrinsic is not lane-wise" };
pub const VOLATILE: Reason = Reason { name: "Volatile", text: "the access is volatile" };
pub const ATOMIC: Reason = Reason { name: "Atomic", text: "the access is atomic" };
pub const RESOURCE: Reason = Reason {
    name: "Resource",
    text: "it is in a resource, a constant buffer or an interface variable",
};
pub const SCALABLE: Reason =
    Reason { name: "Scalable", text: "its length is not known until run time" };
pub const OPAQUE: Reason = Reason { name: "Opaque", text: "the instruction has no scalar form" };
const LARGE: Reason =
    Reason { name: "Large", text: "it is too large to take apart, and a boundary needs it whole" };
const NO_ROOM: Reason =
    Reason { name: "NoRoom", text: "nothing can be inserted beside a catchswitch" };

/// A struct or an array with more leaves than this is copied through memory, not taken apart.
pub const MAX_LEAVES: u64 = 256;

/// Why an access may not be split.
pub fn of_access(access: Access, origins: &mut Origins) -> Option<Reason> {
    match access {
        _ if access.is_volatile() => Some(VOLATILE),
        _ if access.is_atomic() => Some(ATOMIC),
        _ if !origins.of(access.pointer()).is_resource() => None,
        _ => (!is_illegal_in_buffer(access, origins)).then_some(RESOURCE),
    }
}

/// Where a buffer's members have addresses, an access of a type that the target lacks is split too.
fn is_illegal_in_buffer(access: Access, origins: &mut Origins) -> bool {
    let (target, ty) = (origins.editor.target, access.ty());
    let is_illegal =
        ty.is_aggregate() || ty.lanes().is_some_and(|lanes| !target.vectors.has(lanes));
    is_illegal
        && target.conventions.contains(Conventions::PATHS_INTO_BUFFERS)
        && !origins.of(access.pointer()).kinds.contains(Kinds::TEXEL)
}

/// Why an instruction keeps its vectors, whatever a pass is asked to split.
pub fn of_instruction(editor: &Editor, inst: Inst, origins: &mut Origins) -> Option<Reason> {
    let is_scalable = |value: Value| value.ty().kind() == TypeKind::ScalableVector;
    match inst.opcode() {
        Opcode::Ret => Some(SIGNATURE),
        Opcode::Load | Opcode::Store | Opcode::AtomicRmw | Opcode::CmpXchg => {
            let access = inst.as_access()?;
            of_access(access, origins)
                .or_else(|| carries_large_aggregate(editor, access, origins).then_some(LARGE))
        }
        Opcode::Phi if inst.ty().is_aggregate() => {
            let mut blocks = (0..inst.operand_count())
                .map(|edge| inst.incoming_block(edge))
                .chain([inst.block()]);
            blocks.any(|block| !block.has_room()).then_some(NO_ROOM)
        }
        Opcode::Call if editor.intrinsic(inst).is_some() => match editor.intrinsic(inst)? {
            Intrinsic::ResourcePointer | Intrinsic::Resource(_) | Intrinsic::Subscript => {
                Some(RESOURCE)
            }
            Intrinsic::LaneWise(_) if inst.ty().is_vector() => None,
            _ if inst.arguments().chain([*inst]).any(is_scalable) => Some(SCALABLE),
            Intrinsic::Masked(_) | Intrinsic::Predicated(_) => {
                let mut pointers = inst.arguments().filter(|argument| argument.ty().is_pointer());
                pointers.any(|pointer| origins.of(pointer).is_resource()).then_some(RESOURCE)
            }
            _ => None,
        },
        Opcode::Call | Opcode::Invoke | Opcode::CallBr => Some(match inst.callee() {
            Some(callee) if intrinsics::is_intrinsic(&callee.name()) => INTRINSIC,
            None if inst.calls_inline_assembly() => INLINE_ASSEMBLY,
            _ => CALL,
        }),
        // A matrix tile or an MMX register has no bits to take apart.
        Opcode::BitCast => [*inst, inst.operand(0)]
            .iter()
            .any(|side| side.ty().kind() == TypeKind::Other)
            .then_some(OPAQUE),
        Opcode::LandingPad
        | Opcode::CatchPad
        | Opcode::CleanupPad
        | Opcode::VaArg
        | Opcode::Other => Some(OPAQUE),
        _ => None,
    }
}

/// Whether an access only takes a large aggregate from a boundary to memory, or from there to one.
fn carries_large_aggregate(editor: &Editor, access: Access, origins: &mut Origins) -> bool {
    let is_boundary =
        |value: Value| match (value.as_inst(), value.as_inst().and_then(Inst::as_access)) {
            (_, Some(access)) => of_access(access, origins).is_some(),
            (Some(inst), _) => of_instruction(editor, inst, origins).is_some(),
            _ => value.is_argument(),
        };
    let whole =
        |member: &Value| member.as_op(Opcode::ExtractValue).map(|extract| extract.operand(0));
    match access.kind {
        _ if !access.ty().is_aggregate() || editor.facts(access.ty()).leaves <= MAX_LEAVES => false,
        AccessKind::Store => {
            std::iter::successors(Some(access.stored()), whole).last().is_some_and(is_boundary)
        }
        _ => access.inst.is_used() && access.inst.users().all(is_boundary),
    }
}

/// Every call of a function whose signature may change: nothing else can see or reach it.
pub fn known_calls(function: Function) -> Option<Vec<Inst>> {
    if function.is_declaration()
        || !function.has_local_linkage()
        || function.is_entry_point()
        || function.is_variadic()
        // Its assembly expects each argument in the old register.
        || function.has("naked")
        // A result that is returned in memory would rule out the tail calls that it relies on.
        || function.guarantees_tail_calls()
    {
        return None;
    }

    let is_plain_call = |call: &Inst| {
        call.callee() == Some(function)
            && !call.is_must_tail()
            && call.operands().filter(|&operand| operand == *function).count() == 1
    };
    let calls: Vec<Inst> =
        function.users().map(|user| user.as_inst().filter(is_plain_call)).collect::<Option<_>>()?;
    let forwards_its_frame = function.instructions(Filter::CALLS).any(Inst::is_must_tail);
    (!forwards_its_frame).then_some(calls)
}
