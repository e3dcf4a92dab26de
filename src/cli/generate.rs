//! `rbc gen`.

use clap::{Args, ValueEnum};

use super::console::Console;
use super::failure::{Failure, Status};
use crate::diagnostic::counted;
use crate::judge::{Problem, Recipe, Size};

/// Print random, legal contest input
#[derive(Args)]
pub(super) struct GenArgs {
    /// The contest problem
    kind: ProblemFlag,
    /// The same seed gives the same input, within one release
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// How many cases to print
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true)]
    #[arg(value_parser = case_count)]
    cases: u64,
    /// How large the cases are
    #[arg(long, default_value = "mixed")]
    size: SizeFlag,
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

#[derive(Clone, Copy, ValueEnum)]
enum SizeFlag {
    /// Short enough to work out by hand
    Small,
    /// Of every size, reaching each of the contest's limits at both ends
    Mixed,
    /// At all the upper limits at once
    Max,
}

impl GenArgs {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let (problem, seed, cases) = (Problem::from(self.kind), self.seed, self.cases);
        if let Some(most) = problem.most_cases().filter(|&most| cases > most) {
            let allowed = counted(most, problem.noun());
            return Err(Failure::usage(
                format!("the contest allows at most {allowed} in a file, not {cases}"),
                "for more, make several files with different seeds",
            ));
        }
        let size = match self.size {
            SizeFlag::Small => Size::Small,
            SizeFlag::Mixed => Size::Mixed,
            SizeFlag::Max => Size::Max,
        };
        Recipe { problem, seed, cases, size }.write(&mut Console::stdout())?;
        Ok(Status::Fine)
    }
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

fn case_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number, 1 or more")
}
