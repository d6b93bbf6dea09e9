//! `spirv-verify`: reports what the environment or the back end cannot take, as an error.
//!
//! It looks only at code that an entry point reaches. Anything else may yet be linked or dropped. It
//! changes nothing.

use super::environment::{ARRAY_SIZE, MAX_CHOICES};
use super::inputs::{INPUTS, OUTPUTS};
use super::texels::image_behind;
use crate::analysis::calls::CallGraph;
use crate::analysis::legality::types_of;
use crate::analysis::pointer::origins::{Kinds, Origins};
use crate::ir::intrinsics::{self, Image, Intrinsic, Resource};
use crate::ir::{Editor, Function, Global, Inst, Opcode, Type, Value};
use crate::passes::verify::{self, Complaint, name_of, report};
use crate::target::{Addressing, Conventions, Faults, Space};

const NAME_A_VERSION: &str = "or later in the triple, as in spirv1.6-unknown-vulkan1.3";

pub fn run(editor: &Editor) {
    let mut entry_points = editor.module.definitions();
    entry_points.retain(|function| function.is_entry_point());
    if editor.target.spirv.is_none() || entry_points.is_empty() {
        return;
    }
    let graph = CallGraph::from(entry_points);
    for &function in &graph.functions {
        let complaint = missing_vector(editor, function.signature_types());
        complaint.inspect(|complaint| report(editor, *function, complaint));
    }
    for variable in editor.module.variables().filter(|variable| variable.is_used()) {
        odd_variable(editor, variable).inspect(|complaint| report(editor, *variable, complaint));
    }
    let mut origins = Origins::new(editor);
    verify::check(editor, &graph, |inst| {
        let is_shader = editor.target.addressing == Addressing::Logical;
        missing_vector(editor, types_of(inst))
            .or_else(|| missing_atomic(editor, inst, &mut origins))
            .or_else(|| part_of_texel(editor, inst, &mut origins))
            .or_else(|| call_in_shader(editor, inst, inst.callee().filter(|_| is_shader)?))
    });
}

fn odd_variable(editor: &Editor, variable: Global) -> Complaint {
    let ty = variable.stored_type();
    match editor.space(*variable) {
        Space::Workgroup
            if editor.target.conventions.contains(Conventions::BLANK_WORKGROUP_MEMORY) =>
        {
            let has_value =
                variable.initializer().is_some_and(|it| !it.is_undefined() && !it.is_zero());
            has_value.then(|| "groupshared memory has no initial value; store it in main".into())
        }
        Space::Interface if [INPUTS, OUTPUTS].contains(&variable.ty().address_space()) => {
            let is_odd =
                ty.scalar().is_bool() || missing_vector(editor, [ty].into_iter()).is_some();
            is_odd.then(|| format!("a stage cannot pass {ty}; make it a member of a struct"))
        }
        _ => None,
    }
}

fn missing_vector(editor: &Editor, mut types: impl Iterator<Item = Type>) -> Complaint {
    // The back end takes a vector of one lane for a scalar.
    let ty =
        types.find(|ty| ty.lanes().is_some_and(|it| it > 1 && !editor.target.vectors.has(it)))?;
    Some(format!(
        "the environment has no {ty}, and a signature, a volatile access or a resource needs it \
         whole; make the function internal, or use an array"
    ))
}

fn missing_atomic(editor: &Editor, inst: Inst, origins: &mut Origins) -> Complaint {
    #[rustfmt::skip]
const UPDATES: &[&str] = &[
        "xchg", "add", "sub", "and", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
    ];
    if let Some(name) =
        inst.as_access()?.update_name().filter(|name| !UPDATES.contains(&name.as_str()))
    {
        return Some(format!("SPIR-V has no atomic {name}; use another atomic"));
    }
    editor.target.faults.contains(Faults::LACKS_SOME_OPERATIONS).then_some(())?;
    match inst.opcode() {
        Opcode::CmpXchg => {
            Some("the back end has no cmpxchg in shaders; use another atomic".into())
        }
        Opcode::AtomicRmw if origins.of(inst.operand(0)).kinds.contains(Kinds::TEXEL) => {
            Some("the back end has no atomics on typed buffers; use a structured buffer".into())
        }
        Opcode::AtomicRmw if inst.ty().integer_bits() == Some(64) => {
            Some("the back end has no 64-bit atomics in shaders; use 32 bits".into())
        }
        _ => None,
    }
}

fn part_of_texel(editor: &Editor, inst: Inst, origins: &mut Origins) -> Complaint {
    let access =
        inst.as_access().filter(|it| origins.of(it.pointer()).kinds.contains(Kinds::TEXEL))?;
    let image = access.pointer().as_inst().and_then(|pointer| image_behind(editor, pointer));
    image.is_none_or(|image| image.lane != access.ty().scalar()).then(|| {
        format!(
            "{} takes part of a texel as {}; read or write it whole",
            name_of(inst),
            access.ty()
        )
    })
}

fn call_in_shader(editor: &Editor, call: Inst, callee: Function) -> Complaint {
    let is_early = editor.target.conventions.contains(Conventions::UNIFORM_RESOURCE_INDICES);
    let needs_format = editor.target.conventions.contains(Conventions::IMAGES_WITH_FORMATS);
    let has_gaps = editor.target.faults.contains(Faults::LACKS_SOME_OPERATIONS);
    match editor.intrinsic_of(callee) {
        _ if has_gaps
            && Image::of(call.ty()).is_some_and(|it| editor.layout.bits(it.lane) == 64) =>
        {
            Some("the back end has no 64-bit typed buffers; use a structured buffer".into())
        }
        Some(Intrinsic::ResourcePointer)
            if needs_format
                && image_behind(editor, call)
                    .is_some_and(|it| it.is_storage && it.format_lanes().is_none()) =>
        {
            Some(format!(
                "a writable typed buffer has two or three lanes, or 16-bit ones; name SPIR-V 1.6 {NAME_A_VERSION}"
            ))
        }
        Some(Intrinsic::Resource(Resource::NonUniformIndex)) if is_early => Some(format!(
            "threads may differ in an index into more than {MAX_CHOICES} resources; name SPIR-V 1.5 {NAME_A_VERSION}"
        )),
        Some(Intrinsic::Resource(Resource::Handle)) if !call.operand(0).ty().is_handle() => {
            let is_fixed = call.arguments().take(ARRAY_SIZE + 1).all(Value::is_constant);
            (!is_fixed).then(|| "the binding of a resource is not constant".into())
        }
        Some(Intrinsic::Resource(Resource::Size)) if has_gaps => {
            Some("the back end has no GetDimensions; pass the size in a constant buffer".into())
        }
        None if callee.is_declaration() && !is_built_in(&callee.name()) => {
            Some(format!("{} has no body, and a shader cannot link; define it", name_of(call)))
        }
        _ => None,
    }
}

/// The back end knows OpenCL's functions and its own by their names, which may be mangled.
fn is_built_in(name: &str) -> bool {
    intrinsics::is_intrinsic(name)
        || name.starts_with("_Z")
        || name.starts_with("__spirv_")
        || name.starts_with("__hlsl_")
        || name == "printf"
}
