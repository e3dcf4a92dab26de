//! A whole process on an input file, timed or weighed.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 5;

pub(crate) struct Job {
    pub(crate) command: Vec<String>,
    pub(crate) input: PathBuf,
}

impl Job {
    pub(crate) fn output(&self) -> io::Result<Vec<u8>> {
        Ok(self.command().stdin(File::open(&self.input)?).stdout(Stdio::piped()).output()?.stdout)
    }

    /// A job that stops at an error would be timed on only a part of its input.
    pub(crate) fn require_success(&self) -> io::Result<()> {
        if self.command().stdin(File::open(&self.input)?).status()?.success() {
            return Ok(());
        }
        Err(io::Error::other(format!("`{}` fails", self.command.join(" "))))
    }

    /// The median time of each job in seconds. They take turns, so that load hits all alike.
    pub(crate) fn race(jobs: &[&Self]) -> io::Result<Vec<f64>> {
        let mut times = vec![[0.0; ROUNDS]; jobs.len()];
        for round in 0..ROUNDS {
            for (job, times) in jobs.iter().zip(&mut times) {
                let (input, started) = (File::open(&job.input)?, Instant::now());
                job.command().stdin(input).status()?;
                times[round] = started.elapsed().as_secs_f64();
            }
        }
        let median =
            |mut times: [f64; ROUNDS]| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
        Ok(times.into_iter().map(median).collect())
    }

    /// The peak resident memory in MB, read from Linux's `/proc` just before the input ends.
    pub(crate) fn peak_memory(&self) -> io::Result<Option<f64>> {
        let mut child = self.command().stdin(Stdio::piped()).spawn()?;
        io::copy(&mut File::open(&self.input)?, child.stdin.as_mut().expect("it is piped"))?;
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        child.wait()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        Ok(peak
            .and_then(|kilobytes| kilobytes.trim().parse::<f64>().ok())
            .map(|it| it * 1024.0 / 1e6))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}
