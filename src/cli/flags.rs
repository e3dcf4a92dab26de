//! The flags that several commands share.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use crate::contest::Problem;
use crate::interpreter::DEFAULT_MAX_STEPS;
use crate::language::{msg, tr};
use crate::session::{DEFAULT_MAX_ERRORS, Options, Preset};
use crate::solvers::tournament::Rounding;
use crate::source::{DiskLoader, Encoding};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// For people
    Text,
    /// One object per line
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum TableFormat {
    /// For people
    Text,
    /// One object per line
    Json,
    /// For a spreadsheet
    Csv,
}

/// A contest problem, by any of its names.
#[derive(Clone, Copy)]
pub(super) struct ProblemFlag(Problem);

impl ValueEnum for ProblemFlag {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self(Problem::Message), Self(Problem::Tournament), Self(Problem::Battle)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self.0 {
            Problem::Message => msg!("Caesar messages; also caesar or 1298"),
            Problem::Tournament => msg!("Rock-paper-scissors; also rps, 2654 or 10903"),
            Problem::Battle => msg!("Robocode tank battles; also robocode or 2729"),
        };
        Some(PossibleValue::new(self.0.name()).aliases(&self.0.names()[1..]).help(help.0))
    }
}

impl From<ProblemFlag> for Problem {
    fn from(ProblemFlag(problem): ProblemFlag) -> Self {
        problem
    }
}

/// A parser for a number from 1 to `most`.
pub(super) fn count_up_to<T>(most: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + From<u8> + PartialOrd + Display + Copy,
{
    move |text| {
        let count = text.parse().ok().filter(|count| (T::from(1)..=most).contains(count));
        count.ok_or_else(|| tr!("expected a whole number from 1 to {most}", most))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Script options")]
pub(super) struct ScriptFlags {
    /// Declare a variable, as an integer or a string; repeat the option for more
    #[arg(long = "set", value_name = "NAME=VALUE")]
    presets: Vec<Preset>,
    /// How win averages are rounded
    #[arg(long, value_name = "MODE", default_value = "printf")]
    rounding: RoundingFlag,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// The maximum number of iterations and calls; 0 means no limit
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    max_steps: u64,
    /// The maximum number of errors to show, and of warnings; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_ERRORS)]
    max_errors: usize,
    /// The encoding of files without a byte-order mark, such as gbk or windows-1252
    #[arg(long, value_name = "NAME", default_value = "utf-8")]
    encoding: Encoding,
}

#[derive(Clone, Copy, ValueEnum)]
enum RoundingFlag {
    /// As glibc's printf does: 1/16 is 0.062
    Printf,
    /// As at school and in Java: 1/16 is 0.063
    HalfUp,
}

impl ScriptFlags {
    pub(super) fn options(&self) -> Options {
        let rounding = match self.rounding {
            RoundingFlag::Printf => Rounding::Printf,
            RoundingFlag::HalfUp => Rounding::HalfUp,
        };
        Options { presets: self.presets.clone(), ..file_options(self.encoding) }
            .rounding(rounding)
            .seed(self.seed)
            .max_steps(self.max_steps)
            .max_errors(self.max_errors)
    }
}

/// How every command reads its files.
pub(super) fn file_options(encoding: Encoding) -> Options {
    interruptible(Options { encoding, ..Options::new() }, Arc::default())
}

/// Setting the flag then stops both a running script and a wait for one of its files.
pub(super) fn interruptible(mut options: Options, flag: Arc<AtomicBool>) -> Options {
    options.loader = Arc::new(DiskLoader::new(flag.clone()).refusing_stdout());
    options.settings.interrupt = flag;
    options
}

/// Whether the path is `-`, which stands for standard input or output.
pub(super) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}
