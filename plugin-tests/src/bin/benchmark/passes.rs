//! The passes under `opt`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use itertools::iproduct;
use plugin_tests::generate::Generator;
use plugin_tests::generate::kernels::{Form, Promise, Promotion};
use plugin_tests::generate::types::{I64, Type, Value};
use plugin_tests::generate::writer::{ControlFlow, Writer};
use plugin_tests::passes::{Pipeline, REWRITING};
use plugin_tests::{Run, Target};

use crate::Benchmark;
use crate::measure::compare;

const UPSTREAM: &str = "scalarizer<load-store>";

/// In milliseconds. LLVM reports a shorter time as zero.
const TIMER_STEP: f64 = 0.1;

/// The SPIR-V passes do nothing on other triples, so they get their own.
fn with_target(passes: &str) -> Pipeline {
    Pipeline::new(passes, if passes.contains("spirv") { Target::Opencl } else { Target::Host })
}

impl Benchmark {
    /// Every pass on `file`, then the scalarizers again with value names and with debug info.
    pub fn vector_code(&self, file: &Path) -> Result<()> {
        let name = file.file_name().unwrap_or_default().display();
        let passes = [&[UPSTREAM][..], &REWRITING, &["dxil-pipeline", "spirv-pipeline"]].concat();
        self.table(&name.to_string(), file, passes.into_iter().map(with_target))?;
        for (variant, preparation) in [("value names", "instnamer"), ("debug info", "debugify")] {
            let prepared = self.folder.path().join("prepared.bc");
            let mut opt = self.toolchain.tool("opt");
            // `debugify` leaves a module that has debug info as it is.
            opt.args(["-strip-debug", "-passes", preparation])
                .arg(file)
                .arg("-o")
                .arg(&prepared)
                .read("")?;
            let passes = [UPSTREAM, "dxil-scalarizer", "dxil-pipeline"].map(with_target);
            self.table(&format!("{name} with {variant}"), &prepared, passes)?;
        }
        Ok(())
    }

    pub fn scalar_code(&self) -> Result<()> {
        let file =
            self.write("scalar.ll", &scalar_functions(2000, |w, a, b| w.binary("mul", a, b)))?;
        self.table(
            "A module with no vectors",
            &file,
            [UPSTREAM, "dxil-scalarizer", "dxil-pipeline", "spirv-pipeline"].map(with_target),
        )
    }

    pub fn buffer_passes(&self) -> Result<()> {
        for (size, accesses, functions) in [("Small", 20, 1), ("Large", 20_000, 400)] {
            let promotion = |form| Promotion { form, promise: Promise::SmallBuffers };
            let file = self.write("kernel.ll", &promotion(Form::Offset).kernel(0, accesses))?;
            let promotions = [Form::Offset, Form::Amdgpu, Form::IntelBound]
                .map(|form| promotion(form).pipeline());
            let pipelines = [with_target("print<buffer-access>")].into_iter().chain(promotions);
            self.table(&format!("{size} kernel"), &file, pipelines)?;

            let file = self.write(
                "products.ll",
                &scalar_functions(functions, |w, a, b| w.high_product("zext", [a, b])),
            )?;
            self.table(
                &format!("{size} module of high products"),
                &file,
                [with_target("expand-mulh")],
            )?;
        }
        Ok(())
    }

