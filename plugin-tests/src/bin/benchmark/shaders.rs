//! How long heavy shaders and kernels run on a driver, with and without the plugin.

use std::time::Instant;

use anyhow::Result;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::drivers::can_run;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, programs_in};

use crate::Benchmark;

const THREADS: u32 = 64;
const GROUPS: u32 = 1024;
const ROUNDS: u32 = 8000;

/// Each body is both HLSL and OpenCL C.
fn program(target: Target, body: &str) -> String {
    match target {
        Target::Vulkan => format!(
            "[[vk::binding(0)]] StructuredBuffer<uint> input;
             [[vk::binding(1)]] RWStructuredBuffer<uint> output;
             [numthreads({THREADS}, 1, 1)] void main(uint id : SV_DispatchThreadID) {{\n{body}}}"
        ),
        _ => format!(
            "kernel void entry(global const uint *input, global uint *output) {{
             uint id = get_global_id(0);\n{body}}}"
        ),
    }
}

impl Benchmark {
    pub fn shaders(&self) -> Result<()> {
        println!("\n### Heavy shaders\n");
        println!("| Program | Driver | Stock (ms) | With the plugin (ms) | Added | Results |");
        println!("|---|---|--:|--:|--:|---|");
        let buffers = [(ROUNDS..ROUNDS + 256).collect(), vec![0; (THREADS * GROUPS) as usize]];
        let buffers = buffers.map(Buffer::Storage).into();
        let dispatch = Dispatch { buffers, groups: GROUPS, threads: THREADS };
        let drivers = [(Target::Vulkan, "lavapipe"), (Target::Opencl, "PoCL")];
        for (target, driver) in drivers.into_iter().filter(|&(target, _)| can_run(target)) {
            for (name, body) in programs_in("heavy")? {
                let source = program(target, &body);
                let compile = |clang| Spirv::from_source_by(clang, target, &source, &[]);
                let ours = compile(self.toolchain.clang())?;
                let Ok(stock) = compile(self.toolchain.tool("clang")) else {
                    println!("| {name} | {driver} | gives no valid SPIR-V | | | |");
                    continue;
                };
                let results =
                    if stock.run(&dispatch)? == ours.run(&dispatch)? { "equal" } else { "differ" };
                let [stock, ours] = self.fastest_runs([stock, ours], &dispatch)?;
                let added = 100.0 * (ours / stock - 1.0);
                println!(
                    "| {name} | {driver} | {stock:.0} | {ours:.0} | {added:+.1}% | {results} |"
                );
            }
        }
        Ok(())
    }

    /// In milliseconds. A driver uses every core, so whatever else runs can only add to its time.
    fn fastest_runs(&self, modules: [Spirv; 2], dispatch: &Dispatch) -> Result<[f64; 2]> {
        let mut fastest = [f64::INFINITY; 2];
        for _ in 0..self.runs {
            for (module, fastest) in modules.iter().zip(&mut fastest) {
                let start = Instant::now();
                module.run(dispatch)?;
                *fastest = fastest.min(1e3 * start.elapsed().as_secs_f64());
            }
        }
        Ok(fastest)
    }
}
