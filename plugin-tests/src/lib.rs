//! Drives the plugin through LLVM's own tools, as its users do.
//!
//! | Variable | Meaning | Default |
//! |---|---|---|
//! | `SHADER_PASSES_PLUGIN` | The library under test | `target/release/libshader_passes.so` |
//! | `SHADER_PASSES_LLVM` | The LLVM prefix, which holds `bin/` | `/usr/lib/llvm-22` |
//! | `SHADER_PASSES_DRIVERS` | The folder of conda-forge's `vulkan/` and `opencl/` prefixes | `~/.cache/shader-passes/drivers` |
//! | `SHADER_PASSES_HOSTS` | LLVM prefixes, listed as in `PATH`; those of another major must refuse the plugin | none |
//! | `SHADER_PASSES_SKIP_LOG` | A file that collects one line for each skipped test | none |

mod archive;
pub mod case;
pub mod dispatch;
pub mod drivers;
pub mod dxil;
pub mod fault;
pub mod generate;
pub mod host;
pub mod kernel;
pub mod passes;
mod process;
mod skip;
pub mod spirv;
mod stand_ins;
mod target;
mod toolchain;
mod validator;

pub use archive::unpack_archive;
pub use process::{Finished, Run, capped};
pub use skip::skip;
pub use target::Target;
pub use toolchain::{Toolchain, programs_in, workspace_root};

/// How `value` is spelled on a command line.
pub fn name_of(value: &impl clap::ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().to_owned()
}
