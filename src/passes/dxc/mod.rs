//! `dxc-import`: turns what `dxc -fcgl` prints into ordinary LLVM IR.
//!
//! ```llvm
//! %m = alloca %class.matrix.float.2.2
//! %d = call float @"dx.hl.op.rn.float (i32, <2 x float>, <2 x float>)"(i32 134, %a, %b)   ; dot
//! ; becomes
//! %m = alloca [4 x float]
//! %x = fmul float %a.0, %b.0
//! %y = fmul float %a.1, %b.1
//! %d = fadd float %x, %y
//! ```
//!
//! Afterwards memory has the layout that DXC meant, no call only computes, and a derivative, wave
//! or quad operation takes one lane. Calls on resources, constant buffers and the shader's stage
//! stay; [`dialect`] tells the other passes about them. A module that is not from DXC is left alone.

mod algebra;
mod call;
mod conversions;
mod dialect;
mod floats;
mod integers;
mod lane_wise;
mod layout;
mod matrices;
mod metadata;
mod number;
mod opcodes;
mod operation;
mod tessellation;
mod threads;
mod views;
mod whole_vectors;

pub use self::dialect::recognize;

use self::call::{Call, Elements};
use self::operation::{Operation, PREFIX, Undecodable};
use self::views::View;
use crate::analysis::pointer::origins::Origins;
use crate::ir::{Editor, Filter, Function, Inst, Opcode, Pass, Refusal, Value};
use crate::rewrite::formula::Formula;
use crate::rewrite::vector::expand::Expansion;

/// What is wrong with a call.
type Fault = String;

/// The releases that number their operations as [`opcodes`] does.
const KNOWN_RELEASES: &str = "this plugin reads DXC 1.8.2505 to 1.9";

pub fn run(pass: &mut Pass) {
    if is_from_dxc(pass) {
        pass.rewrite(metadata::check_release);
        layout::restore(pass);
        pass.edit_functions(|_, function| function.has_any(Filter::CALLS), lower_calls);
        pass.edit(erase_unused_bodies);
    }
}

/// The part of the import without which no pass may look at bytes.
pub fn restore_layout(pass: &mut Pass) {
    if is_from_dxc(pass) {
        layout::restore(pass);
    }
}

fn is_from_dxc(pass: &mut Pass) -> bool {
    pass.holds(|editor| recognize(editor.module).is_some())
}

fn callee_name(call: Inst) -> String {
    call.callee().map(|callee| callee.name()).unwrap_or_default()
}

/// A bad call gets an error, and the pass goes on to find more.
fn lower_calls(editor: &Editor, function: Function) {
    let mut origins = Origins::new(editor);
    let mut is_in_resource = |pointer: Value| origins.of(pointer).is_resource();
    // Whether a pointer is into a resource is decided before any view turns into a plain address.
    let work: Vec<_> = (editor.instructions_in_order(function, Filter::CALLS).into_iter())
        .filter_map(|call| Some((call, operation::to_lower(call, &mut is_in_resource)?)))
        // Without the hull shader that they are for, nothing says how to round the factors.
        .filter(|(_, operation)| {
            !matches!(operation, Ok(Operation::Tessellation(_)))
                || metadata::partitioning(function).is_some()
        })
        .collect();
    let mut elements = Elements::default();
    for (call, operation) in work {
        let lowered = operation.and_then(|operation| {
            lower(editor, call, operation, &mut elements).map_err(Undecodable::Malformed)
        });
        if let Err(reason) = lowered {
            editor.error(Refusal::new(*call, reason.message(&callee_name(call))));
        }
    }
}

fn lower(
    editor: &Editor,
    inst: Inst,
    operation: Operation,
    known: &mut Elements,
) -> Result<(), Fault> {
    use Operation::*;
    if inst.opcode() != Opcode::Call {
        return Err("it is invoked".into());
    }
    let formula = &Formula::before(editor, inst);
    formula.inherit_flags();
    let call = Call { formula, known };
    let expansion: Expansion = match operation {
        Row => return View::of_row(inst)?.lower(editor),
        Swizzle => return View::of_elements(inst)?.lower(editor),
        Load => conversions::load(call),
        Store => conversions::store(call),
        Init => conversions::init(call),
        Cast(cast) => conversions::cast(call, cast),
        LaneWise(kind, function) => lane_wise::apply(call, kind, function),
        TwoResults(kind, function) => lane_wise::two_results(call, kind, function),
        Select => lane_wise::select(call),
        Geometry(geometry) => algebra::geometry(call, geometry),
        Test(quantifier) => algebra::test(call, quantifier),
        Product => algebra::product(call),
        Transpose => algebra::transpose(call),
        Determinant => algebra::determinant(call),
        WholeVectors(function) => function(call),
        Tessellation(patch) => tessellation::factors(call, patch),
        EachLane(results) => threads::each_lane(call, results),
        Interface => unreachable!("such a call is not work"),
    }?;
    known.replace(&formula.builder, inst, expansion)
}

/// DXC gives a few operations, like `sincos`, an internal function with a body.
fn erase_unused_bodies(editor: &Editor) {
    for function in editor.module.definitions() {
        if function.name_starts_with(PREFIX) && function.has_local_linkage() && !function.is_used()
        {
            editor.erase_object(*function);
        }
    }
}
