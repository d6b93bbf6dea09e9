//! Runs the lit and FileCheck suite in `plugin-tests/lit`.
//!
//! `SHADER_PASSES_LIT` names the `lit` script. The default, LLVM 22's, serves every major.

use anyhow::{Context, Result, ensure};
use plugin_tests::{Run, Toolchain, capped, skip, workspace_root};
use serde_json::Value;

const DEFAULT_LIT: &str = "/usr/lib/llvm-22/bin/lit";

#[test]
fn output_has_the_expected_shape() -> Result<()> {
    let toolchain = Toolchain::from_env();
    let scratch = tempfile::tempdir()?;
    let report = scratch.path().join("report.json");
    let lit = capped(std::env::var_os("SHADER_PASSES_LIT").unwrap_or_else(|| DEFAULT_LIT.into()))
        .env("SHADER_PASSES_PLUGIN", toolchain.plugin())
        .env("SHADER_PASSES_LLVM", toolchain.prefix())
        .args(["--succinct", "--verbose", "--no-progress-bar", "--output"])
        .arg(&report)
        .arg(workspace_root().join("plugin-tests/lit"))
        .finish("")?;

    let report = std::fs::read_to_string(report)
        .with_context(|| format!("lit did not finish; see SHADER_PASSES_LIT\n{}", lit.stderr))?;
    let report: Value = serde_json::from_str(&report)?;
    let tests = report["tests"].as_array().context("lit's report lists no tests")?;
    for test in tests.iter().filter(|test| test["code"] == "UNSUPPORTED") {
        let [name, reason] = ["name", "output"].map(|key| test[key].as_str().unwrap_or_default());
        skip(&format!("{name}: {}", reason.trim()));
    }
    ensure!(lit.code == Some(0), "{}{}", lit.stdout, lit.stderr);
    Ok(())
}
