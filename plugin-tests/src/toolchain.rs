//! The LLVM installation and the plugin under test.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::target::header_field;
use crate::{Run, capped, skip};

/// The root of the checkout.
pub fn workspace_root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().expect("this package is a workspace member")
}

/// The name and text of each file in a folder of `plugin-tests/programs`, in order.
pub fn programs_in(folder: &str) -> Result<Vec<(String, String)>> {
    let entries = std::fs::read_dir(workspace_root().join("plugin-tests/programs").join(folder))?;
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry?;
        Ok((entry.file_name().display().to_string(), std::fs::read_to_string(entry.path())?))
    };
    let mut programs = entries.map(read).collect::<Result<Vec<_>>>()?;
    programs.sort();
    Ok(programs)
}

#[derive(Clone, Debug)]
pub struct Toolchain {
    prefix: PathBuf,
    plugin: PathBuf,
    major: u32,
    host_triple: String,
    host_layout: String,
}

impl Toolchain {
    /// The toolchain that `SHADER_PASSES_LLVM` and `SHADER_PASSES_PLUGIN` name.
    ///
    /// # Panics
    ///
    /// If its `llvm-config` or `opt` does not run.
    pub fn from_env() -> Self {
        static FOUND: OnceLock<Toolchain> = OnceLock::new();
        let detect = || Self::detect().expect("SHADER_PASSES_LLVM names an LLVM prefix");
        FOUND.get_or_init(detect).clone()
    }

    fn detect() -> Result<Self> {
        let path = |variable, default: PathBuf| {
            std::path::absolute(std::env::var_os(variable).map_or(default, PathBuf::from))
        };
        let built_plugin = workspace_root().join("target/release/libshader_passes.so");
        let prefix = path("SHADER_PASSES_LLVM", "/usr/lib/llvm-22".into())?;
        let ask = |flag| capped(prefix.join("bin/llvm-config")).arg(flag).read("");
        let version = ask("--version")?;
        let host_triple = ask("--host-target")?.trim().to_owned();
        let empty_module =
            capped(prefix.join("bin/opt")).args(["-S", "-mtriple", &host_triple]).read("")?;
        Ok(Self {
            plugin: path("SHADER_PASSES_PLUGIN", built_plugin)?,
            major: version.split('.').next().unwrap_or_default().parse()?,
            host_layout: header_field(&empty_module, "datalayout")
                .context("opt has no back end for the host")?
                .to_owned(),
            host_triple,
            prefix,
        })
    }

    pub fn major(&self) -> u32 {
        self.major
    }

    pub fn prefix(&self) -> &Path {
        &self.prefix
    }

    pub fn plugin(&self) -> &Path {
        &self.plugin
    }

    /// The variables that make the scripts use this LLVM and this plugin.
    pub fn script_environment(&self) -> [(&'static str, &Path); 2] {
        [("LLVM_PREFIX", &self.prefix), ("SHADER_PASSES_PLUGIN", &self.plugin)]
    }

    /// The installations of other majors. If there are none, the current test is listed as skipped.
    pub fn other_prefixes(&self) -> Vec<PathBuf> {
        let listed = std::env::var_os("SHADER_PASSES_HOSTS");
        let mut prefixes: Vec<PathBuf> = listed.iter().flat_map(std::env::split_paths).collect();
        prefixes.retain(|prefix| *prefix != self.prefix);
        if prefixes.is_empty() {
            skip("no other LLVM is named in SHADER_PASSES_HOSTS, which --all-llvm sets");
        }
        prefixes
    }

    pub fn host_triple(&self) -> &str {
        &self.host_triple
    }

    /// The lines that make `opt` and `lli` agree on a module's layout: the host's, then `overrides`.
    pub fn host_header(&self, overrides: &str) -> String {
        let (layout, triple) = (&self.host_layout, &self.host_triple);
        format!("target datalayout = \"{layout}{overrides}\"\ntarget triple = \"{triple}\"\n")
    }

    /// Where an LLVM tool is. conda-forge keeps the test tools in `libexec`.
    pub fn tool_path(&self, name: &str) -> PathBuf {
        let [usual, other] =
            ["bin", "libexec/llvm"].map(|folder| self.prefix.join(folder).join(name));
        if !usual.exists() && other.exists() { other } else { usual }
    }

    /// An LLVM tool, under caps on memory and time.
    pub fn tool(&self, name: &str) -> Command {
        capped(self.tool_path(name))
    }

    /// The arguments that make `opt` load the plugin and run `passes`.
    pub fn opt_arguments(&self, passes: &str) -> [String; 2] {
        [format!("-load-pass-plugin={}", self.plugin.display()), format!("-passes={passes}")]
    }

    /// `opt` with the plugin, running `passes` and printing text.
    pub fn opt(&self, passes: &str) -> Command {
        let mut opt = self.tool("opt");
        opt.args(self.opt_arguments(passes)).arg("-S");
        opt
    }

    /// `clang` with the plugin.
    pub fn clang(&self) -> Command {
        let mut clang = self.tool("clang");
        clang.arg(self.compiler_plugin());
        clang
    }

    /// `clang` with the plugin, running `passes` whatever the target.
    pub fn clang_running(&self, passes: &str) -> Command {
        let mut clang = self.tool("clang");
        clang.args(self.compiler_flags(passes));
        clang
    }

    /// The flags of [`Self::clang_running`].
    pub fn compiler_flags(&self, passes: &str) -> Vec<String> {
        let mut flags = vec![self.compiler_plugin(), format!("-mllvm=-shader-passes={passes}")];
        if self.major < 22 {
            // This loads the library in time for its option.
            flags.push(format!("-fplugin={}", self.plugin.display()));
        }
        flags
    }

    /// The flag that makes `clang` load the plugin.
    pub fn compiler_plugin(&self) -> String {
        format!("-fpass-plugin={}", self.plugin.display())
    }

    /// The flag that makes a link through `clang` use this toolchain's `lld`.
    pub fn use_lld(&self) -> String {
        format!("--ld-path={}", self.tool_path("ld.lld").display())
    }

    /// The flag that makes a link through `clang` load the plugin into `lld`.
    pub fn linker_plugin(&self) -> String {
        format!("-Wl,--load-pass-plugin={}", self.plugin.display())
    }

    /// The flags that make such a link run `passes`, whatever the target.
    pub fn linker_flags(&self, passes: &str) -> Vec<String> {
        let options =
            [format!("-load={}", self.plugin.display()), format!("-shader-passes={passes}")];
        let options = options.map(|option| format!("--for-linker=-mllvm={option}"));
        [self.linker_plugin()].into_iter().chain(options).collect()
    }

    /// What the `main` of `ir` prints. It must return zero.
    pub fn execute(&self, ir: &str) -> Result<String> {
        self.tool("lli").arg("-O0").read(ir)
    }
}
