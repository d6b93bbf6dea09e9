//! The tool that loaded the plugin, and its pass managers.
//!
//! A [`Plugin`] is registered through `llvm-plugin`'s callbacks on LLVM 18, the last that it
//! supports, and through the shim on later versions. Every call from LLVM into Rust is here, and
//! each goes through [`guarded`].

use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};

use super::llvm::core::LLVMGetVersion;
use super::llvm::prelude::{LLVMModuleRef, LLVMValueRef};
use super::shim::*;
use super::{MAJOR, borrow_text};

/// What the host asks of the plugin.
pub trait Plugin: 'static {
    /// The names under which passes show in timers and dumps.
    fn pass_names() -> impl Iterator<Item = &'static str>;
    /// Adds the passes that `text` names. False if it is not ours.
    fn parse_module_pass(text: &str, passes: &mut ModulePasses) -> bool;
    /// The same inside `function(...)`.
    fn parse_function_pass(text: &str, passes: &mut FunctionPasses) -> bool;
    /// Adds what runs last in the optimizer.
    fn end_optimizer(parser: &Parser, passes: &mut ModulePasses);
}

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: extern "C" fn(*mut SpPassBuilder),
    #[cfg(feature = "llvm22")]
    before_code_generation: *const c_void,
}

impl PluginInfo {
    /// Ends the process if the host is another LLVM, before anything can be misread.
    pub fn of<P: Plugin>() -> Self {
        const VERSION: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes();
        const NAME: &CStr = c"shader-passes";
        refuse_another_major();
        Self {
            api_version: if MAJOR >= 22 { 2 } else { 1 },
            name: NAME.as_ptr(),
            version: VERSION.as_ptr().cast(),
            register: register::<P>,
            #[cfg(feature = "llvm22")]
            before_code_generation: std::ptr::null(),
        }
    }
}

fn refuse_another_major() {
    let (mut host, mut minor, mut patch) = (0, 0, 0);
    // SAFETY: writes three integers.
    unsafe { LLVMGetVersion(&mut host, &mut minor, &mut patch) };
    if host == MAJOR {
        return;
    }
    let support = if (18..=22).contains(&host) {
        ""
    } else {
        " This release has features for LLVM 18 to 22 only."
    };
    eprintln!(
        "error: shader-passes was built for LLVM {MAJOR}, but this tool is LLVM {host}.{minor}.{patch}. \
         It needs a build with `--no-default-features --features llvm{host}`.{support}"
    );
    // SAFETY: calls nothing whose layout depends on the version.
    unsafe { sp_exit_with_failure() }
}

/// Prints an error and ends the process, leaving no output file.
pub fn fatal(message: &str) -> ! {
    // SAFETY: the text outlives the call.
    unsafe { sp_fatal(message.into()) };
    unreachable!("a fatal error does not return")
}

/// Turns a panic into a fatal error: it must not unwind into C++, and the IR may be half edited.
fn guarded<T>(activity: &str, body: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| {
        fatal(&format!(
            "shader-passes: internal error in {activity}; please report it with the input"
        ))
    })
}

extern "C" fn register<P: Plugin>(builder: *mut SpPassBuilder) {
    guarded("registration", || {
        for name in P::pass_names() {
            // SAFETY: the host lends its builder, and the name is static.
            unsafe { sp_register_name(builder, name.into()) };
        }
        register_callbacks::<P>(builder);
    });
}

#[cfg(not(feature = "llvm18"))]
fn register_callbacks<P: Plugin>(builder: *mut SpPassBuilder) {
    let callbacks = SpCallbacks {
        parse_module_pass: Some(parse_module_pass::<P>),
        parse_function_pass: Some(parse_function_pass::<P>),
        end_optimizer: Some(end_optimizer::<P>),
    };
    // SAFETY: the host lends its builder.
    unsafe { sp_register_callbacks(builder, callbacks) }
}

#[cfg(feature = "llvm18")]
fn register_callbacks<P: Plugin>(builder: *mut SpPassBuilder) {
    use llvm_plugin::PipelineParsing::{NotParsed, Parsed};

    /// `llvm-plugin`'s own passes cannot be named or required, so the shim adds ours.
    fn raw<Wrapper, Manager>(wrapper: &mut Wrapper) -> *mut Manager {
        const { assert!(size_of::<Wrapper>() == size_of::<*mut Manager>()) };
        // SAFETY: in the pinned version, each wrapper's only field is the manager's address.
        unsafe { std::mem::transmute_copy(wrapper) }
    }
    let answer = |parsed| if parsed { Parsed } else { NotParsed };

    // SAFETY: the host lends its builder.
    let mut host = unsafe { llvm_plugin::PassBuilder::from_raw(builder.cast()) };
    host.add_module_pipeline_parsing_callback(move |text, passes| {
        answer(parse_module_pass::<P>(text.into(), raw(passes)))
    });
    host.add_function_pipeline_parsing_callback(move |text, passes| {
        answer(parse_function_pass::<P>(text.into(), raw(passes)))
    });
    host.add_optimizer_last_ep_callback(move |passes, _| end_optimizer::<P>(builder, raw(passes)));
    host.add_full_lto_last_ep_callback(move |passes, _| end_optimizer::<P>(builder, raw(passes)));
}

