//! Answers the host: which names are ours, and what runs at the end of the optimizer.

mod parameters;
mod table;

use self::table::{Action, Step};
use crate::ffi::host::{self, FunctionPasses, Label, ModulePasses, Parser, Pipeline, Plugin};
use crate::ir::{Editor, Function, Module, Target};

/// Whichever pipeline suits the module's triple.
const DEFAULT_PIPELINE: &str = "shader-pipeline";

pub struct ShaderPasses;

/// The passes that `text` asks for, if it is ours. A mistake in the parameters ends the process.
fn steps(text: &str) -> Option<Vec<Step>> {
    let steps = table::steps(text)?;
    Some(steps.unwrap_or_else(|mistake| host::fatal(&mistake)))
}

impl Plugin for ShaderPasses {
    fn pass_names() -> impl Iterator<Item = &'static str> {
        table::names()
    }

    fn parse_module_pass(text: &str, passes: &mut ModulePasses) -> bool {
        if text.strip_prefix("sp-").unwrap_or(text) == DEFAULT_PIPELINE {
            add_default_pipeline(passes);
            return true;
        }
        let Some(steps) = steps(text) else { return false };
        for Step { name, text, action } in steps {
            passes.add(Label { name: table::as_str(name), text: &text }, move |module| {
                // SAFETY: the host lends the module for this run.
                Editor::run_on_module(unsafe { Module::from_raw(module) }, name, |editor| {
                    match &action {
                        Action::Module(run) => run(editor),
                        Action::Functions(run) => run(editor, &editor.module.definitions()),
                    }
                })
            });
        }
        true
    }

    fn parse_function_pass(request: &str, passes: &mut FunctionPasses) -> bool {
        let Some(steps) = steps(request) else { return false };
        for Step { name, text, action } in steps {
            let Action::Functions(run) = action else {
                host::fatal(&format!(
                    "{request} is a module pass. Put the function passes before it in function(...)"
                ));
            };
            passes.add(Label { name: table::as_str(name), text: &text }, move |function| {
                // SAFETY: the host lends the function for this run.
                let function = unsafe { Function::from_raw(function) };
                Editor::run_on_function(function, name, |editor| run(editor, &[function]))
            });
        }
        true
    }

    fn end_optimizer(parser: &Parser, passes: &mut ModulePasses) {
        match host::pipeline_option().as_deref() {
            Some("none") => {}
            Some(text) => parser.add_pipeline(text, passes),
            None => add_default_pipeline(passes),
        }
    }
}

/// The triple is not known until the module arrives, so both pipelines are built.
fn add_default_pipeline(passes: &mut ModulePasses) {
    // LLVM's timers and dumps pass over anything that is named like a pass manager.
    let label = Label { name: "ShaderPassManager", text: DEFAULT_PIPELINE };
    let choices = ["dxil-pipeline", "spirv-pipeline"]
        .map(|name| Pipeline::new(|passes| _ = ShaderPasses::parse_module_pass(name, passes)));
    passes.add_choice(label, choices, |module| {
        // SAFETY: the host lends the module for this run.
        usize::from(Target::of(unsafe { Module::from_raw(module) }).is_spirv())
    });
}
