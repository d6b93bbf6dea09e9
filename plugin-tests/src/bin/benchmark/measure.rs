//! Times commands against each other.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use lazy_regex::regex;

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The time in passes and analyses, if the command has `-time-passes`.
    pub pass_milliseconds: f64,
    pub process_milliseconds: f64,
    pub peak_megabytes: f64,
}

/// The medians of each command. They take turns, so that a busy moment does not favor one.
pub fn compare(commands: &[Command], runs: usize) -> Result<Vec<Measurement>> {
    let mut samples = vec![Vec::new(); commands.len()];
    for _ in 0..runs {
        for (command, samples) in commands.iter().zip(&mut samples) {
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

fn measure(command: &Command) -> Result<Measurement> {
    // A child's peak memory starts at its parent's, so the parent has to be a small program.
    let mut timed = Command::new("time");
    timed.arg("--format=peak %M KiB").arg(command.get_program()).args(command.get_args());
    timed.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    let start = Instant::now();
    let finished = timed.stdout(Stdio::null()).output()?;
    let elapsed = start.elapsed();

    let report = String::from_utf8_lossy(&finished.stderr);
    ensure!(finished.status.success(), "{command:?} failed: {report:.1000}");
    let peak = regex!(r"peak (\d+) KiB\n$").captures(&report).context("`time` is not GNU's")?;
    let totals = regex!(r"execution timing report\n.*\n\s*Total Execution Time: ([\d.]+)")
        .captures_iter(&report);
    let pass_seconds: f64 = totals.map(|total| total[1].parse::<f64>()).sum::<Result<_, _>>()?;
    Ok(Measurement {
        pass_milliseconds: 1e3 * pass_seconds,
        process_milliseconds: 1e3 * elapsed.as_secs_f64(),
        peak_megabytes: peak[1].parse::<f64>()? * 1024. / 1e6,
    })
}
