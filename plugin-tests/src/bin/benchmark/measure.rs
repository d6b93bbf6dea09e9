//! Times commands against each other.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::Itertools;
use lazy_regex::regex;
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The time in passes and analyses, if the command has `-time-passes`.
    pub pass_milliseconds: f64,
    pub process_milliseconds: f64,
    pub peak_megabytes: f64,
}

/// The medians of each command. They take turns, so that a busy moment does not favor one.
pub fn compare(commands: &mut [Command], runs: usize) -> Result<Vec<Measurement>> {
    let mut samples = vec![Vec::new(); commands.len()];
    for _ in 0..runs {
        for (command, samples) in commands.iter_mut().zip(&mut samples) {
            samples.push(measure(command)?);
        }
    }
    let medians = |samples: &Vec<Measurement>| {
        let median = |field: fn(&Measurement) -> f64| {
            samples.iter().map(field).sorted_by(f64::total_cmp).collect_vec()[runs / 2]
        };
        Measurement {
            pass_milliseconds: median(|sample| sample.pass_milliseconds),
            process_milliseconds: median(|sample| sample.process_milliseconds),
            peak_megabytes: median(|sample| sample.peak_megabytes),
        }
    };
    Ok(samples.iter().map(medians).collect())
}

fn measure(command: &mut Command) -> Result<Measurement> {
    let mut log = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log.try_clone()?);
    let start = Instant::now();
    let finished = command.spawn()?.wait4()?;
    let elapsed = start.elapsed();

    let mut report = String::new();
    log.rewind()?;
    log.read_to_string(&mut report)?;
    ensure!(finished.status.success(), "{command:?} failed: {report:.1000}");
    let totals = regex!(r"execution timing report\n.*\n\s*Total Execution Time: ([\d.]+)")
        .captures_iter(&report);
    let pass_seconds: f64 = totals.map(|total| total[1].parse::<f64>()).sum::<Result<_, _>>()?;
    Ok(Measurement {
        pass_milliseconds: 1e3 * pass_seconds,
        process_milliseconds: 1e3 * elapsed.as_secs_f64(),
        peak_megabytes: finished.rusage.maxrss as f64 / 1e6,
    })
}