extern "C" fn parse_module_pass<P: Plugin>(text: SpText, passes: *mut SpModulePasses) -> bool {
    // SAFETY: the host keeps the text for the call.
    let text = unsafe { borrow_text(text.data, text.size) };
    guarded("parsing", || P::parse_module_pass(&text, &mut ModulePasses(passes)))
}

extern "C" fn parse_function_pass<P: Plugin>(text: SpText, passes: *mut SpFunctionPasses) -> bool {
    // SAFETY: the host keeps the text for the call.
    let text = unsafe { borrow_text(text.data, text.size) };
    guarded("parsing", || P::parse_function_pass(&text, &mut FunctionPasses(passes)))
}

extern "C" fn end_optimizer<P: Plugin>(builder: *mut SpPassBuilder, passes: *mut SpModulePasses) {
    guarded("building the pipeline", || {
        P::end_optimizer(&Parser(builder), &mut ModulePasses(passes))
    });
}

/// How a pass shows: its name in timers and dumps, and the text that parses back into it.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub name: &'static str,
    pub text: &'a str,
}

/// Hands a closure to the shim, which owns it from then on.
fn erase<Run: Fn(*mut c_void, *mut SpAnalyses) -> bool + 'static>(
    label: Label,
    run: Run,
) -> SpPass {
    unsafe extern "C" fn call<Run: Fn(*mut c_void, *mut SpAnalyses) -> bool>(
        state: *mut c_void,
        unit: *mut c_void,
        analyses: *mut SpAnalyses,
    ) -> bool {
        // SAFETY: `state` is the box below, not yet dropped.
        let (name, run) = unsafe { &*state.cast::<(&str, Run)>() };
        guarded(name, || run(unit, analyses))
    }
    unsafe extern "C" fn free<Run>(state: *mut c_void) {
        // SAFETY: `state` is the box below, and the shim drops it once.
        drop(unsafe { Box::from_raw(state.cast::<(&str, Run)>()) });
    }
    SpPass {
        name: label.name.into(),
        text: label.text.into(),
        state: Box::into_raw(Box::new((label.name, run))).cast(),
        run: Some(call::<Run>),
        drop: Some(free::<Run>),
    }
}

/// The host's parser of pipelines.
pub struct Parser(*mut SpPassBuilder);

impl Parser {
    /// Appends a pipeline in opt's syntax. A mistake in it is a fatal error.
    pub fn add_pipeline(&self, text: &str, passes: &mut ModulePasses) {
        // SAFETY: both are lent for the callback that this runs in.
        unsafe { sp_add_pipeline(self.0, passes.0, text.into()) }
    }
}

/// The value of `-shader-passes`, if it was given.
pub fn pipeline_option() -> Option<String> {
    // SAFETY: options are parsed before any pipeline is built, and the text is copied at once.
    let text = unsafe {
        let text = sp_pipeline_option();
        borrow_text(text.data, text.size).into_owned()
    };
    (!text.is_empty()).then_some(text)
}

/// Whether `llvm.matrix.*` take their vectors row by row. The IR does not say; an option of LLVM does.
pub fn matrices_are_row_major() -> bool {
    // SAFETY: in every version that has this option it is an enum, column-major first.
    unsafe { sp_enum_option("matrix-default-layout".into()) == 1 }
}

/// A module pass manager that is being filled.
pub struct ModulePasses(*mut SpModulePasses);

impl ModulePasses {
    /// `run` says whether it changed the module.
    pub fn add(&mut self, label: Label, run: impl Fn(LLVMModuleRef) -> bool + 'static) {
        // SAFETY: the manager is lent for as long as `self` exists.
        unsafe { sp_add_module_pass(self.0, erase(label, move |module, _| run(module.cast()))) }
    }

    /// Adds a pass that runs whichever of `choices` the module calls for.
    pub fn add_choice<const N: usize>(
        &mut self,
        label: Label,
        choices: [Pipeline; N],
        choose: impl Fn(LLVMModuleRef) -> usize + 'static,
    ) {
        let run = move |module: *mut c_void, analyses| {
            let Pipeline(chosen) = &choices[choose(module.cast())];
            // SAFETY: a module pass is lent a module and that module's analyses.
            unsafe { sp_passes_run(chosen.0, module.cast(), analyses) }
        };
        // SAFETY: the manager is lent for as long as `self` exists.
        unsafe { sp_add_module_pass(self.0, erase(label, run)) }
    }
}

/// A module pass manager of our own.
pub struct Pipeline(ModulePasses);

impl Pipeline {
    pub fn new(fill: impl FnOnce(&mut ModulePasses)) -> Self {
        // SAFETY: allocates a manager, which `drop` frees.
        let mut pipeline = Self(ModulePasses(unsafe { sp_passes_new() }));
        fill(&mut pipeline.0);
        pipeline
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it.
        unsafe { sp_passes_free(self.0.0) }
    }
}

/// A function pass manager that is being filled.
pub struct FunctionPasses(*mut SpFunctionPasses);

impl FunctionPasses {
    /// `run` says whether it changed the function.
    pub fn add(&mut self, label: Label, run: impl Fn(LLVMValueRef) -> bool + 'static) {
        // SAFETY: the manager is lent for as long as `self` exists.
        unsafe {
            sp_add_function_pass(self.0, erase(label, move |function, _| run(function.cast())))
        }
    }
}
