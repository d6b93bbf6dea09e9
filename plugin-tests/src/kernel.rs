//! Runs a few lines of IR on each target, and compares the results with the host's.
//!
//! ```text
//! let kernel = Kernel::new("%out0 = call i32 @llvm.fshl.i32(i32 %in0, i32 %in1, i32 %in2)");
//! kernel.check(&toolchain, &[[1, 2, 0], [1, 2, 31], [1, 2, 32]])?;
//! ```

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use lazy_regex::regex;

use crate::case::all_hold;
use crate::dispatch::{Buffer, Dispatch};
use crate::drivers::can_run;
use crate::fault::{self, same_words};
use crate::spirv::Spirv;
use crate::{Run, Target, Toolchain, dxil};

const THREADS: usize = 64;
const INPUT: usize = 0;
const OUTPUT: usize = 1;

/// IR that computes the `i32` values `%out0`, `%out1`, … from the `i32` values `%in0`, `%in1`, ….
///
/// Each row of input gets a thread, which loads it from one buffer and stores its results in another.
#[derive(Clone, Debug)]
pub struct Kernel {
    body: String,
    definitions: String,
}

impl Kernel {
    pub const TARGETS: [Target; 3] = [Target::Vulkan, Target::Opencl, Target::Dxil];

    /// `body` continues the block `%entry`, may add blocks, and leaves its last one open.
    /// Intrinsics need no declaration.
    pub fn new(body: impl Into<String>) -> Self {
        Self { body: body.into(), definitions: String::new() }
    }

    /// Adds types, globals or functions for the body to use.
    pub fn with_definitions(self, definitions: &str) -> Self {
        Self { definitions: self.definitions + definitions + "\n", ..self }
    }

    /// Fails unless each of [`Self::TARGETS`] gives the host's words for every row.
    pub fn check(&self, toolchain: &Toolchain, rows: &[impl AsRef<[u32]>]) -> Result<()> {
        self.check_on(toolchain, &Self::TARGETS, rows)
    }

    /// Like [`Self::check`], for some targets. One that has no driver here is only compiled.
    pub fn check_on(
        &self,
        toolchain: &Toolchain,
        targets: &[Target],
        rows: &[impl AsRef<[u32]>],
    ) -> Result<()> {
        let expected = self.run(toolchain, Target::Host, rows).context("on the host")?;
        let check = |target| {
            if !can_run(target) {
                return Spirv::from_ir(toolchain, &self.module(target)).map(drop);
            }
            let actual = self.run(toolchain, target, rows)?;
            itertools::izip!(rows, &expected, &actual).try_for_each(|(row, expected, actual)| {
                same_words(expected, actual)
                    .with_context(|| format!("for the row {:x?}", row.as_ref()))
            })
        };
        all_hold(targets, |&target| check(target).with_context(|| format!("on {target:?}")))
    }

    /// The results for each row. The host runs the IR as it is, and the others after their pipeline.
    pub fn run(
        &self,
        toolchain: &Toolchain,
        target: Target,
        rows: &[impl AsRef<[u32]>],
    ) -> Result<Vec<Vec<u32>>> {
        let (ir, dispatch) = (self.module(target), self.dispatch(rows)?);
        let contents = match target {
            Target::Host => {
                dxil::run(toolchain, &toolchain.tool("opt").arg("-S").read(&ir)?, &dispatch)?
            }
            Target::Dxil => {
                let lowered = fault::compile(&mut toolchain.opt("dxil-pipeline"), &ir)?;
                dxil::run(toolchain, &lowered, &dispatch)?
            }
            Target::Vulkan | Target::Opencl => Spirv::from_ir(toolchain, &ir)?.run(&dispatch)?,
            Target::Amdgpu => bail!("nothing runs AMDGPU code"),
        };
        Ok(contents[OUTPUT].chunks(self.count("out")).take(rows.len()).map(Vec::from).collect())
    }

    /// The whole module, before any pass. The host's is that of DXIL.
    pub fn module(&self, target: Target) -> String {
        let target = if target == Target::Host { Target::Dxil } else { target };
        let (mut loads, mut stores) = (String::new(), String::new());
        for word in 0..self.count("in") {
            let (code, address) = self.address(target, INPUT, word);
            _ = writeln!(loads, "{code}\n%in{word} = load i32, {address}");
        }
        for word in 0..self.count("out") {
            let (code, address) = self.address(target, OUTPUT, word);
            _ = writeln!(stores, "{code}\nstore i32 %out{word}, {address}");
        }
        let (header, opening) = (target.header(), opening(target));
        let Self { body, definitions } = self;
        format!("{header}{definitions}{opening}\n{loads}{body}\n{stores}ret void\n}}\n")
    }

