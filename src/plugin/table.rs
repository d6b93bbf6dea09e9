//! The one table of passes.

use crate::rewrite::vector::narrowing;
use std::ffi::CStr;

use super::parameters::{Parameters, Request};
use super::pipelines;
use super::rules::{lane_limit, native_vectors, scalarizer_rules};
use crate::ir::{Pass, Reason, Recognize};
use crate::passes::aggregates::Vectors;
use crate::passes::buffers::promote::{BufferTarget, Promises};
use crate::passes::buffers::report::Format;
use crate::passes::dxil::verify_scalar::{self, Listing};
use crate::passes::dxil::{self, remove_poison};
use crate::passes::{
    addressing, aggregates, buffers, data_scalarization, dxc, expand_mulh, expand_operations,
    flatten_arrays, legalize_integers, matrix_lowering, prepare_shader, repair_arguments,
    scalarizer, spirv,
};
use crate::rewrite::layout::SplitLanes;

/// What the hook runs, unasked, on a target that legalizes itself.
pub const NO_PIPELINE: &str = "shader-passes";

const LEGALIZES_ITSELF: Reason = Reason {
    name: "LegalizesItself",
    text: "this target's back end takes vectors itself; \
           add -mllvm -shader-passes=shader-pipeline to split them all the same",
};

/// It must be `Sync`, so that it cannot keep a handle from one run to the next.
type Run = Box<dyn Fn(&mut Pass) + Sync>;

/// The smallest unit of IR that a pass can run on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Module,
    Function,
}

/// A pass with its parameters read.
pub struct Step {
    pub name: &'static CStr,
    /// What parses back into this step.
    pub text: String,
    pub unit: Unit,
    pub run: Run,
}

type Configure = fn(&mut Parameters) -> Run;

/// The one dialect that has an import stage.
pub const RECOGNIZE: Recognize = dxc::recognize;

const PASSES: &[(&CStr, Unit, Configure)] = &[
    (c"dxc-import", Unit::Module, |_| Box::new(dxc::run)),
    (c"dxil-scalarizer", Unit::Function, |parameters| {
        let rules = scalarizer_rules(parameters);
        let keep = native_vectors(parameters);
        Box::new(move |pass| scalarizer::run(pass, keep(rules, pass.target())))
    }),
    (c"dxil-data-scalarization", Unit::Module, |parameters| {
        let split_lanes =
            if parameters.flag("split-lanes", false) { SplitLanes::Yes } else { SplitLanes::No };
        let rules = lane_limit(parameters);
        let keep = native_vectors(parameters);
        Box::new(move |pass| data_scalarization::run(pass, keep(rules, pass.target()), split_lanes))
    }),
    (c"dxil-flatten-arrays", Unit::Module, |parameters| {
        let addresses = parameters.flag("addressing", true);
        Box::new(move |pass| {
            flatten_arrays::run(pass);
            if addresses {
                addressing::run(pass);
            }
        })
    }),
    (c"dxil-matrix-lowering", Unit::Module, |parameters| {
        let rules = lane_limit(parameters);
        Box::new(move |pass| matrix_lowering::run(pass, rules))
    }),
    (c"scalarize-aggregates", Unit::Module, |parameters| {
        let vectors = if parameters.flag("vectors", true) { Vectors::Split } else { Vectors::Kept };
        let rules = lane_limit(parameters);
        Box::new(move |pass| aggregates::run(pass, rules, vectors))
    }),
    (c"repair-arguments", Unit::Function, |_| Box::new(repair_arguments::run)),
    (c"prepare-shader", Unit::Module, |_| Box::new(prepare_shader::run)),
    (c"spirv-structurize", Unit::Module, |_| Box::new(spirv::structurize::run)),
    (c"spirv-buffer-layouts", Unit::Module, |_| Box::new(spirv::buffer_layouts::run)),
    (c"spirv-fit-environment", Unit::Module, |_| Box::new(spirv::environment::run)),
    (c"spirv-fit-builtins", Unit::Module, |_| Box::new(spirv::builtins::run)),
    (c"spirv-fit-texels", Unit::Module, |_| Box::new(spirv::texels::run)),
    (c"spirv-fit-transfers", Unit::Function, |_| Box::new(spirv::transfers::run)),
    (c"spirv-verify", Unit::Module, |_| Box::new(|pass| pass.edit(spirv::verify::run))),
    (c"dxil-verify", Unit::Module, |_| Box::new(|pass| pass.rewrite(dxil::verify::run))),
    (c"spirv-guard", Unit::Module, |_| Box::new(spirv::guard::run)),
    (c"narrow-accesses", Unit::Function, |_| Box::new(narrowing::narrow_accesses)),
    (c"expand-operations", Unit::Function, |_| Box::new(expand_operations::run)),
    (c"legalize-integers", Unit::Module, |_| Box::new(legalize_integers::run)),
    (c"dxil-remove-poison", Unit::Function, |_| Box::new(remove_poison::run)),
    (c"legalize-addressing", Unit::Module, |_| Box::new(addressing::run)),
    (c"dxil-verify-scalar", Unit::Module, |parameters| {
        let listing =
            if parameters.flag("list", false) { Listing::Boundaries } else { Listing::Errors };
        Box::new(move |pass| pass.edit(|editor| verify_scalar::run(editor, listing)))
    }),
    (c"spirv-break-patterns", Unit::Function, |_| Box::new(spirv::break_patterns::run)),
    (c"spirv-opall-lowering", Unit::Module, |_| Box::new(spirv::opall::run)),
    (c"spirv-split-aggregates", Unit::Module, |parameters| {
        let is_for_all = parameters.flag("all", false);
        Box::new(if is_for_all { spirv::split::all_aggregates } else { spirv::split::aggregates })
    }),
    (c"spirv-split-data", Unit::Module, |parameters| {
        let rules = lane_limit(parameters);
        Box::new(move |pass| spirv::split::data(pass, rules))
    }),
    (c"spirv-split-vectors", Unit::Function, |parameters| {
        let rules = lane_limit(parameters);
        Box::new(move |pass| spirv::split::vectors(pass, rules))
    }),
    (c"print<buffer-access>", Unit::Module, |parameters| {
        let format = if parameters.flag("json", false) { Format::Json } else { Format::Text };
        Box::new(move |pass| pass.edit(|editor| buffers::report::run(editor, format)))
    }),
    (c"promote-buffers", Unit::Module, promote_buffers),
    (c"expand-mulh", Unit::Function, |parameters| {
        let is_for_all = !parameters.flag("if-needed", false);
        Box::new(move |pass| {
            if is_for_all || pass.target().integers.is_some() {
                expand_mulh::run(pass);
            }
        })
    }),
    (c"shader-passes", Unit::Module, |_| {
        Box::new(|pass| pass.remark_on_module("nothing is changed", LEGALIZES_ITSELF))
    }),
    // Like LLVM's own `trigger-crash-module`: shows how a host ends on a bug in a pass.
    (c"trigger-panic", Unit::Module, |_| Box::new(|_| panic!("trigger-panic was asked to"))),
];

