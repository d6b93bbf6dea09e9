//! `scripts/run` prints the lowered IR of each kind of file, and nothing else.

use std::fs;
use std::process::Command;

use anyhow::Result;
use plugin_tests::{Run, Toolchain, capped, require_llvm, workspace_root};

const DXC_TEXT: &str = include_str!("fixtures/dxc-text.ll");

/// The script, in `examples/`, on the plugin under test.
fn run(arguments: &[&str]) -> Command {
    let toolchain = Toolchain::from_env();
    let mut script = capped(workspace_root().join("scripts/run"));
    script.current_dir(workspace_root().join("examples")).args(arguments);
    script.env("LLVM_PREFIX", toolchain.prefix()).env("SHADER_PASSES_PLUGIN", toolchain.plugin());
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
    let mistakes: [(&[&str], &str); 7] = [
        (&["absent.ll"], "cannot read 'absent.ll'"),
        (&["prelude.hlsli"], "is not an .ll, .bc, .c, .cl or .hlsl file"),
        (&["blend.ll", "transform.c"], "give one file"),
        (&["--pases"], "unknown option '--pases'"),
        (&["--passes"], "--passes needs a value"),
        (&["--passes", "scalariser"], "'scalariser'"),
        (&["--target=spirv", "-O0", "particles.hlsl"], "use -O1"),
    ];
    for (arguments, message) in mistakes {
        let finished = run(arguments).finish("")?;
        assert!(finished.is_clean_error() && finished.stderr.contains(message), "{finished:?}");
        assert_eq!(finished.stdout, "");
    }
    Ok(())
}
