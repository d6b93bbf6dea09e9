//! Lets a host program pose as a GPU module, so that target-specific rewrites can run under `lli`.

use clap::ValueEnum;
use lazy_regex::{regex, regex_replace_all};

use crate::workspace_root;

/// The triple that the passes see. The data layout stays the program's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    Host,
    Dxil,
    Vulkan,
    Opencl,
    Amdgpu,
}

impl Target {
    /// `None` for the host.
    pub fn triple(self) -> Option<&'static str> {
        match self {
            Self::Host => None,
            Self::Dxil => Some("dxil-pc-shadermodel6.5-compute"),
            Self::Vulkan => Some("spirv-unknown-vulkan1.3-compute"),
            Self::Opencl => Some("spirv64-unknown-unknown"),
            Self::Amdgpu => Some("amdgcn-amd-amdhsa"),
        }
    }

    /// The flags that make `opt` treat `ir` as a module for this target.
    pub fn opt_flags(self, ir: &str) -> Vec<String> {
        let triple = self.triple().map(|triple| format!("-mtriple={triple}"));
        let layout = header_field(ir, "datalayout").map(|layout| format!("-data-layout={layout}"));
        let processor = (self == Self::Amdgpu).then(|| "-mcpu=gfx1030".to_owned());
        [triple, layout, processor].into_iter().flatten().collect()
    }

    /// `ir` with each function made internal whose signature has an integer that this target may
    /// lack. The passes rightly refuse to change a signature that others can see.
    pub fn without_odd_exports(self, ir: &str) -> String {
        let is_odd = |line: &str| {
            let mut widths = regex!(r"[ (<]i(\d+)\b").captures_iter(line);
            widths.any(|width| !["1", "16", "32", "64"].contains(&&width[1]))
        };
        let is_gpu = matches!(self, Self::Dxil | Self::Vulkan | Self::Opencl);
        regex_replace_all!(
            r"(?m)^define (internal |private |)(.*)",
            ir,
            |line: &str, linkage: &str, rest| {
                if is_gpu && linkage.is_empty() && is_odd(line) {
                    format!("define internal {rest}")
                } else {
                    line.to_owned()
                }
            }
        )
        .into_owned()
    }

    /// The `target triple` line of a module for this target.
    pub fn header(self) -> String {
        self.triple().map_or(String::new(), |triple| format!("target triple = \"{triple}\"\n"))
    }

    /// The flags that make `clang` compile HLSL from standard input for this target.
    pub fn hlsl_flags(self) -> Vec<String> {
        let prelude = workspace_root().join("examples/prelude.hlsli");
        let triple = self.triple().expect("HLSL compiles only for a GPU");
        let mut flags =
            vec![format!("--target={triple}"), format!("-include{}", prelude.display())];
        flags.extend(["-nostdinc", "-w", "-x", "hlsl", "-"].map(String::from));
        flags
    }
}

/// The value of a module's `target triple` or `target datalayout`.
pub(crate) fn header_field<'a>(ir: &'a str, field: &str) -> Option<&'a str> {
    let prefix = format!("target {field} = ");
    let value = ir.lines().find_map(|line| line.strip_prefix(&prefix))?;
    Some(value.trim_matches('"'))
}
