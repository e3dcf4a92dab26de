//! A length of time on the command line.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::language::tr;

const RANGE: RangeInclusive<f64> = 0.001..=1e9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Seconds(pub(super) Duration);

impl Seconds {
    pub(super) const fn whole(seconds: u64) -> Self {
        Self(Duration::from_secs(seconds))
    }
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(seconds) if RANGE.contains(&seconds) => Ok(Self(Duration::from_secs_f64(seconds))),
            _ => Err(tr!(
                "expected a number of seconds from {least} to {most}",
                least = RANGE.start(),
                most = RANGE.end()
            )),
        }
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_secs_f64().fmt(f)
    }
}
