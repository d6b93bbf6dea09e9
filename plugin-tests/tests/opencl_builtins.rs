//! The builtins that the back end lacks or gets wrong give what PoCL's own compiler makes of them.

use anyhow::{Context, Result, ensure};
use plugin_tests::case::all_hold;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::drivers::{can_run, run_source};
use plugin_tests::fault::same_words;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, programs_in, require_llvm};

const WORDS_FOR_EACH: usize = 512;

fn kernel(body: &str) -> String {
    format!(
        "#define put(value) (*next++ = (long)(value))
         kernel void entry(global const uint *input, global long *output, read_only image2d_t image) {{
           uint id = get_global_id(0), x = input[2 * id], y = input[2 * id + 1];
           global long *scratch = output + id * {WORDS_FOR_EACH} / 2, *next = scratch + 1;
           {body}
         }}"
    )
}

#[test]
fn builtins_need_no_import_and_give_the_values_of_the_source() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let input = Vec::from_iter((0..16_u32).map(|at| at.wrapping_mul(0x9e37_79b9).wrapping_add(2)));
    let output = Buffer::Storage(vec![0; 8 * WORDS_FOR_EACH]);
    let buffers = vec![Buffer::Storage(input.clone()), output, Buffer::Image(input)];
    let dispatch = Dispatch { buffers, groups: 2, threads: 4 };
    let check = |source: &str| {
        let expected =
            can_run(Target::Opencl).then(|| run_source(source, &dispatch)).transpose()?;
        ["-O0", "-O2"].into_iter().try_for_each(|level| {
            let flags = ["--target=spirv64", "-cl-std=CL3.0", level];
            let spirv = Spirv::from_source(&toolchain, Target::Opencl, source, &flags)?;
            let import = lazy_regex::regex_find!(r#""_Z\w+" Import"#, &spirv.assembly);
            ensure!(import.is_none(), "{import:?} at {level}");
            expected
                .iter()
                .try_for_each(|it| same_words(&it[1], &spirv.run(&dispatch)?[1]).context(level))
        })
    };
    all_hold(programs_in("builtins")?, |(name, body)| check(&kernel(&body)).context(name))
}
