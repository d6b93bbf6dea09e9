//! Finds LLVM, compiles the C++ shim against it and binds the shim's header.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const MAJORS: [u32; 5] = [18, 19, 20, 21, 22];
const SHIM: &str = "src/ffi/shim";
const SHIM_SOURCES: [&str; 8] = [
    "build.cpp",
    "clone.cpp",
    "debug.cpp",
    "diagnostics.cpp",
    "edit.cpp",
    "host.cpp",
    "query.cpp",
    "stock.cpp",
];

fn main() -> ExitCode {
    if let Err(message) = build() {
        eprintln!("error: {message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn build() -> Result<(), String> {
    let major = chosen_major()?;
    let (config, headers) = find_llvm(major)?;
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-changed={SHIM}");
    println!("cargo::rustc-env=SHADER_PASSES_LLVM_MAJOR={major}");
    bind_shim(&headers, &out)?;
    compile_shim(&headers);
    name_llvm_for_tests(&config, &out)?;
    leave_llvm_to_the_host(&out)
}

fn chosen_major() -> Result<u32, String> {
    let is_on = |major: &u32| env::var_os(format!("CARGO_FEATURE_LLVM{major}")).is_some();
    let chosen: Vec<u32> = MAJORS.into_iter().filter(is_on).collect();
    match chosen[..] {
        [major] => Ok(major),
        [] => Err("no LLVM feature is on. Add one of `--features llvm18` to `llvm22`.".into()),
        [first, second, ..] => Err(format!(
            "the features llvm{first} and llvm{second} are both on, but a plugin serves one LLVM. \
             Build with `--no-default-features --features llvm{first}`."
        )),
    }
}

/// The `llvm-config` and the include folder of the wanted LLVM: under `LLVM_PREFIX` if that is set, else by `PATH`.
fn find_llvm(major: u32) -> Result<(PathBuf, PathBuf), String> {
    println!("cargo::rerun-if-env-changed=LLVM_PREFIX");
    let candidates = match env::var_os("LLVM_PREFIX") {
        Some(prefix) => vec![Path::new(&prefix).join("bin/llvm-config")],
        None => vec![format!("llvm-config-{major}").into(), "llvm-config".into()],
    };
    let mut tried = String::new();
    for config in candidates {
        let version = ask(&config, "--version");
        let headers = ask(&config, "--includedir").map(PathBuf::from);
        let finding = match (version, headers) {
            (Some(version), _) if !version.starts_with(&format!("{major}.")) => {
                format!("is LLVM {version}")
            }
            (_, Some(headers)) if headers.join("llvm/IR/IRBuilder.h").exists() => {
                return Ok((config, headers));
            }
            (_, Some(_)) => "has no headers".into(),
            (_, None) => "does not run".into(),
        };
        tried += &format!("\n  {} {finding}", config.display());
    }
    Err(format!(
        "LLVM {major} was not found:{tried}\n\
         Install it with its headers (Debian: llvm-{major}-dev), or set LLVM_PREFIX to the folder \
         that holds its bin/llvm-config.\n\
         For another LLVM, build with `--no-default-features --features llvm18` (or 19 to 22)."
    ))
}

fn ask(config: &Path, question: &str) -> Option<String> {
    let answer = Command::new(config).arg(question).output().ok()?;
    let text = String::from_utf8_lossy(&answer.stdout);
    answer.status.success().then(|| text.trim().to_owned())
}

fn compile_shim(headers: &Path) {
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flag("-isystem")
        .flag(headers)
        .flags(["-fno-exceptions", "-fno-rtti"])
        .flags(["-fvisibility=hidden", "-fvisibility-inlines-hidden"])
        // Packaged LLVM has no assertions, and its inline functions must agree with it.
        .define("NDEBUG", None)
        .files(SHIM_SOURCES.map(|source| Path::new(SHIM).join(source)))
        .compile("shim");
}

fn bind_shim(headers: &Path, out: &Path) -> Result<(), String> {
    bindgen::builder()
        .header(format!("{SHIM}/shim.h"))
        .clang_arg(format!("-I{}", headers.display()))
        .allowlist_item("(sp_|Sp|SP_).*")
        .blocklist_item("LLVM.*")
        .prepend_enum_name(false)
        .layout_tests(false)
        .generate()
        .map_err(|error| format!("cannot bind the shim's header: {error}"))?
        .write_to_file(out.join("shim.rs"))
        .map_err(|error| format!("cannot write the shim's bindings: {error}"))
}

/// A linker script that only the unit tests ask for.
fn name_llvm_for_tests(config: &Path, out: &Path) -> Result<(), String> {
    let libraries = ask(config, "--libfiles").unwrap_or_default();
    fs::write(out.join("libllvm-for-tests.so"), format!("INPUT(\"{libraries}\")\n"))
        .map_err(|error| format!("cannot write to {}: {error}", out.display()))
}

/// The plugin links no libLLVM, so that it loads in any build of its major, and binds lazily, so
/// that another major gets as far as the version check.
fn leave_llvm_to_the_host(out: &Path) -> Result<(), String> {
    if env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("macos") {
        println!("cargo::rustc-link-arg=-Wl,-undefined,dynamic_lookup");
        return Ok(());
    }
    println!("cargo::rustc-link-arg=-Wl,-z,lazy");
    // LLVM keeps the address of the library's option, so `dlclose` must not unmap it.
    println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
    // llvm-plugin asks for -lLLVM. An empty linker script, found first, answers it.
    println!("cargo::rustc-link-search=native={}", out.display());
    fs::write(out.join("libLLVM.so"), "/* The host provides LLVM. */\n")
        .map_err(|error| format!("cannot write to {}: {error}", out.display()))
}
