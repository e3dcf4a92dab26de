//! A whole process on an input file, timed or weighed.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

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

    /// The time of one run in seconds.
    pub(crate) fn time(&self) -> io::Result<f64> {
        let (input, started) = (File::open(&self.input)?, Instant::now());
        self.command().stdin(input).status()?;
        Ok(started.elapsed().as_secs_f64())
    }

    /// The median time of each job in seconds. They take turns, so that load hits all alike.
    pub(crate) fn race(jobs: &[&Self]) -> io::Result<Vec<f64>> {
        let mut times = vec![[0.0; ROUNDS]; jobs.len()];
        for round in 0..ROUNDS {
            for (job, times) in jobs.iter().zip(&mut times) {
                times[round] = job.time()?;
            }
        }
        let median =
            |mut times: [f64; ROUNDS]| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
        Ok(times.into_iter().map(median).collect())
    }

    /// The peak resident memory in MB, read for as long as the process runs.
    pub(crate) fn peak_memory(&self) -> io::Result<Option<f64>> {
        let (mut child, mut peak) = (self.command().stdin(Stdio::piped()).spawn()?, None);
        io::copy(&mut File::open(&self.input)?, child.stdin.as_mut().expect("it is piped"))?;
        while child.try_wait()?.is_none() {
            peak = peak_memory_of(&child).or(peak);
            // It is read once before the input ends, after which the process may be gone at once.
            child.stdin = None;
            thread::sleep(Duration::from_millis(5));
        }
        Ok(peak)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

/// The peak resident memory so far in MB, from Linux's `/proc`.
pub(crate) fn peak_memory_of(process: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(peak.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}
