//! `promote-buffers` and `print<buffer-access>` on generated kernels and on OpenCL's builtins.

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};
use lazy_regex::{regex_is_match, regex_replace_all};
use plugin_tests::case::{Case, Expected, Program, all_hold, same_text};
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::drivers;
use plugin_tests::generate::kernels::{Form, Promise, Promotion, bindless_table};
use plugin_tests::spirv::Spirv;
use plugin_tests::{Run, Target, Toolchain, require_llvm};

/// Runs kernels under each promise. `marker` is text that only a promoted access has.
fn check(form: Form, marker: &str) -> Result<()> {
    let toolchain = Toolchain::from_env();
    all_hold(iproduct!(Promotion::PROMISES, 0..3), |(promise, seed)| {
        let promotion = Promotion { form, promise };
        let program = promotion.program(&toolchain, seed)?;
        let case = Case { name: format!("kernel {seed}"), program, pipeline: promotion.pipeline() };
        let promoted = case.check_named(&toolchain)?;
        let count = |ir: &str| ir.matches(marker).count();
        ensure!(count(&promoted) > count(&case.program.ir), "{case} promotes nothing");
        Ok(())
    })
}

#[test]
fn offset_form_keeps_results() -> Result<()> {
    check(Form::Offset, "zext i32")
}

#[test]
fn amdgpu_form_keeps_results() -> Result<()> {
    check(Form::Amdgpu, "@llvm.amdgcn.raw.ptr.buffer.")
}

#[test]
fn intel_bound_form_keeps_results() -> Result<()> {
    check(Form::IntelBound, "addrspace(13107")
}

#[test]
fn intel_bindless_form_keeps_results() -> Result<()> {
    check(Form::IntelBindless, "@llvm.genx.GenISA.")
}

/// Checks the assembly of `kernel`, promoted, on one processor of each descriptor format.
fn check_amdgpu_assembly(kernel: &str, holds: impl Fn(&str) -> bool) -> Result<()> {
    let toolchain = Toolchain::from_env();
    let passes = Promotion { form: Form::Amdgpu, promise: Promise::NonNegative }.pipeline().passes;
    all_hold(["-mcpu=gfx900", "-mcpu=gfx1030", "-mcpu=gfx1100"], |processor| {
        let promoted =
            toolchain.opt(&passes).arg(processor).read(&(Target::Amdgpu.header() + kernel))?;
        let assembly = toolchain.tool("llc").arg(processor).read(&promoted)?;
        let uses_buffers = assembly.contains("buffer_load") && assembly.contains("buffer_store");
        ensure!(uses_buffers && holds(&assembly), "with {processor}:\n{assembly}");
        Ok(())
    })
}

#[test]
fn generated_kernels_compile_to_buffer_instructions() -> Result<()> {
    let promotion = Promotion { form: Form::Amdgpu, promise: Promise::NonNegative };
    all_hold(0..3, |seed| {
        check_amdgpu_assembly(&promotion.kernel(seed, 20), |assembly| {
            assembly.contains("global_atomic") && !assembly.contains("buffer_atomic")
        })
    })
}

/// Instruction selection crashes on buffer intrinsics of these types.
#[test]
fn wide_and_byte_vectors_compile_to_buffer_instructions() -> Result<()> {
    all_hold(["<8 x float>", "<4 x i8>"], |ty| {
        let kernel = format!(
            "define amdgpu_kernel void @copy(ptr addrspace(1) %in, ptr addrspace(1) %out, i16 %n) {{
               %i = zext i16 %n to i64
               %p = getelementptr inbounds {ty}, ptr addrspace(1) %in, i64 %i
               %v = load {ty}, ptr addrspace(1) %p
               store {ty} %v, ptr addrspace(1) %out
               ret void
             }}"
        );
        check_amdgpu_assembly(&kernel, |assembly| {
            !regex_is_match!(r"(global|flat)_(load|store)", assembly)
        })
    })
}

#[test]
fn access_report_is_complete_and_changes_nothing() -> Result<()> {
    let toolchain = Toolchain::from_env();
    all_hold(0..4, |seed| {
        let kernel = Promotion::random(seed).kernel(seed, 20);
        let report = |passes| toolchain.opt(passes).finish(&kernel)?.success();
        let (text, json) = (report("print<buffer-access>")?, report("print<buffer-access;json>")?);
        ensure!(text.stdout == report("verify")?.stdout, "seed {seed}: the module changed");
        ensure!(
            regex_is_match!(r"non-argument: load=\w+ store=\w+ atomic=\w+\n$", &text.stderr),
            "{}",
            text.stderr
        );
        serde_json::from_str::<serde_json::Value>(&json.stderr)?;
        Ok(())
    })
}

