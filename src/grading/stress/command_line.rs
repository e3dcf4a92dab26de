//! The `rbc stress` command that repeats a search.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use crate::contest::{Comparison, Problem, time_limit};
use crate::diagnostic::shell;

/// Settings that display as a command line, without the options that have their default values.
pub(crate) struct StressCommand<'a> {
    pub(crate) problem: Problem,
    pub(crate) seed: i64,
    pub(crate) duration: Duration,
    pub(crate) timeout: Duration,
    pub(crate) input: Option<&'a Path>,
    pub(crate) comparison: Comparison,
    pub(crate) sanitize: bool,
    /// A source, or `--` and a program with its arguments.
    pub(crate) words: Vec<OsString>,
}

impl StressCommand<'_> {
    pub(crate) const DEFAULT_SEED: i64 = 0;
    pub(crate) const DEFAULT_DURATION: Duration = Duration::from_secs(10);
    pub(crate) const DEFAULT_TIMEOUT: Duration = time_limit(0);
}

impl fmt::Display for StressCommand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem, seed, duration, timeout, input, comparison, sanitize, words } = self;
        let options = [
            (*seed != Self::DEFAULT_SEED).then(|| format!("--seed {seed}")),
            (*duration != Self::DEFAULT_DURATION)
                .then(|| format!("--seconds {}", duration.as_secs_f64())),
            (*timeout != Self::DEFAULT_TIMEOUT)
                .then(|| format!("--timeout {}", timeout.as_secs_f64())),
            input.map(|path| format!("--input {}", shell::quote(path.as_os_str()))),
            (*comparison == Comparison::Exact).then(|| "--exact".to_owned()),
            sanitize.then(|| "--sanitize".to_owned()),
        ];
        write!(f, "rbc stress {}", problem.name())?;
        let mut arguments =
            options.into_iter().flatten().chain(words.iter().map(|word| shell::quote(word)));
        arguments.try_for_each(|argument| write!(f, " {argument}"))
    }
}
