//! Answers the host: which names are ours, and what runs around the optimizer.

mod parameters;
mod pipelines;
mod rules;
mod table;

use self::table::{Step, Unit};
use crate::ffi::host::{self, FunctionPasses, Label, ModulePasses, Parser, Pipeline, Plugin};
use crate::ffi::llvm::prelude::LLVMModuleRef;
use crate::ir::{ModuleMemo, Pass, Survey, target_of};
use crate::passes::spirv::guard;

/// Whichever pipeline suits the module's triple.
const DEFAULT_PIPELINE: &str = "shader-pipeline";
/// In the place of a pipeline, turns the plugin off.
const NOTHING: &str = "none";

pub struct ShaderPasses;

/// The passes that `text` asks for, if it is ours. A mistake in the parameters is a failure.
fn steps(text: &str) -> Option<Vec<Step>> {
    let steps = table::steps(text)?;
    Some(steps.unwrap_or_else(|mistake| {
        host::fail(&mistake);
        Vec::new()
    }))
}

/// Adds a pipeline that the user wrote. `origin` says where, in the message about a mistake.
fn add_named(text: &str, origin: &str, parser: &Parser, passes: &mut ModulePasses) {
    if text != NOTHING
        && let Err(mistake) = parser.add_pipeline(text, passes)
    {
        host::fail(&format!("{origin}: {mistake}"));
    }
}

impl Plugin for ShaderPasses {
    fn pass_names() -> impl Iterator<Item = &'static str> {
        table::names()
    }

    fn parse_module_pass(text: &str, passes: &mut ModulePasses) -> bool {
        if text.strip_prefix("sp-").unwrap_or(text) == DEFAULT_PIPELINE {
            add_default_pipeline(passes, Asked::Yes);
            return true;
        }
        let Some(steps) = steps(text) else { return false };
        let survey = (steps.len() > 1).then(Survey::default);
        for (number, Step { name, text, run, .. }) in steps.into_iter().enumerate() {
            let survey = survey.clone();
            passes.add(Label { name: table::as_str(name), text: &text }, move |module| {
                survey.iter().filter(|_| number == 0).for_each(Survey::forget);
                // SAFETY: the host lends the module for this run.
                unsafe { Pass::on_module(module, name, table::RECOGNIZE, survey.clone(), &run) }
            });
        }
        true
    }

    fn parse_function_pass(request: &str, passes: &mut FunctionPasses) -> bool {
        let Some(steps) = steps(request) else { return false };
        for Step { name, text, run, unit } in steps {
            if unit != Unit::Function {
                host::fail(&format!(
                    "{request} is a module pass. Put the function passes before it in function(...)"
                ));
                break;
            }
            let memo = ModuleMemo::default();
            passes.add(Label { name: table::as_str(name), text: &text }, move |function| {
                // SAFETY: the host lends the function for this run.
                unsafe { Pass::on_function(function, name, table::RECOGNIZE, &memo, &run) }
            });
        }
        true
    }

    fn start_optimizer(passes: &mut ModulePasses) {
        if host::pipeline_option().as_deref() != Some(NOTHING) {
            Self::parse_module_pass("repair-arguments", passes);
        }
    }

    fn end_optimizer(parser: &Parser, passes: &mut ModulePasses) {
        match host::pipeline_option().as_deref() {
            Some(text) => add_named(text, "-shader-passes", parser, passes),
            None => add_default_pipeline(passes, Asked::No),
        }
    }

    unsafe fn before_back_end(module: LLVMModuleRef) {
        // SAFETY: the caller's promise.
        unsafe {
            Pass::on_module(module, c"spirv-guard", table::RECOGNIZE, None, guard::hand_over)
        };
    }

    fn add_requested(text: Option<&str>, parser: &Parser, passes: &mut ModulePasses) {
        add_named(text.unwrap_or(DEFAULT_PIPELINE), "the pipeline", parser, passes);
    }
}

/// Whether the user named the pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Asked {
    Yes,
    No,
}

/// The triple is not known until the module arrives, so every choice is built.
fn add_default_pipeline(passes: &mut ModulePasses, asked: Asked) {
    const CHOICES: [&str; 3] = ["dxil-pipeline", "spirv-pipeline", table::NO_PIPELINE];
    // LLVM's timers and dumps pass over anything that is named like a pass manager.
    let label = Label { name: "ShaderPassManager", text: DEFAULT_PIPELINE };
    let choices = CHOICES
        .map(|name| Pipeline::new(|passes| _ = ShaderPasses::parse_module_pass(name, passes)));
    passes.add_choice(label, choices, move |module| {
        // SAFETY: the host lends the module for this run.
        let target = unsafe { target_of(module) };
        let is_spared = target.legalizes_itself && asked == Asked::No;
        let chosen = if is_spared { table::NO_PIPELINE } else { target.pipeline };
        CHOICES.iter().position(|&name| name == chosen).expect("a target names a pipeline")
    });
}