/// On a buffer, the back end would drop the scope and hoist the load out of the loop.
#[test]
fn amdgpu_spin_loop_still_rereads_its_flag() -> Result<()> {
    const KERNEL: &str = r#"
        define amdgpu_kernel void @wait(ptr addrspace(1) %flag, ptr addrspace(1) %data) {
          br label %spin
        spin:
          %ready = load atomic i32, ptr addrspace(1) %flag syncscope("agent") monotonic, align 4
          %waits = icmp eq i32 %ready, 0
          br i1 %waits, label %spin, label %done
        done:
          %value = load volatile i32, ptr addrspace(1) %data
          store i32 %value, ptr addrspace(1) %flag
          ret void
        }"#;
    check_amdgpu_assembly(KERNEL, |assembly| {
        regex_is_match!(r"Loop Header.*\n(\s+[^.\s].*\n)*?\s+global_load_\w+ .* glc", assembly)
    })
}

/// A `vload` and a `vstore` of one shape, with bodies that move a lane at a time.
struct VectorPair {
    /// What follows `vload` in the name.
    name: String,
    lanes: usize,
    /// In lanes.
    stride: usize,
    lane: &'static str,
    stored_lane: &'static str,
}

impl VectorPair {
    fn all() -> Vec<Self> {
        let plain =
            iproduct!(["i8", "i16", "float", "i64"], [2, 3, 4, 8, 16]).map(|(lane, lanes)| Self {
                name: lanes.to_string(),
                lanes,
                stride: lanes,
                lane,
                stored_lane: lane,
            });
        let halves = [("_half", 1, 1), ("_half3", 3, 3), ("a_half3", 3, 4), ("a_half8", 8, 8)].map(
            |(name, lanes, stride)| Self {
                name: name.into(),
                lanes,
                stride,
                lane: "float",
                stored_lane: "half",
            },
        );
        plain.chain(halves).collect()
    }

    fn ty(&self) -> String {
        if self.lanes == 1 { self.lane.into() } else { format!("<{} x {}>", self.lanes, self.lane) }
    }

    /// The result type and the symbol of each.
    fn callees(&self) -> [String; 2] {
        [(self.ty(), "vload"), ("void".into(), "vstore")].map(|(result, verb)| {
            format!("{result} @_Z{}{verb}{}{}", verb.len() + self.name.len(), self.name, self.lane)
        })
    }

    fn signatures(&self) -> [String; 2] {
        let ([load, store], place) = (self.callees(), "i64 %index, ptr addrspace(1) %base");
        [format!("{load}({place})"), format!("{store}({} %value, {place})", self.ty())]
    }

    fn definitions(&self) -> String {
        let Self { lanes, stride, lane, stored_lane, .. } = *self;
        let [widen, narrow] =
            if lane == stored_lane { ["bitcast"; 2] } else { ["fpext", "fptrunc"] };
        let (ty, vector) = (self.ty(), format!("<{lanes} x {lane}>"));
        let mut reads = format!("%v0 = freeze {vector} poison\n");
        let mut writes = format!("%v = bitcast {ty} %value to {vector}\n");
        for n in 0..lanes {
            let address = format!(
                "%p{n} = getelementptr [{stride} x {stored_lane}], ptr addrspace(1) %base, i64 %index, i64 {n}"
            );
            reads += &format!(
                "{address}
                 %stored{n} = load {stored_lane}, ptr addrspace(1) %p{n}
                 %lane{n} = {widen} {stored_lane} %stored{n} to {lane}
                 %v{} = insertelement {vector} %v{n}, {lane} %lane{n}, i64 {n}\n",
                n + 1
            );
            writes += &format!(
                "{address}
                 %lane{n} = extractelement {vector} %v, i64 {n}
                 %stored{n} = {narrow} {lane} %lane{n} to {stored_lane}
                 store {stored_lane} %stored{n}, ptr addrspace(1) %p{n}\n"
            );
        }
        let [load, store] = self.signatures();
        format!(
            "define {load} {{\n{reads}%v = bitcast {vector} %v{lanes} to {ty}\nret {ty} %v\n}}
             define {store} {{\n{writes}ret void\n}}\n"
        )
    }
}

/// The room of each pair in the output.
const PAIR_BYTES: usize = 512;

/// A kernel in which each pair copies a vector from `%in` to its own part of `%out`.
fn vector_kernel(pairs: &[VectorPair], convention: &str) -> String {
    let copy = |(n, pair): (usize, &VectorPair)| {
        let [load, store] = pair.callees();
        format!(
            "%v{n} = call {load}(i64 %from, ptr addrspace(1) %in)
             %part{n} = getelementptr i8, ptr addrspace(1) %out, i64 {}
             call {store}({} %v{n}, i64 %to, ptr addrspace(1) %part{n})",
            n * PAIR_BYTES,
            pair.ty()
        )
    };
    format!(
        "define {convention} void @kernel(ptr addrspace(1) %in, ptr addrspace(1) %out, i64 %n) {{
           %from = and i64 %n, 3
           %to = and i64 %n, 1
           {}
           ret void
         }}\n{}
         !opencl.ocl.version = !{{!0}}
         !0 = !{{i32 1, i32 2}}\n",
        pairs.iter().enumerate().map(copy).join("\n"),
        pairs.iter().flat_map(VectorPair::signatures).map(|it| format!("declare {it}\n")).join("")
    )
}

