//! Mangled pass parameters and DXC calls give success or a diagnostic, never a crash or a panic.

use anyhow::{Result, ensure};
use fastrand::Rng;
use lazy_regex::regex;
use plugin_tests::case::all_hold;
use plugin_tests::generate::{Generator, MATRIX_KINDS};
use plugin_tests::passes::WITH_PARAMETERS;
use plugin_tests::{Run, Toolchain};

const NUMBERS: [&str; 9] =
    ["0", "1", "5", "7", "17", "-1", "4294967295", "4294967296", "99999999999999999999999"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Deletes, doubles or replaces one or two of the words, numbers and signs from byte `start` on.
fn mangle(rng: &mut Rng, text: &str, start: usize, vocabulary: &[&str]) -> String {
    let mut tokens: Vec<_> =
        regex!(r"[a-zA-Z]+|\d+|.").find_iter(&text[start..]).map(|token| token.as_str()).collect();
    for _ in 0..rng.u8(1..3) {
        let at = rng.usize(..tokens.len());
        match rng.u8(..5) {
            _ if tokens[at].parse::<u64>().is_ok() => tokens[at] = pick(rng, &NUMBERS),
            0 => tokens[at] = "",
            1 => tokens.insert(at, tokens[at]),
            2 => tokens.insert(at, pick(rng, vocabulary)),
            _ => tokens[at] = pick(rng, vocabulary),
        }
    }
    text[..start].to_owned() + &tokens.concat()
}

fn check_survives(toolchain: &Toolchain, passes: &str, ir: &str, change: &str) -> Result<()> {
    let finished = toolchain.opt(passes).finish(ir)?;
    let output_is_broken = finished.stderr.contains("Broken module");
    let survived = finished.code == Some(0) || (finished.is_clean_error() && !output_is_broken);
    ensure!(survived, "{change}: {:?}: {:.500}", finished.code, finished.stderr);
    Ok(())
}

#[test]
fn mangled_parameters_never_crash() -> Result<()> {
    let toolchain = Toolchain::from_env();
    let others = [
        "dxil-verify-scalar<list>",
        "print<buffer-access;json>",
        "promote-buffers<target=intel;bindless;displacement>",
        "promote-buffers<target=amdgpu;assume-non-negative>",
        "expand-mulh<none>",
    ];
    let valid = [&WITH_PARAMETERS[..], &others].concat();
    let vocabulary = [
        ";",
        "=",
        "<",
        ">",
        " ",
        "no-",
        "é",
        "0x10",
        "min-bits=",
        "max-lanes",
        "target=",
        "list",
        "%s",
    ];
    let ir = Generator::Vectors.program(&toolchain, 0)?.ir;
    all_hold(0..150, |seed| {
        let mut rng = Rng::with_seed(seed);
        let passes = pick(&mut rng, &valid);
        let passes =
            mangle(&mut rng, passes, passes.find('<').expect("it has parameters"), &vocabulary);
        check_survives(&toolchain, &passes, &ir, &passes)
    })
}

/// Applies `change`, which gives a mangled module and a description, to programs from DXC.
fn check_dxc_calls(change: impl Fn(&mut Rng, &str) -> (String, String)) -> Result<()> {
    let toolchain = Toolchain::from_env();
    all_hold(0..2 * MATRIX_KINDS, |seed| {
        let generator = if seed % 4 == 3 { Generator::DxcMath } else { Generator::DxcMatrices };
        let (ir, description) =
            change(&mut Rng::with_seed(seed), &generator.program(&toolchain, seed)?.ir);
        check_survives(&toolchain, "dxil-pipeline", &ir, &format!("seed {seed}, {description}"))
    })
}

#[test]
fn mangled_dxc_names_never_crash() -> Result<()> {
    let vocabulary = [
        "subscript",
        "matldst",
        "cast",
        "init",
        "float",
        "bool",
        "i1",
        "void",
        ".",
        "*",
        "<",
        ">",
        "(",
        "[]",
        "é",
        "%",
    ];
    check_dxc_calls(|rng, ir| {
        let names: Vec<_> =
            regex!(r#""dx\.hl\.[^"]*""#).find_iter(ir).map(|name| name.as_str()).collect();
        let name = pick(rng, &names);
        let mangled = mangle(rng, name.trim_matches('"'), "dx.hl.".len(), &vocabulary);
        (ir.replace(name, &format!("\"{mangled}\"")), mangled)
    })
}

#[test]
fn wrong_dxc_opcodes_and_indices_never_crash() -> Result<()> {
    check_dxc_calls(|rng, ir| {
        let calls: Vec<_> =
            ir.lines().filter(|line| line.contains("call") && line.contains("dx.hl.")).collect();
        let call = pick(rng, &calls);
        let constants =
            regex!(r"i32 (-?\d+)[,)>]").captures_iter(call).filter_map(|found| found.get(1));
        let constant = rng.choice(constants.collect::<Vec<_>>()).expect("every call has an opcode");
        let mut changed = call.to_owned();
        changed.replace_range(
            constant.range(),
            pick(rng, &["0", "1", "2", "3", "4", "6", "7", "16", "-1", "undef", "poison"]),
        );
        (ir.replace(call, &changed), changed)
    })
}
