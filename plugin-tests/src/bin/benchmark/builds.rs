//! The time that the plugin adds to a compile and to a link, loading included.

use std::process::Command;

use anyhow::Result;
use plugin_tests::generate::c_source;
use plugin_tests::{Run, Target};

use crate::Benchmark;
use crate::measure::compare;

pub const SHADER: &str = include_str!("../../../programs/lighting.hlsl");
/// Named, because the plugin leaves the host's code alone otherwise.
const PIPELINE: &str = "shader-pipeline";
pub const C_UNITS: usize = 150;

impl Benchmark {
    pub fn builds(&self) -> Result<()> {
        println!("\n### Time added to a build\n");
        println!(
            "| Step | Stock (ms) | With the plugin (ms) | Added | Peak memory, stock and with (MB) |"
        );
        println!("|---|--:|--:|--:|--:|");
        let compiler_plugin = self.toolchain.compiler_flags(PIPELINE);
        if self.toolchain.major() >= 22 {
            for (target, name) in [(Target::Dxil, "DXIL"), (Target::Vulkan, "Vulkan")] {
                let mut arguments = self.hlsl_flags(target, SHADER)?;
                arguments.extend(["-O2", "-S", "-emit-llvm"].map(String::from));
                self.row(
                    &format!("clang -O2, one HLSL shader to IR for {name}"),
                    &arguments,
                    &compiler_plugin,
                )?;
            }
        }

        self.write("large.c", &c_source(0, C_UNITS))?;
        let compile = ["-w", "-O2", "-c", "large.c"];
        self.row(
            "clang -O2, large C file to IR",
            &[&compile[..], &["-emit-llvm"]].concat(),
            &compiler_plugin,
        )?;
        self.row("clang -O2, large C file to an object", &compile, &compiler_plugin)?;
        for mode in ["-flto=full", "-flto=thin"] {
            self.tool_here("clang").args(compile).arg(mode).read("")?;
            let link = [mode, "-O2", "large.o", &self.toolchain.use_lld()];
            self.row(
                &format!("Link of that file, `{mode}`"),
                &link,
                &self.toolchain.linker_flags(PIPELINE),
            )?;
        }
        Ok(())
    }

    /// Writes a shader, and gives the flags that make clang read it.
    pub fn hlsl_flags(&self, target: Target, source: &str) -> Result<Vec<String>> {
        self.write("shader.hlsl", source)?;
        let mut flags = target.hlsl_flags();
        *flags.last_mut().expect("the last flag names the input") = "shader.hlsl".into();
        Ok(flags)
    }

    /// A tool that runs in the benchmark's folder.
    pub fn tool_here(&self, name: &str) -> Command {
        let mut tool = self.toolchain.tool(name);
        tool.current_dir(&self.folder);
        tool
    }

    fn row(
        &self,
        step: &str,
        arguments: &[impl AsRef<std::ffi::OsStr>],
        plugin_flags: &[String],
    ) -> Result<()> {
        let mut commands = [(); 2].map(|()| self.tool_here("clang"));
        commands.iter_mut().for_each(|command| _ = command.args(arguments));
        commands[1].args(plugin_flags);
        let measured = compare(&commands, self.runs)?;
        let [stock, ours] = [measured[0], measured[1]];
        println!(
            "| {step} | {:.0} | {:.0} | {:+.1}% | {:.0}, {:.0} |",
            stock.process_milliseconds,
            ours.process_milliseconds,
            100.0 * (ours.process_milliseconds / stock.process_milliseconds - 1.0),
            stock.peak_megabytes,
            ours.peak_megabytes
        );
        Ok(())
    }
}
