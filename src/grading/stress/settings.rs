//! The settings of a stress test, and the command line that repeats it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use crate::contest::{Comparison, Problem, time_limit};
use crate::diagnostic::shell;

#[derive(Clone, Copy)]
pub(crate) struct StressSettings {
    pub(crate) problem: Problem,
    pub(crate) seed: i64,
    /// How long to search. Looking into a failure comes on top.
    pub(crate) duration: Duration,
    /// How long one run may take.
    pub(crate) timeout: Duration,
    pub(crate) comparison: Comparison,
}

impl StressSettings {
    pub(crate) const DEFAULT_SEED: i64 = 0;
    pub(crate) const DEFAULT_DURATION: Duration = Duration::from_secs(10);
    pub(crate) const DEFAULT_TIMEOUT: Duration = time_limit(0);

    /// The `rbc stress` command, without the options that have their default values. `words` are a
    /// source, or `--` and a program with its arguments.
    pub(crate) fn command_line(
        self,
        input: Option<&Path>,
        sanitize: bool,
        words: &[OsString],
    ) -> String {
        let Self { problem, seed, duration, timeout, comparison } = self;
        let options = [
            (seed != Self::DEFAULT_SEED).then(|| format!("--seed {seed}")),
            (duration != Self::DEFAULT_DURATION)
                .then(|| format!("--seconds {}", duration.as_secs_f64())),
            (timeout != Self::DEFAULT_TIMEOUT)
                .then(|| format!("--timeout {}", timeout.as_secs_f64())),
            input.map(|path| format!("--input {}", shell::quote(path.as_os_str()))),
            (comparison == Comparison::Exact).then(|| "--exact".to_owned()),
            sanitize.then(|| "--sanitize".to_owned()),
        ];
        let words = words.iter().map(|word| shell::quote(word));
        let arguments: Vec<_> = options.into_iter().flatten().chain(words).collect();
        format!("rbc stress {} {}", problem.name(), arguments.join(" "))
    }
}
