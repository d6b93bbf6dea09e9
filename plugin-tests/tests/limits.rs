//! Extreme but valid input is lowered or gets a clear error. It never crashes or exhausts a cap.

use anyhow::{Result, ensure};
use itertools::Itertools;
use plugin_tests::case::all_hold_in_parallel;
use plugin_tests::passes::REWRITING;
use plugin_tests::{Run, Target, Toolchain};

const DEPTH: usize = 10_000;

fn copy_of(ty: &str) -> String {
    format!(
        "define void @copy(ptr %from, ptr %to) {{\n%v = load {ty}, ptr %from\nstore {ty} %v, ptr %to\nret void\n}}\n"
    )
}

fn storage_of(ty: &str) -> String {
    format!(
        "@g = internal global {ty} zeroinitializer
         define float @read(i64 %i) {{
           %p = getelementptr <3 x float>, ptr @g, i64 %i
           %x = load float, ptr %p
           ret float %x
         }}\n"
    )
}

fn check_every_pass_survives(ir: &str) -> Result<()> {
    let toolchain = Toolchain::from_env();
    let others = [
        "dxil-pipeline",
        "spirv-pipeline",
        "dxil-verify-scalar",
        "print<buffer-access>",
        "promote-buffers<target=offset>",
    ];
    let on_each_target = |&passes: &&'static str| match passes.contains("spirv") {
        true => [(passes, Target::Opencl), (passes, Target::Vulkan)],
        false => [(passes, Target::Host), (passes, Target::Dxil)],
    };
    all_hold_in_parallel(
        REWRITING.iter().chain(&others).flat_map(on_each_target),
        |(passes, target)| {
            let mut opt = toolchain.opt(passes);
            opt.args(target.opt_flags(ir));
            let finished = opt.arg("-disable-output").finish(ir)?;
            ensure!(
                finished.code == Some(0) || finished.is_clean_error(),
                "{passes} for {target:?}: {:?}: {:.500}",
                finished.code,
                finished.stderr
            );
            Ok(())
        },
    )
}

#[test]
fn a_million_lanes_are_an_error_that_names_the_function_and_the_limit() -> Result<()> {
    let ir = copy_of("<1000000 x i8>");
    let finished = Toolchain::from_env().opt("dxil-pipeline").finish(&ir)?;
    let is_helpful = ["copy", "max-lanes"].iter().all(|word| finished.stderr.contains(word));
    assert!(finished.is_clean_error() && is_helpful, "{finished:?}");
    check_every_pass_survives(&ir)
}

#[test]
fn the_lane_limit_can_be_raised() -> Result<()> {
    let lowered = Toolchain::from_env()
        .opt("dxil-pipeline<max-lanes=5000>")
        .read(&copy_of("<5000 x i32>"))?;
    assert!(!lowered.contains("<5000 x"));
    Ok(())
}

#[test]
fn deeply_nested_arrays_do_not_overflow_the_stack() -> Result<()> {
    let ty = format!("{}<3 x float>{}", "[1 x ".repeat(DEPTH), "]".repeat(DEPTH));
    check_every_pass_survives(&(storage_of(&ty) + &copy_of(&ty)))
}

#[test]
fn deeply_nested_structs_do_not_overflow_the_stack() -> Result<()> {
    let types: String =
        (0..DEPTH).map(|level| format!("%s{} = type {{ %s{level} }}\n", level + 1)).collect();
    let ty = format!("%s{DEPTH}");
    check_every_pass_survives(&format!(
        "%s0 = type {{ <3 x float> }}\n{types}{}{}",
        storage_of(&ty),
        copy_of(&ty)
    ))
}

#[test]
fn a_huge_aggregate_is_copied_without_unrolling() -> Result<()> {
    let ty = "[100000000 x <3 x float>]";
    let ir = storage_of(ty) + &copy_of(ty);
    let lowered = Toolchain::from_env().opt("dxil-pipeline,dxil-verify-scalar").read(&ir)?;
    assert!(lowered.lines().count() < 200, "{lowered:.2000}");
    check_every_pass_survives(&ir)
}

#[test]
fn a_sparse_initializer_is_flattened_without_listing_its_zeros() -> Result<()> {
    const SIDE: usize = 2000;
    let row = format!("[{SIDE} x i32]");
    let empty_rows = format!("{row} zeroinitializer, ").repeat(SIDE - 1);
    let zeros = "i32 0, ".repeat(SIDE - 1);
    let ir = format!("@grid = global [{SIDE} x {row}] [{empty_rows}{row} [{zeros}i32 7]]");
    let lowered = Toolchain::from_env().opt("dxil-pipeline").read(&ir)?;
    let expected = "{ [3999999 x i32] zeroinitializer, [1 x i32] [i32 7] }";
    assert!(lowered.contains(expected) && lowered.len() < 500, "{lowered:.500}");
    Ok(())
}

/// Ten times as many `parts` give at most eleven times as many lines, and no vector is left.
fn check_grows_linearly(module: impl Fn(usize) -> String) -> Result<()> {
    let lines = |parts| -> Result<usize> {
        let ir = Target::Dxil.header() + &module(parts);
        Ok(Toolchain::from_env().opt("dxil-pipeline,dxil-verify-scalar").read(&ir)?.lines().count())
    };
    let (few, many) = (lines(200)?, lines(2000)?);
    ensure!(few < many && many <= 11 * few, "{few} lines grow to {many}");
    Ok(())
}

#[test]
fn a_table_of_many_vector_globals_grows_linearly() -> Result<()> {
    check_grows_linearly(|count| {
        let global = |at| format!("@v{at} = internal global <2 x i32> <i32 {at}, i32 1>\n");
        let entries = (0..count).map(|at| format!("ptr @v{at}")).join(", ");
        (0..count).map(global).join("") + &format!("@table = global [{count} x ptr] [{entries}]")
    })
}

#[test]
fn many_split_blocks_before_one_phi_grow_linearly() -> Result<()> {
    check_grows_linearly(|count| {
        let each = |text: &str| (0..count).map(|at| text.replace('#', &at.to_string())).join("");
        let cases = each("i32 #, label %case#\n");
        let blocks = each(
            "case#:
               call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr %p, i32 4, <2 x i1> %mask)
               br label %end\n",
        );
        let edges = each(", [ #, %case# ]");
        format!(
            "declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, i32, <2 x i1>)
             define i32 @f(i32 %which, <2 x i32> %v, ptr %p, <2 x i1> %mask) {{
             entry:
               switch i32 %which, label %end [ {cases} ]
             {blocks}
             end:
               %r = phi i32 [ -1, %entry ]{edges}
               ret i32 %r
             }}"
        )
    })
}

#[test]
fn scalable_vectors_pass_through_unchanged() -> Result<()> {
    let (toolchain, ir) = (Toolchain::from_env(), copy_of("<vscale x 4 x i32>"));
    assert_eq!(
        toolchain.opt("dxil-pipeline,dxil-verify-scalar").read(&ir)?,
        toolchain.opt("verify").read(&ir)?
    );
    Ok(())
}
