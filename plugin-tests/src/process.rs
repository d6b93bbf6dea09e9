//! Runs programs under caps on memory and time.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

const MEMORY_CAP_BYTES: u64 = 6 << 30;
const TIME_CAP: &str = "120s";

/// A command that runs `program` with bounded memory and time, and leaves no core file.
pub fn capped(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("timeout");
    command
        .args([TIME_CAP, "prlimit", "--core=0"])
        .arg(format!("--as={MEMORY_CAP_BYTES}"))
        .arg(program)
        // Naming the frames of a crash takes LLVM many seconds.
        .env("LLVM_DISABLE_SYMBOLIZATION", "1");
    command
}

/// What a program left behind.
#[derive(Debug)]
pub struct Finished {
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Whether the program gave up with a diagnostic, as opposed to a crash, a panic or a time-out.
    pub fn is_clean_error(&self) -> bool {
        let crashed = ["internal error", "Stack dump", "out of memory"]
            .iter()
            .any(|sign| self.stderr.contains(sign));
        self.code == Some(1) && !self.stderr.is_empty() && !crashed
    }

    /// Turns any status but zero into an error that quotes the start of standard error.
    pub fn success(self) -> Result<Self> {
        let status = self.code.map_or("a signal".into(), |code| format!("status {code}"));
        ensure!(self.code == Some(0), "ended with {status}: {:.1500}", self.stderr);
        Ok(self)
    }
}

/// Runs a [`Command`] to its end with the given standard input.
pub trait Run {
    /// Fails only if the command cannot start.
    fn finish(&mut self, input: &str) -> Result<Finished>;

    /// The standard output of a run that must succeed.
    fn read(&mut self, input: &str) -> Result<String>;
}

impl Run for Command {
    fn finish(&mut self, input: &str) -> Result<Finished> {
        let mut child = self
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {self:?}"))?;
        let mut stdin = child.stdin.take().expect("standard input is piped");
        let output = std::thread::scope(|scope| {
            // A program may exit without reading; its status tells more than the broken pipe.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output()
        })?;
        Ok(Finished {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }

    fn read(&mut self, input: &str) -> Result<String> {
        let finished = self.finish(input)?.success();
        // The words before the program are the same caps every time.
        let words = || {
            self.get_args().skip_while(|word| !word.to_string_lossy().starts_with("--as=")).skip(1)
        };
        Ok(finished.with_context(|| words().map(OsStr::display).join(" "))?.stdout)
    }
}
