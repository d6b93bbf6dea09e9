//! The tool that loaded the plugin, and its pass managers.
//!
//! A [`Plugin`] is registered through `llvm-plugin`'s callbacks on LLVM 18, the last that it
//! supports, and through the shim on later versions. Every call from LLVM into Rust is here or
//! in [`super::entry`], and each goes through [`guarded`].

use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::llvm::core::LLVMGetVersion;
use super::llvm::prelude::{LLVMModuleRef, LLVMValueRef};
use super::shim::*;
use super::{MAJOR, borrow_text, take_message};

/// What the host asks of the plugin.
pub trait Plugin: 'static {
    /// The names under which passes show in timers and dumps.
    fn pass_names() -> impl Iterator<Item = &'static str>;
    /// Adds the passes that `text` names. False if it is not ours.
    fn parse_module_pass(text: &str, passes: &mut ModulePasses) -> bool;
    /// The same inside `function(...)`.
    fn parse_function_pass(text: &str, passes: &mut FunctionPasses) -> bool;
    /// Adds what runs first in the optimizer.
    fn start_optimizer(passes: &mut ModulePasses);

    /// Adds what runs last in the optimizer, or under llc before the back end.
    fn end_optimizer(parser: &Parser, passes: &mut ModulePasses);
    /// Runs just before a back end in the same process.
    ///
    /// # Safety
    /// The host lends `module` for the call.
    #[cfg_attr(not(feature = "llvm22"), expect(dead_code, reason = "older hosts do not say"))]
    unsafe fn before_back_end(module: LLVMModuleRef);

    /// Adds what a caller of the C entry point asks for.
    fn add_requested(text: Option<&str>, parser: &Parser, passes: &mut ModulePasses);
}

/// Whether the host has put [`Plugin::end_optimizer`] into a pipeline. clang does, and llc does not.
static HAS_OPTIMIZER: AtomicBool = AtomicBool::new(false);

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: extern "C" fn(*mut SpPassBuilder),
    /// Its last two arguments are the kind of the output file, and the stream to it.
    #[cfg(feature = "llvm22")]
    before_code_generation:
        extern "C" fn(LLVMModuleRef, *mut SpTargetMachine, i32, *mut c_void) -> bool,
}

impl PluginInfo {
    /// Ends the process if the host is another LLVM, before anything can be misread.
    pub fn of<P: Plugin>() -> Self {
        const VERSION: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes();
        const NAME: &CStr = c"shader-passes";
        if let Err(mismatch) = check_version("this tool") {
            eprintln!("error: {mismatch}");
            // SAFETY: calls nothing whose layout depends on the version.
            unsafe { sp_exit_with_failure() }
        }
        Self {
            api_version: if MAJOR >= 22 { 2 } else { 1 },
            name: NAME.as_ptr(),
            version: VERSION.as_ptr().cast(),
            register: register_with_host::<P>,
            #[cfg(feature = "llvm22")]
            before_code_generation: before_code_generation::<P>,
        }
    }
}

/// Fails if the process holds another major of LLVM. `host_name` is what the message calls it.
pub(super) fn check_version(host_name: &str) -> Result<(), String> {
    let (mut host, mut minor, mut patch) = (0, 0, 0);
    // SAFETY: writes three integers.
    unsafe { LLVMGetVersion(&mut host, &mut minor, &mut patch) };
    if host == MAJOR {
        return Ok(());
    }
    let support = if (18..=22).contains(&host) {
        ""
    } else {
        " This release has features for LLVM 18 to 22 only."
    };
    Err(format!(
        "shader-passes was built for LLVM {MAJOR}, but {host_name} is LLVM {host}.{minor}.{patch}. \
         It needs a build with `--no-default-features --features llvm{host}`.{support}"
    ))
}

/// Reports a failure that is about no place in the IR. A tool prints it and ends, leaving no output
/// file. Under the C entry point this returns, and no further pass runs.
pub fn fail(message: &str) {
    // SAFETY: the text outlives the call.
    unsafe { sp_fail(message.into()) }
}

/// Turns a panic into a failure: it must not unwind into C++, and the IR may be half edited.
pub(super) fn guarded<T: Default>(activity: &str, body: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| {
        fail(&format!(
            "shader-passes: internal error in {activity}; please report it with the input"
        ));
        T::default()
    })
}

/// Whether a pipeline such as `default<O2>` gets passes of the plugin at its start and its end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hook {
    On,
    Off,
}

extern "C" fn register_with_host<P: Plugin>(builder: *mut SpPassBuilder) {
    guarded("registration", || register::<P>(builder, Hook::On));
}