    /// Each pass on code that keeps it busy, and on code that gives it nothing to do.
    pub fn legalizations(&self) -> Result<()> {
        type Step = fn(&mut Writer, &Value, &Value) -> Value;
        let inputs: [(&str, &[&str], Step); 3] = [
            ("odd and wide integers", &["legalize-integers"], |w, a, b| {
                let [x, y] = [a, b].map(|value| w.resize(value, &Type::Int(24)));
                let quotient = w.binary("sdiv", &x, &y);
                let factor = w.resize(&quotient, &I64);
                w.high_product("sext", [a, &factor])
            }),
            ("missing operations", &["expand-operations"], |w, a, b| {
                let sum = w.same_type_intrinsic("sadd.sat", &[a, b]);
                let count = w.same_type_intrinsic("ctpop", &[&sum]);
                w.same_type_intrinsic("fshl", &[a, b, &count])
            }),
            ("legal code", &["legalize-integers", "expand-operations"], |w, a, b| {
                let (is_less, product) = (w.compare("slt", a, b), w.binary("mul", a, b));
                w.select(&is_less, &product, a)
            }),
        ];
        for ((kind, passes, step), (size, functions)) in
            iproduct!(inputs, [("Small", 1), ("Large", 400)])
        {
            let file = self.write("operations.ll", &scalar_functions(functions, step))?;
            let pipelines = passes.iter().map(|&pass| Pipeline::new(pass, Target::Vulkan));
            self.table(&format!("{size} module of {kind}"), &file, pipelines)?;
        }
        Ok(())
    }

    /// Every operation, on the largest matrices.
    pub fn dxc_text(&self) -> Result<()> {
        let file = self.write("dxc.ll", &Generator::DxcMath.program(&self.toolchain, 15)?.ir)?;
        self.table("Text from DXC", &file, ["dxc-import", "dxil-pipeline"].map(with_target))
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text)?;
        Ok(path)
    }

    fn opt(&self, pipeline: &Pipeline, file: &Path) -> Command {
        let mut opt = self.toolchain.tool("opt");
        let [load_plugin, passes] = self.toolchain.opt_arguments(&pipeline.passes);
        opt.args((pipeline.passes != UPSTREAM).then_some(load_plugin));
        opt.args([&passes, "-disable-verify"]).args(pipeline.target.opt_flags("")).arg(file);
        opt
    }

    fn table(
        &self,
        title: &str,
        file: &Path,
        pipelines: impl IntoIterator<Item = Pipeline>,
    ) -> Result<()> {
        let pipelines: Vec<_> = pipelines.into_iter().collect();
        let instructions = |pipeline: &Pipeline| -> Result<usize> {
            let ir = self.opt(pipeline, file).arg("-S").read("")?;
            // Debug records and the cases of a switch are indented further.
            Ok(ir.lines().filter(|line| line.starts_with("  ") && !line.starts_with("   ")).count())
        };
        let mut commands: Vec<_> =
            pipelines.iter().map(|pipeline| self.opt(pipeline, file)).collect();
        for command in &mut commands {
            command.args(["-time-passes", "-disable-output"]);
        }
        let measurements = compare(&commands, self.runs)?;
        let upstream = (pipelines[0].passes == UPSTREAM).then(|| measurements[0].pass_milliseconds);

        println!("\n### {title} ({} instructions)\n", instructions(&with_target("verify"))?);
        println!(
            "| Passes | Pass time (ms) | Speed against upstream | Process (ms) | Peak memory (MB) | Instructions out |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        for (pipeline, measured) in pipelines.iter().zip(measurements) {
            let ratio = upstream.map_or("-".into(), |upstream| {
                format!("{:.1}x", upstream / measured.pass_milliseconds.max(TIMER_STEP))
            });
            println!(
                "| `{}` | {:.1} | {ratio} | {:.0} | {:.0} | {} |",
                pipeline.passes,
                measured.pass_milliseconds,
                measured.process_milliseconds,
                measured.peak_megabytes,
                instructions(pipeline)?
            );
        }
        Ok(())
    }
}

/// Functions that each apply `operation` 50 times, each time to the last two results.
fn scalar_functions(
    count: usize,
    operation: impl Fn(&mut Writer, &Value, &Value) -> Value,
) -> String {
    let mut w = Writer::new(0);
    for _ in 0..count {
        w.function("", &[I64, I64], |w, arguments| {
            let first = (arguments[0].clone(), arguments[1].clone());
            (0..50).fold(first, |(a, b), _| (operation(w, &a, &b), a)).0
        });
    }
    w.into_text()
}
