//! The flags that several commands share.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{Args, ValueEnum};

use crate::contest::Problem;
use crate::interpreter::DEFAULT_MAX_STEPS;
use crate::session::{DEFAULT_MAX_ERRORS, Options, Preset};
use crate::solvers::tournament::Rounding;
use crate::source::{DiskLoader, Encoding};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// For people
    Text,
    /// One object a line
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum TableFormat {
    /// For people
    Text,
    /// One object a line
    Json,
    /// For a spreadsheet
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ProblemFlag {
    /// Caesar messages (POJ 1298)
    Message,
    /// Rock-paper-scissors tournaments (POJ 2654, UVa 10903)
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    Tournament,
    /// Robocode battles (POJ 2729)
    Battle,
}

impl From<ProblemFlag> for Problem {
    fn from(kind: ProblemFlag) -> Self {
        match kind {
            ProblemFlag::Message => Self::Message,
            ProblemFlag::Tournament => Self::Tournament,
            ProblemFlag::Battle => Self::Battle,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Script options")]
pub(super) struct ScriptFlags {
    /// Declare a variable, as an integer or else as a text; give it again for more
    #[arg(long = "set", value_name = "NAME=VALUE")]
    presets: Vec<Preset>,
    /// How win averages are rounded
    #[arg(long, value_name = "MODE", default_value = "printf")]
    rounding: RoundingFlag,
    /// Where a script's random numbers start
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// The most loop rounds and calls; 0 lifts the limit
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    max_steps: u64,
    /// The most errors to show, and the most warnings; 0 shows all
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
    /// As school and Java do: 1/16 is 0.063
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