fn register<P: Plugin>(builder: *mut SpPassBuilder, hook: Hook) {
    for name in P::pass_names() {
        // SAFETY: the builder is lent for the call, and the name is static.
        unsafe { sp_register_name(builder, name.into()) };
    }
    register_callbacks::<P>(builder, hook);
}

/// Runs the passes that `fill` adds, in a host that lends no pass manager.
///
/// # Safety
/// The host lends `module` for the call, and `machine` unless that is null.
pub(super) unsafe fn run_passes<P: Plugin>(
    module: LLVMModuleRef,
    machine: *mut SpTargetMachine,
    mut fill: &dyn Fn(&Parser, &mut ModulePasses),
) {
    unsafe extern "C" fn call<P: Plugin>(
        state: *mut c_void,
        builder: *mut SpPassBuilder,
        passes: *mut SpModulePasses,
    ) {
        // SAFETY: `state` is the address of `fill`, which outlives the run.
        let fill = unsafe { *state.cast::<&dyn Fn(&Parser, &mut ModulePasses)>() };
        guarded("building the pipeline", || {
            register::<P>(builder, Hook::Off);
            fill(&Parser(builder), &mut ModulePasses(passes));
        });
    }
    // SAFETY: the caller's promise.
    unsafe { sp_run_passes(module, machine, Some(call::<P>), (&raw mut fill).cast()) }
}

/// Runs the passes under llc, which has no optimizer for them to end.
///
/// True keeps the back end from running. After an error clang would still run it, and it could
/// crash on the very thing that was reported.
#[cfg(feature = "llvm22")]
extern "C" fn before_code_generation<P: Plugin>(
    module: LLVMModuleRef,
    machine: *mut SpTargetMachine,
    _: i32,
    _: *mut c_void,
) -> bool {
    // SAFETY: the host lends the module and its target for the call.
    unsafe {
        let has_errors = || sp_has_errors(super::llvm::core::LLVMGetModuleContext(module));
        if !HAS_OPTIMIZER.load(Ordering::Relaxed) {
            run_passes::<P>(module, machine, &P::end_optimizer);
            if has_errors() {
                // llc would leave its empty output file behind.
                sp_exit_with_failure();
            }
        }
        guarded("preparing the back end", || P::before_back_end(module));
        has_errors()
    }
}

#[cfg(not(feature = "llvm18"))]
fn register_callbacks<P: Plugin>(builder: *mut SpPassBuilder, hook: Hook) {
    let callbacks = SpCallbacks {
        parse_module_pass: Some(parse_module_pass::<P>),
        parse_function_pass: Some(parse_function_pass::<P>),
        start_optimizer: (hook == Hook::On).then_some(start_optimizer::<P>),
        end_optimizer: (hook == Hook::On).then_some(end_optimizer::<P>),
    };
    // SAFETY: the host lends its builder.
    unsafe { sp_register_callbacks(builder, callbacks) }
}

#[cfg(feature = "llvm18")]
fn register_callbacks<P: Plugin>(builder: *mut SpPassBuilder, hook: Hook) {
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
    if hook == Hook::Off {
        return;
    }
    host.add_pipeline_start_ep_callback(move |passes, _| start_optimizer::<P>(raw(passes)));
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

extern "C" fn start_optimizer<P: Plugin>(passes: *mut SpModulePasses) {
    guarded("building the pipeline", || P::start_optimizer(&mut ModulePasses(passes)));
}

extern "C" fn end_optimizer<P: Plugin>(builder: *mut SpPassBuilder, passes: *mut SpModulePasses) {
    // With `-shader-passes=default<O2>`, adding the passes comes back here, and must not do so again.
    static BUSY_BUILDERS: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    let busy = || BUSY_BUILDERS.lock().expect("nothing panics under this lock");

    HAS_OPTIMIZER.store(true, Ordering::Relaxed);
    guarded("building the pipeline", || {
        if !busy().contains(&builder.addr()) {
            busy().push(builder.addr());
            P::end_optimizer(&Parser(builder), &mut ModulePasses(passes));
            busy().retain(|&other| other != builder.addr());
        }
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
    /// Appends a pipeline in opt's syntax, or says what is wrong with it.
    pub fn add_pipeline(&self, text: &str, passes: &mut ModulePasses) -> Result<(), String> {
        // SAFETY: both are lent for the callback that this runs in, and the answer is ours to free.
        unsafe { take_message(sp_add_pipeline(self.0, passes.0, text.into())) }.map_or(Ok(()), Err)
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
