//! `scripts/run` prints the lowered IR of each kind of file and nothing else, or writes valid SPIR-V.

use std::fs;
use std::process::Command;

use anyhow::Result;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::drivers::{can_run, path_with_spirv_tools};
use plugin_tests::spirv::Spirv;
use plugin_tests::{Run, Target, Toolchain, capped, require_llvm, workspace_root};

const DXC_TEXT: &str = include_str!("fixtures/dxc-text.ll");

/// The script, in `examples/`, on the plugin under test.
fn run(arguments: &[&str]) -> Command {
    let toolchain = Toolchain::from_env();
    let mut script = capped(workspace_root().join("scripts/run"));
    script.current_dir(workspace_root().join("examples")).args(arguments);
    script.envs(toolchain.script_environment());
    script.env("PATH", path_with_spirv_tools().expect("the drivers' folder has no colon"));
    script
}

/// What the script prints for a file of that name and content, in a folder with a space.
fn run_on(name: &str, content: impl AsRef<[u8]>, options: &[&str]) -> Result<String> {
    let folder = tempfile::TempDir::with_prefix("my shaders ")?;
    fs::write(folder.path().join(name), content)?;
    run(options).current_dir(&folder).arg(name).read("")
}

/// Also shows that the text is IR and nothing else.
fn is_scalar(ir: &str) -> Result<bool> {
    let toolchain = Toolchain::from_env();
    toolchain.opt("verify").read(ir)?;
    assert!(ir.contains("define "), "{ir}");
    Ok(toolchain.opt("dxil-verify-scalar").read(ir).is_ok())
}

#[test]
fn every_example_is_scalar_unless_passes_are_off() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    assert!(is_scalar(&run(&[]).read("")?)?);
    for example in ["blend.ll", "transform.c", "brighten.cl", "particles.hlsl"] {
        for level in ["-O0", "-O2"] {
            assert!(is_scalar(&run(&[level, example]).read("")?)?, "{example} at {level}");
        }
        assert!(!is_scalar(&run(&[example, "--passes=none"]).read("")?)?, "{example}");
    }
    Ok(())
}

#[test]
fn bitcode_is_read() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "scripts/run");
    let mut assemble = toolchain.tool("llvm-as");
    let bitcode = assemble.arg(workspace_root().join("examples/blend.ll")).arg("-o=-").output()?;
    assert!(is_scalar(&run_on("blend.bc", bitcode.stdout, &[])?)?);
    Ok(())
}

#[test]
fn a_file_name_is_never_an_option() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    for (name, example) in [
        ("-a b.ll", "blend.ll"),
        ("@a b.c", "transform.c"),
        ("-O0 $HOME.CL", "brighten.cl"),
        ("-T a.HLSL", "particles.hlsl"),
    ] {
        let content = fs::read(workspace_root().join("examples").join(example))?;
        assert!(is_scalar(&run_on(name, content, &["--"])?)?, "{name}");
    }
    Ok(())
}

#[test]
fn dxc_text_is_read_as_it_comes_and_as_windows_saves_it() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let ir = run_on("shader.ll", DXC_TEXT, &[])?;
    assert!(is_scalar(&ir)? && !ir.contains("dx.hl.subscript"), "{ir}");
    assert!(ir.contains("[4 x float]") && ir.contains("sret(%struct.Result)"), "{ir}");
    let from_windows = format!("\u{feff}{}", DXC_TEXT.replace('\n', "\r\n"));
    assert_eq!(run_on("SHADER.LL", from_windows, &[])?, ir);
    Ok(())
}

#[test]
fn hlsl_may_be_a_library_or_have_another_stage_and_entry() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let library = run_on("a.hlsl", "export float3 square(float3 v) { return v * v; }", &[])?;
    assert!(is_scalar(&library)? && library.contains("-library\""), "{library}");

    let source = "float4 shade(float4 color : COLOR) : SV_Target { return color * GAIN; }";
    let options = ["--profile", "ps_6_0", "--entry", "shade", "-X", "-DGAIN=3"];
    let pixel = run_on("a.hlsl", source, &options)?;
    assert!(is_scalar(&pixel)? && pixel.contains("define void @shade()"), "{pixel}");
    Ok(())
}

#[test]
fn a_spirv_target_gets_the_spirv_pipeline() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let opencl = run(&["--target", "spirv64", "brighten.cl"]).read("")?;
    assert!(opencl.contains("__spirv_A") && opencl.contains("fmul <4 x float>"), "{opencl}");
    let vulkan = run(&["--target", "spirv", "particles.hlsl"]).read("")?;
    assert!(vulkan.contains("-vulkan") && !is_scalar(&vulkan)?, "{vulkan}");
    Ok(())
}

#[test]
fn a_mistake_is_named_and_prints_no_ir() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let mistakes: [(&[&str], &str); 11] = [
        (&["absent.ll"], "cannot read 'absent.ll'"),
        (&["prelude.hlsli"], "is not an .ll, .bc, .c, .cl or .hlsl file"),
        (&["blend.ll", "transform.c"], "give one file"),
        (&["--pases"], "unknown option '--pases'"),
        (&["--passes"], "--passes needs a value"),
        (&["--passes", "scalariser"], "'scalariser'"),
        (&["--target=opencl", "particles.hlsl"], "the target of HLSL is dxil or vulkan"),
        (&["--target=vulkan", "brighten.cl"], "use --target opencl"),
        (&["--depfile", "/dev/null"], "--depfile needs -o"),
        (&["-o"], "-o needs the name of a file"),
        (&["-o", "absent/a.spv"], "cannot write 'absent/a.spv'"),
    ];
    for (arguments, message) in mistakes {
        let finished = run(arguments).finish("")?;
        assert!(finished.is_clean_error() && finished.stderr.contains(message), "{finished:?}");
        assert_eq!(finished.stdout, "");
    }
    Ok(())
}