type Prelude = fn(&mut Pass);

/// What of the import stage a pass cannot do without. It runs that first, except in a pipeline,
/// which has imported already.
fn prelude(name: &str) -> Option<Prelude> {
    match name {
        "dxil-matrix-lowering" => Some(dxc::run),
        "dxil-data-scalarization"
        | "dxil-flatten-arrays"
        | "scalarize-aggregates"
        | "spirv-split-data" => Some(dxc::restore_layout),
        _ => None,
    }
}

fn promote_buffers(parameters: &mut Parameters) -> Run {
    let mut target = parameters.choice(
        "target",
        &[
            ("offset", BufferTarget::Offset),
            ("amdgpu", BufferTarget::AmdGpu),
            ("intel", BufferTarget::IntelBound),
        ],
    );
    let promises = Promises {
        small_buffers: parameters.flag("assume-small-buffers", false),
        non_negative: parameters.flag("assume-non-negative", false),
        aligned: parameters.flag("assume-aligned", false),
        displacement: parameters.flag("displacement", false),
    };
    match (parameters.flag("bindless", false), target) {
        (true, BufferTarget::IntelBound) => target = BufferTarget::IntelBindless,
        (true, _) => parameters.reject("bindless needs target=intel".into()),
        (false, _) => {}
    }
    if promises.displacement && !promises.small_buffers {
        parameters.reject("displacement needs assume-small-buffers".into());
    }
    Box::new(move |pass| pass.rewrite(|editor| buffers::promote::run(editor, target, promises)))
}

pub fn as_str(name: &'static CStr) -> &'static str {
    name.to_str().expect("the table's names are ASCII")
}

pub fn names() -> impl Iterator<Item = &'static str> {
    PASSES.iter().map(|&(name, ..)| as_str(name))
}

/// None if `text` names nothing of ours. A pipeline's members come from this table, never from
/// LLVM's parser, which would prefer a built-in pass of the same name.
pub fn steps(text: &str) -> Option<Result<Vec<Step>, String>> {
    steps_with(text, prelude)
}

fn steps_with(
    text: &str,
    prelude: fn(&str) -> Option<Prelude>,
) -> Option<Result<Vec<Step>, String>> {
    let Request { name, mut parameters } = Request::parse(text)?;
    if let Some(&(name, unit, configure)) = PASSES.iter().find(|row| as_str(row.0) == name) {
        let (prelude, own) = (prelude(as_str(name)), configure(&mut parameters));
        let run = Box::new(move |pass: &mut Pass| {
            prelude.into_iter().for_each(|prelude| prelude(pass));
            own(pass);
        });
        let step = Step { name, text: text.into(), unit, run };
        return Some(parameters.finish(as_str(name)).map(|()| vec![step]));
    }
    let members = pipelines::members(name, &mut parameters)?;
    let member = |text: &String| {
        steps_with(&format!("sp-{text}"), |_| None)
            .and_then(Result::ok)
            .expect("a member is in the table")
    };
    Some(parameters.finish(name).map(|()| members.iter().flat_map(member).collect()))
}