/// Runs [`vector_kernel`] and prints its output. `extras` are the arguments that promotion adds.
fn vector_driver(pairs: &[VectorPair], extras: &str) -> String {
    // No byte is above 100, so no half or float is a NaN.
    let input = (0..PAIR_BYTES).map(|n| format!("i8 {}", n * 37 % 101)).join(", ");
    let words = pairs.len() * PAIR_BYTES / 8;
    format!(
        r#"@binding0 = addrspace(1) global [{PAIR_BYTES} x i8] [{input}], align 16
        @binding1 = addrspace(1) global [{words} x i64] zeroinitializer, align 16
        @format = constant [6 x i8] c"%llx\0A\00"
        declare i32 @printf(ptr, ...)
        define i32 @main() {{
        start:
          call void @kernel(ptr addrspace(1) @binding0, ptr addrspace(1) @binding1, i64 3{extras})
          br label %print
        print:
          %n = phi i64 [0, %start], [%next, %print]
          %p = getelementptr i64, ptr addrspace(1) @binding1, i64 %n
          %word = load i64, ptr addrspace(1) %p
          call i32 (ptr, ...) @printf(ptr @format, i64 %word)
          %next = add i64 %n, 1
          %more = icmp ult i64 %next, {words}
          br i1 %more, label %print, label %end
        end:
          ret i32 0
        }}
        {}{}"#,
        pairs.iter().map(VectorPair::definitions).join(""),
        bindless_table(&[128, 64])
    )
}

#[test]
fn vload_and_vstore_keep_results_in_every_form() -> Result<()> {
    let (toolchain, pairs) = (Toolchain::from_env(), VectorPair::all());
    let run = |original: &str, ir: &str, extras| {
        let driver = vector_driver(&pairs, extras);
        let program = Program { ir: original.into(), driver, expected: Expected::Unchanged };
        program.execute(&toolchain, &regex_replace_all!(r"(?m)^declare .*@_Z.*", ir, ""))
    };
    all_hold([Form::Offset, Form::Amdgpu, Form::IntelBound, Form::IntelBindless], |form| {
        let convention = if form == Form::Amdgpu { "amdgpu_kernel" } else { "spir_kernel" };
        let ir = toolchain.host_header("") + &vector_kernel(&pairs, convention);
        let case = Case {
            name: "vload and vstore".into(),
            program: Program::new(ir.clone(), Expected::NotRunnable),
            pipeline: Promotion { form, promise: Promise::Nothing }.pipeline(),
        };
        let promoted = case.check_named(&toolchain)?;
        // Before LLVM 20, AMDGPU has no form for a vector of odd size or alignment.
        let may_stay = form == Form::Amdgpu && toolchain.major() < 20;
        let stays = regex_is_match!(r"call .*i64 %(from|to),", &promoted);
        ensure!(may_stay || !stays, "{case} leaves a call:\n{promoted}");
        let extras = if form == Form::IntelBindless { ", i32 128, i32 64" } else { "" };
        same_text(&run(&ir, &ir, "")?, &run(&ir, &promoted, extras)?).context(case.to_string())
    })
}

#[test]
fn vload_and_vstore_compile_to_buffer_instructions() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 20, "fat buffer pointers");
    check_amdgpu_assembly(&vector_kernel(&VectorPair::all(), "amdgpu_kernel"), |assembly| {
        !regex_is_match!(r"(global|flat)_(load|store)|s_swappc", assembly)
    })
}

#[test]
fn promoted_builtins_keep_results_on_an_opencl_driver() -> Result<()> {
    const SOURCE: &str = "
        __attribute__((reqd_work_group_size(4, 1, 1)))
        kernel void entry(global uint *in, global uint *out, global uint *counts) {
          size_t id = get_local_id(0);
          uint4 words = vload4(id, in + 1);
          barrier(CLK_GLOBAL_MEM_FENCE);
          vstore3(words.wzy, id, out);
          atomic_add(counts + (id & 1), words.x);
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let flags = [
        "--target=spirv64v1.2",
        "-cl-std=CL1.2",
        "-O2",
        "-S",
        "-emit-llvm",
        "-x",
        "cl",
        "-",
        "-o",
        "-",
    ];
    let before = toolchain.tool("clang").args(flags).read(SOURCE)?;
    let after = toolchain.opt("promote-buffers<target=offset>").read(&before)?;
    ensure!(regex_is_match!(r"vload4\w+\(i64 noundef 0, ", &after), "{after}");
    let modules = [Spirv::from_ir(&toolchain, &before)?, Spirv::from_ir(&toolchain, &after)?];
    if drivers::can_run(Target::Opencl) {
        let buffers = [(0..17).collect(), vec![0; 12], vec![0; 2]].map(Buffer::Storage).into();
        let dispatch = Dispatch { buffers, groups: 1, threads: 4 };
        for module in modules {
            let contents = module.run(&dispatch)?;
            assert_eq!(contents[1], [4, 3, 2, 8, 7, 6, 12, 11, 10, 16, 15, 14]);
            assert_eq!(contents[2], [1 + 9, 5 + 13]);
        }
    }
    Ok(())
}
