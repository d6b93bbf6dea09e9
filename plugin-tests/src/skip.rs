//! Records tests that the toolchain at hand cannot run, since `cargo test` counts them as passed.

use std::fs::OpenOptions;
use std::io::Write;

/// Reports that the current test, or a part of it, does not run.
pub fn skip(reason: &str) {
    let thread = std::thread::current();
    let line = format!("{}: {reason}\n", thread.name().unwrap_or("unnamed test"));
    print!("skipped {line}");
    if let Some(path) = std::env::var_os("SHADER_PASSES_SKIP_LOG") {
        let log = OpenOptions::new().create(true).append(true).open(path);
        log.and_then(|mut log| log.write_all(line.as_bytes()))
            .expect("SHADER_PASSES_SKIP_LOG names a writable file");
    }
}

/// Skips the rest of a test that returns `Result<()>` if LLVM is older than the given major.
#[macro_export]
macro_rules! require_llvm {
    ($toolchain:expr, $major:literal, $feature:literal) => {
        if $toolchain.major() < $major {
            $crate::skip(concat!($feature, " needs LLVM ", $major));
            return Ok(());
        }
    };
}
