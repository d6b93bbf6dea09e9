//! In a link with LTO the plugin runs after the optimizer, which would otherwise rebuild vectors.

use anyhow::Result;
use plugin_tests::case::same_text;
use plugin_tests::generate::{C_FLAGS, c_source};
use plugin_tests::{Run, Toolchain, capped};

#[derive(Clone, Copy)]
enum Linker {
    Stock,
    WithPlugin,
    WithNamedPipeline,
}

/// Gives what the program prints, and whether all that reached code generation is scalar.
fn link_and_run(mode: &str, linker: Linker) -> Result<(String, bool)> {
    let (toolchain, folder) = (Toolchain::from_env(), tempfile::tempdir()?);
    let mut compile = toolchain.tool("clang");
    compile
        .current_dir(&folder)
        .args([mode, "-O2", "-c", "-o", "main.o"])
        .args(C_FLAGS)
        .read(&c_source(1, 6))?;
    let mut link = toolchain.tool("clang");
    link.current_dir(&folder).args([
        mode,
        "-O2",
        "main.o",
        "-o",
        "program",
        "-Wl,--save-temps",
        &toolchain.use_lld(),
    ]);
    link.args(match linker {
        Linker::Stock => Vec::new(),
        Linker::WithPlugin => vec![toolchain.linker_plugin()],
        Linker::WithNamedPipeline => toolchain.linker_flags("shader-pipeline"),
    });
    link.read("")?;

    let mut verdicts = Vec::new();
    for entry in std::fs::read_dir(&folder)? {
        let path = entry?.path();
        if path.to_string_lossy().ends_with(".precodegen.bc") {
            verdicts.push(toolchain.opt("dxil-verify-scalar").arg(path).read("").is_ok());
        }
    }
    assert!(!verdicts.is_empty(), "the linker saved no module");
    Ok((capped(folder.path().join("program")).read("")?, !verdicts.contains(&false)))
}

fn check(mode: &str) -> Result<()> {
    let (expected, stock_is_scalar) = link_and_run(mode, Linker::Stock)?;
    assert!(!stock_is_scalar, "the program has no vectors to lower");
    assert!(!link_and_run(mode, Linker::WithPlugin)?.1, "the host's vectors are split unasked");
    let (output, is_scalar) = link_and_run(mode, Linker::WithNamedPipeline)?;
    assert!(is_scalar, "vectors reach code generation");
    same_text(&expected, &output)
}

#[test]
fn full_lto_leaves_no_vector() -> Result<()> {
    check("-flto=full")
}

#[test]
fn thin_lto_leaves_no_vector() -> Result<()> {
    check("-flto=thin")
}