/// The binary that the script writes, under a name that looks like an option.
fn binary(arguments: &[&str], target: Target) -> Result<Spirv> {
    let folder = tempfile::TempDir::with_prefix("my shaders ")?;
    let (file, options) = arguments.split_last().expect("there is a file");
    let mut script = run(options);
    script.current_dir(&folder).args(["-o", "-a $b.spv"]).arg(workspace_root().join(file));
    let finished = script.finish("")?.success()?;
    assert_eq!(finished.stdout + &finished.stderr, "");
    assert_eq!(folder.path().read_dir()?.count(), 1);
    Spirv::read(&folder.path().join("-a $b.spv"), target)
}

fn floats(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

#[test]
fn a_shader_becomes_a_binary_that_runs() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let points = floats(&[[0.5; 4], [2.0; 4]].repeat(32).concat());
    let buffers = [points, vec![0; 256], vec![0; 256]].map(Buffer::Storage).into();
    let dispatch = Dispatch { buffers, groups: 1, threads: 64 };
    for option in ["--target=vulkan", "-O0"] {
        let spirv = binary(&[option, "examples/cull.hlsl"], Target::Vulkan)?;
        let after = spirv.run(&dispatch)?;
        assert_eq!(after[1], floats(&[[0.5; 4], [0.0; 4]].repeat(32).concat()));
        assert_eq!(after[2], floats(&[[0.0; 4], [2.0; 4]].repeat(32).concat()));
    }
    Ok(())
}

#[test]
fn a_barrier_gets_the_semantics_that_vulkan_allows() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let assembly = binary(&["examples/particles.hlsl"], Target::Vulkan)?.assembly;
    assert!(assembly.contains("OpControlBarrier %uint_2 %uint_2 %uint_264"), "{assembly}");
    Ok(())
}

#[test]
fn a_kernel_becomes_a_binary_that_runs() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let source = tempfile::NamedTempFile::with_suffix(".cl")?;
    fs::write(
        &source,
        "kernel void entry(global int4 *v) { v->x = all(*v > 0) + 10 * any(*v > 3); }",
    )?;
    let spirv = binary(&["--target", "opencl", &source.path().to_string_lossy()], Target::Opencl)?;
    if can_run(Target::Opencl) {
        let buffers = vec![Buffer::Storage(vec![1, 2, 3, 4])];
        assert_eq!(spirv.run(&Dispatch { buffers, groups: 1, threads: 1 })?, [[11, 2, 3, 4]]);
    }
    Ok(())
}

#[test]
fn ir_becomes_a_binary_for_its_own_triple_or_the_named_target() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let shader = "plugin-tests/programs/spirv/mask-all.ll";
    for arguments in [&[shader][..], &["--target", "vulkan", shader]] {
        assert_eq!(binary(arguments, Target::Vulkan)?.all_and_any_count(), 1);
    }
    let kernel = binary(&["--target", "opencl", "examples/blend.ll"], Target::Opencl)?;
    assert!(kernel.assembly.contains("OpFMul %v2float"), "{}", kernel.assembly);
    Ok(())
}

#[test]
fn an_output_that_ends_in_ll_gets_the_ir() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let output = tempfile::NamedTempFile::with_suffix(".ll")?;
    for example in ["blend.ll", "transform.c", "particles.hlsl"] {
        let finished = run(&[example, "-o"]).arg(output.path()).finish("")?.success()?;
        assert_eq!(finished.stdout + &finished.stderr, "");
        assert_eq!(fs::read_to_string(&output)?, run(&[example]).read("")?);
    }
    Ok(())
}

#[test]
fn a_failure_leaves_no_output_not_even_an_older_one() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let failures: [(&[&str], &str); 5] = [
        (&["--passes=none", "brighten.cl"], "is not valid for opencl"),
        (&["--passes=dxil-verify-scalar", "cull.hlsl"], "is not at a boundary"),
        (&["--profile=lib_6_6", "cull.hlsl"], "Vulkan has no libraries"),
        (&["--target=dxil", "cull.hlsl"], "SPIR-V needs --target vulkan or opencl"),
        (&["--target=opencl", "../plugin-tests/programs/spirv/mask-all.ll"], "not for opencl"),
    ];
    for (arguments, message) in failures {
        let folder = tempfile::tempdir()?;
        let output = folder.path().join("a.spv");
        fs::write(&output, "older")?;
        let finished = run(arguments).arg("-o").arg(output).finish("")?;
        assert!(finished.is_clean_error() && finished.stderr.contains(message), "{finished:?}");
        assert_eq!(folder.path().read_dir()?.count(), 0, "{arguments:?} left a file");
    }
    Ok(())
}

#[test]
fn the_input_is_never_overwritten() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "scripts/run");
    let error = run_on("a.ll", "", &["-o", "./a.ll"]).expect_err("the script refuses");
    assert!(format!("{error:#}").contains("is the input too"), "{error:#}");
    Ok(())
}
