//! Each pass of the pipelines through each interface, and on an input of ten times the size.

use std::process::Command;

use anyhow::{Result, ensure};
use itertools::Itertools;
use lazy_regex::regex;
use plugin_tests::generate::c_source;
use plugin_tests::host::build_host_from_checkout;
use plugin_tests::{Run, Target};

use crate::Benchmark;
use crate::builds::{C_UNITS, SHADER};

const LARGE_SHADER: &str = include_str!("../../../programs/large-shader.hlsl");
const STEPS: usize = 30;

/// The milliseconds of each pass, in the order of the pipeline.
type Times = Vec<f64>;

fn large_shader(steps: usize) -> String {
    let steps = (0..steps).map(|step| format!("STEP({step})")).join("\n");
    LARGE_SHADER.replace("// The steps go here.", &steps)
}

fn pipeline_for(target: Target) -> &'static str {
    if target == Target::Vulkan { "spirv-pipeline" } else { "dxil-pipeline" }
}

impl Benchmark {
    pub fn interfaces(&self) -> Result<()> {
        let entry_point =
            build_host_from_checkout("plugin-tests/programs/hosts/timed.c", &self.folder)?;
        for (title, target, source) in [
            ("A typical shader for Vulkan", Target::Vulkan, SHADER.to_owned()),
            ("A large shader for Vulkan", Target::Vulkan, large_shader(STEPS)),
            ("A typical shader for DXIL", Target::Dxil, SHADER.to_owned()),
            ("A large shader for DXIL", Target::Dxil, large_shader(STEPS)),
            ("A large C file", Target::Host, c_source(0, C_UNITS)),
        ] {
            let pipeline = pipeline_for(target);
            let source_flags = self.compile_to_ir(target, &source, "-O2")?;
            let mut clang = self.tool_here("clang");
            clang
                .args(source_flags)
                .args(self.toolchain.compiler_flags(pipeline))
                .arg("-ftime-report");
            let mut entry = Command::new(&entry_point);
            entry.current_dir(&self.folder).args(["input.bc", pipeline]);
            let mut commands =
                vec![("opt", self.timed_opt(pipeline)), ("clang", clang), ("C entry point", entry)];
            // Packaged LLVM has no back end for DXIL, and lld links no GPU code of either kind.
            if target != Target::Dxil {
                let mut llc = self.tool_here("llc");
                llc.arg(&self.toolchain.opt_arguments("")[0])
                    .arg(format!("-shader-passes={pipeline}"));
                llc.args(["-time-passes", "-filetype=null", "input.bc"]);
                commands.push(("llc", llc));
            }
            if target == Target::Host {
                let mut link = self.tool_here("clang");
                link.args([
                    "-flto",
                    "-O2",
                    "input.bc",
                    &self.toolchain.use_lld(),
                    "-Wl,-mllvm=-time-passes",
                ]);
                link.args(self.toolchain.linker_flags(pipeline));
                commands.push(("LTO", link));
            }
            let passes = self.members(pipeline)?;
            let columns = commands
                .into_iter()
                .map(|(name, command)| Ok((name.to_owned(), self.times(&passes, command)?)));
            print_table(&format!("{title}, in ms"), &passes, &columns.collect::<Result<Vec<_>>>()?);
        }
        Ok(())
    }

    pub fn growth(&self) -> Result<()> {
        for target in [Target::Vulkan, Target::Dxil] {
            let (pipeline, mut columns) = (pipeline_for(target), Vec::new());
            let passes = self.members(pipeline)?;
            for (level, steps) in itertools::iproduct!(["-O0", "-O2"], [STEPS, 10 * STEPS]) {
                self.compile_to_ir(target, &large_shader(steps), level)?;
                columns.push((
                    format!("{level}, {steps} steps"),
                    self.times(&passes, self.timed_opt(pipeline))?,
                ));
            }
            print_table(&format!("Growth of `{pipeline}`, in ms"), &passes, &columns);
        }
        Ok(())
    }

    /// Writes `input.bc`, and gives the flags that make clang do the same again under another name.
    fn compile_to_ir(&self, target: Target, source: &str, level: &str) -> Result<Vec<String>> {
        let mut flags = if target == Target::Host {
            vec!["-w".to_owned(), self.write("input.c", source)?.display().to_string()]
        } else {
            self.hlsl_flags(target, source)?
        };
        flags.extend([level, "-c", "-emit-llvm"].map(String::from));
        self.tool_here("clang").args(&flags).args(["-o", "input.bc"]).read("")?;
        flags.extend(["-o", "output.bc"].map(String::from));
        Ok(flags)
    }

    fn timed_opt(&self, pipeline: &str) -> Command {
        let mut opt = self.tool_here("opt");
        opt.args(self.toolchain.opt_arguments(pipeline));
        opt.args(["-time-passes", "-disable-verify", "-disable-output", "input.bc"]);
        opt
    }

    /// The names of the passes in a pipeline.
    fn members(&self, pipeline: &str) -> Result<Vec<String>> {
        let printed = self.toolchain.opt(pipeline).arg("-print-pipeline-passes").read("")?;
        Ok(regex!(r"\bsp-([\w-]+)").captures_iter(&printed).map(|it| it[1].to_owned()).collect())
    }

    /// The least wall time of each pass in a few runs.
    fn times(&self, passes: &[String], mut command: Command) -> Result<Times> {
        let mut least = vec![f64::INFINITY; passes.len()];
        for _ in 0..self.runs {
            let report = command.finish("")?.success()?.stderr;
            for row in regex!(r"(?m)([\d.]+) \( *[\d.]+%\) +([\w-]+)$").captures_iter(&report) {
                if let Some(at) = passes.iter().position(|pass| *pass == row[2]) {
                    least[at] = least[at].min(1e3 * row[1].parse::<f64>()?);
                }
            }
        }
        ensure!(least.iter().all(|time| time.is_finite()), "{command:?} did not time every pass");
        Ok(least)
    }
}

fn print_table(title: &str, passes: &[String], columns: &[(String, Times)]) {
    let print_row = |name: &str, time: &dyn Fn(&Times) -> f64| {
        println!("| {name} | {:.1} |", columns.iter().map(|(_, times)| time(times)).format(" | "));
    };
    println!("\n### {title}\n\n| Pass | {} |", columns.iter().map(|(name, _)| name).join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len()));
    for (at, pass) in passes.iter().enumerate() {
        print_row(&format!("`{pass}`"), &|times| times[at]);
    }
    print_row("All", &|times| times.iter().sum());
}