    /// How many words of a row are named `%in` or `%out` and a number.
    fn count(&self, stem: &str) -> usize {
        let names = regex!(r"%(in|out)(\d+)\b").captures_iter(&self.body);
        let numbers = names.filter(|name| name[1] == *stem).flat_map(|name| name[2].parse());
        numbers.max().map_or(0, |last: usize| last + 1)
    }

    /// Instructions that find a word of this thread's row, and the pointer that they give.
    fn address(&self, target: Target, buffer: usize, word: usize) -> (String, String) {
        let width = self.count(if buffer == INPUT { "in" } else { "out" });
        let (base, name) = (format!("%buffer.{buffer}"), format!("%word.{buffer}.{word}"));
        let (pointer, step) = match Resources::of(target) {
            Some(Resources { prefix, handle, pointer }) => (
                pointer,
                format!(
                    "call {pointer} @llvm.{prefix}.resource.getpointer({handle} {base}, i32 {name}.index)"
                ),
            ),
            None => (
                "ptr addrspace(1)",
                format!("getelementptr i32, ptr addrspace(1) {base}, i32 {name}.index"),
            ),
        };
        let code = format!(
            "{name}.row = mul i32 %thread.id, {width}\n\
             {name}.index = add i32 {name}.row, {word}\n\
             {name} = {step}"
        );
        (code, format!("{pointer} {name}"))
    }

    fn dispatch(&self, rows: &[impl AsRef<[u32]>]) -> Result<Dispatch> {
        let (inputs, outputs) = (self.count("in"), self.count("out"));
        ensure!(inputs > 0 && outputs > 0, "the body must use %in0 and define %out0");
        ensure!(!rows.is_empty(), "there is no input");
        ensure!(rows.iter().all(|row| row.as_ref().len() >= inputs), "a row needs {inputs} words");
        // The last group is filled with repeats, on which the body is sure to be defined.
        let threads = rows.len().next_multiple_of(THREADS);
        let words = rows.iter().cycle().take(threads).flat_map(|row| &row.as_ref()[..inputs]);
        let buffers = vec![
            Buffer::Storage(words.copied().collect()),
            Buffer::Storage(vec![0xdead_beef; threads * outputs]),
        ];
        Ok(Dispatch { buffers, groups: (threads / THREADS).try_into()?, threads: THREADS as u32 })
    }
}

/// How a shader spells a buffer of words.
struct Resources {
    prefix: &'static str,
    handle: &'static str,
    pointer: &'static str,
}

impl Resources {
    /// `None` for OpenCL, whose buffers are plain pointers.
    fn of(target: Target) -> Option<Self> {
        let (prefix, handle, pointer) = match target {
            Target::Vulkan => {
                ("spv", r#"target("spirv.VulkanBuffer", [0 x i32], 12, 1)"#, "ptr addrspace(11)")
            }
            Target::Dxil => ("dx", r#"target("dx.RawBuffer", i32, 1, 0)"#, "ptr"),
            _ => return None,
        };
        Some(Self { prefix, handle, pointer })
    }
}

/// The start of the entry point, which defines `%buffer.0`, `%buffer.1` and `%thread.id`.
fn opening(target: Target) -> String {
    let Some(Resources { prefix, handle, .. }) = Resources::of(target) else {
        return "declare spir_func i64 @_Z13get_global_idj(i32)
            define spir_kernel void @entry(ptr addrspace(1) %buffer.0, ptr addrspace(1) %buffer.1) {
            entry:
            %thread.wide = call spir_func i64 @_Z13get_global_idj(i32 0)
            %thread.id = trunc i64 %thread.wide to i32"
            .to_owned();
    };
    let bind = format!("call {handle} @llvm.{prefix}.resource.handlefrombinding");
    format!(
        r#"@name.0 = private constant [3 x i8] c"in\00"
        @name.1 = private constant [4 x i8] c"out\00"
        define void @main() "hlsl.numthreads"="{THREADS},1,1" "hlsl.shader"="compute" {{
        entry:
        %buffer.0 = {bind}(i32 0, i32 0, i32 1, i32 0, ptr @name.0)
        %buffer.1 = {bind}(i32 0, i32 1, i32 1, i32 0, ptr @name.1)
        %thread.id = call i32 @llvm.{prefix}.thread.id(i32 0)"#
    )
}
