//! The time that the plugin adds to a compile and to a link, loading included.

use std::process::Command;

use anyhow::Result;
use plugin_tests::generate::c_source;
use plugin_tests::{Run, Target};

use crate::Benchmark;
use crate::measure::compare;

const SHADER: &str = include_str!("../../../programs/lighting.hlsl");
/// Named, because the plugin leaves the host's code alone otherwise.
const PIPELINE: &str = "shader-pipeline";
const C_UNITS: usize = 150;

impl Benchmark {
    pub fn builds(&self) -> Result<()> {
        println!("\n### Time added to a build\n");
        println!(
            "| Step | Stock (ms) | With the plugin (ms) | Added | Peak memory, stock and with (MB) |"
        );
        println!("|---|--:|--:|--:|--:|");
        let compiler_plugin = self.toolchain.compiler_flags(PIPELINE);
        if self.toolchain.major() >= 22 {
            self.write("shader.hlsl", SHADER)?;
            let mut arguments = Target::Dxil.hlsl_flags();
            *arguments.last_mut().expect("the last flag names the input") = "shader.hlsl".into();
            arguments.extend(["-O2", "-S", "-emit-llvm"].map(String::from));
            self.row("clang -O2, one HLSL shader to IR", &arguments, &compiler_plugin)?;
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
            self.clang(&compile).arg(mode).read("")?;
            let link = [mode, "-O2", "large.o", &self.toolchain.use_lld()];
            self.row(
                &format!("Link of that file, `{mode}`"),
                &link,
                &self.toolchain.linker_flags(PIPELINE),
            )?;
        }
        Ok(())
    }

    fn clang(&self, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Command {
        let mut clang = self.toolchain.tool("clang");
        clang.current_dir(&self.folder).args(arguments);
        clang
    }

    fn row(
        &self,
        step: &str,
        arguments: &[impl AsRef<std::ffi::OsStr>],
        plugin_flags: &[String],
    ) -> Result<()> {
        let mut commands = [self.clang(arguments), self.clang(arguments)];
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
