//! The one table of passes and pipelines.

use std::ffi::CStr;

use super::parameters::{Parameters, Request};
use crate::analysis::split_rules::{DEFAULT_MAX_LANES, SplitRules};
use crate::ir::{Editor, Function, Outcome};
use crate::passes::aggregates::Vectors;
use crate::passes::buffers::promote::{BufferTarget, Promises};
use crate::passes::buffers::report::Format;
use crate::passes::verify_scalar::Listing;
use crate::passes::{
    aggregates, buffers, data_scalarization, expand_mulh, flatten_arrays, matrix, opall,
    scalarizer, spirv_legalization, verify_scalar,
};
use crate::rewrite::storage::SplitLanes;

type OnModule = dyn Fn(&Editor) -> Outcome;
type OnFunctions = dyn Fn(&Editor, &[Function]) -> Outcome;

pub enum Action {
    Module(Box<OnModule>),
    /// Can also stand among function passes.
    Functions(Box<OnFunctions>),
}

/// A pass with its parameters read.
pub struct Step {
    pub name: &'static CStr,
    /// What parses back into this step.
    pub text: String,
    pub action: Action,
}

type Configure = fn(&mut Parameters) -> Action;

const PASSES: [(&CStr, Configure); 12] = [
    (c"dxil-scalarizer", |parameters| {
        let rules = SplitRules {
            loads_and_stores: parameters.flag("load-store", true),
            variable_indices: parameters.flag("variable-insert-extract", true),
            min_bits: parameters.number("min-bits", 0),
            ..lane_limit(parameters)
        };
        Action::Functions(Box::new(move |editor, functions| {
            scalarizer::run(editor, functions, rules)
        }))
    }),
    (c"dxil-data-scalarization", |parameters| {
        let split_lanes =
            if parameters.flag("split-lanes", false) { SplitLanes::Yes } else { SplitLanes::No };
        let rules = lane_limit(parameters);
        on_module(move |editor| data_scalarization::run(editor, rules, split_lanes))
    }),
    (c"dxil-flatten-arrays", |_| on_module(flatten_arrays::run)),
    (c"dxil-matrix-lowering", |parameters| {
        let rules = lane_limit(parameters);
        on_module(move |editor| matrix::run(editor, rules))
    }),
    (c"scalarize-aggregates", |parameters| {
        let vectors = if parameters.flag("vectors", true) { Vectors::Split } else { Vectors::Kept };
        let rules = lane_limit(parameters);
        on_module(move |editor| aggregates::run(editor, rules, vectors))
    }),
    (c"dxil-verify-scalar", |parameters| {
        let listing =
            if parameters.flag("list", false) { Listing::Boundaries } else { Listing::Errors };
        infallible(move |editor| verify_scalar::run(editor, listing))
    }),
    (c"spirv-opall-lowering", |_| infallible(opall::run)),
    (c"spirv-vector-legalization", |parameters| {
        let rules = lane_limit(parameters);
        on_module(move |editor| spirv_legalization::run(editor, rules))
    }),
    (c"print<buffer-access>", |parameters| {
        let format = if parameters.flag("json", false) { Format::Json } else { Format::Text };
        infallible(move |editor| buffers::report::run(editor, format))
    }),
    (c"promote-buffers", promote_buffers),
    (c"expand-mulh", |parameters| {
        let is_for_all = !parameters.flag("if-needed", false);
        Action::Functions(Box::new(move |editor, functions| {
            if is_for_all || editor.target.has_few_integer_widths() {
                expand_mulh::run(editor, functions);
            }
            Ok(())
        }))
    }),
    // Like LLVM's own `trigger-crash-module`: shows how a host ends on a bug in a pass.
    (c"trigger-panic", |_| infallible(|_| panic!("trigger-panic was asked to"))),
];

/// `{limit}` stands for the pipeline's own `max-lanes`.
const PIPELINES: [(&str, &[&str]); 2] = [
    (
        "dxil-pipeline",
        &[
            "dxil-matrix-lowering<{limit}>",
            // The scalarizer splits the vectors, and only their demanded lanes.
            "scalarize-aggregates<no-vectors>",
            "dxil-data-scalarization<split-lanes;{limit}>",
            "dxil-scalarizer<{limit}>",
            // After the scalarizer, whose lane addresses it folds in.
            "dxil-flatten-arrays",
            "expand-mulh<if-needed>",
        ],
    ),
    (
        "spirv-pipeline",
        &[
            "dxil-matrix-lowering<{limit}>",
            "spirv-opall-lowering",
            "spirv-vector-legalization<{limit}>",
            "expand-mulh<if-needed>",
        ],
    ),
];

fn on_module(run: impl Fn(&Editor) -> Outcome + 'static) -> Action {
    Action::Module(Box::new(run))
}

fn infallible(run: impl Fn(&Editor) + 'static) -> Action {
    on_module(move |editor| {
        run(editor);
        Ok(())
    })
}

fn lane_limit(parameters: &mut Parameters) -> SplitRules {
    SplitRules {
        max_lanes: parameters.number("max-lanes", DEFAULT_MAX_LANES),
        ..SplitRules::default()
    }
}

fn promote_buffers(parameters: &mut Parameters) -> Action {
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
    on_module(move |editor| buffers::promote::run(editor, target, promises))
}

pub fn as_str(name: &'static CStr) -> &'static str {
    name.to_str().expect("the table's names are ASCII")
}

pub fn names() -> impl Iterator<Item = &'static str> {
    PASSES.iter().map(|&(name, _)| as_str(name))
}

/// None if `text` names nothing of ours. A pipeline's members come from this table, never from
/// LLVM's parser, which would prefer a built-in pass of the same name.
pub fn steps(text: &str) -> Option<Result<Vec<Step>, String>> {
    let Request { name, mut parameters } = Request::parse(text)?;
    if let Some(&(name, configure)) = PASSES.iter().find(|&&(known, _)| as_str(known) == name) {
        let step = Step { name, text: text.into(), action: configure(&mut parameters) };
        return Some(parameters.finish(as_str(name)).map(|()| vec![step]));
    }
    let (_, members) = PIPELINES.iter().find(|(known, _)| *known == name)?;
    let limit = format!("max-lanes={}", lane_limit(&mut parameters).max_lanes);
    let member = |text: &&str| {
        steps(&format!("sp-{}", text.replace("{limit}", &limit)))
            .and_then(Result::ok)
            .expect("a member is in the table")
    };
    Some(parameters.finish(name).map(|()| members.iter().flat_map(member).collect()))
}
