//! `rbc gen`.

mod listing;
mod output;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::{Format, ProblemFlag, count_up_to};
use crate::contest::package::{DataLayout, JudgeFiles};
use crate::contest::{DataRecipe, Problem, Recipe, Size};
use crate::language::tr;
use crate::source::is_zip;

const DATA_HEADING: &str = "Judge data";

/// Print random contest input, or write test data for a judge
#[derive(Args)]
pub(super) struct GenArgs {
    /// The contest problem
    #[arg(ignore_case = true)]
    kind: ProblemFlag,
    /// The seed; the same seed gives the same input in one version of rbc
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// How many cases to print
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true)]
    #[arg(value_parser = case_count)]
    cases: u64,
    /// How large the cases are
    #[arg(long, default_value = "mixed")]
    size: SizeFlag,
    /// Write inputs and answers, from small to large, into this new folder or .zip file
    #[arg(short, long, alias = "output", value_name = "PATH")]
    #[arg(conflicts_with_all = ["cases", "size"], help_heading = DATA_HEADING)]
    out: Option<PathBuf>,
    /// How many inputs to write
    #[arg(long, value_name = "N", default_value_t = DataRecipe::DEFAULT_FILES, requires = "out")]
    #[arg(value_parser = count_up_to(1000_u16), allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["cases", "size"], help_heading = DATA_HEADING)]
    files: u16,
    /// What to write
    #[arg(long, default_value = "flat", requires = "out")]
    #[arg(conflicts_with_all = ["cases", "size"], help_heading = DATA_HEADING)]
    layout: LayoutFlag,
    /// Add two files of input that is legal but unusual, such as a tank named MOVE
    #[arg(long, requires = "out")]
    #[arg(conflicts_with_all = ["cases", "size"], help_heading = DATA_HEADING)]
    unusual: bool,
    /// List every known mistake with the files that catch it
    #[arg(long, requires = "out")]
    #[arg(conflicts_with_all = ["cases", "size"], help_heading = DATA_HEADING)]
    mistakes: bool,
    /// Output format
    #[arg(long, default_value = "text", requires = "out")]
    #[arg(conflicts_with_all = ["cases", "size"], help_heading = DATA_HEADING)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum SizeFlag {
    /// Short enough to work out by hand
    Small,
    /// All sizes, including the smallest and largest allowed
    Mixed,
    /// As large as the contest allows
    Max,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayoutFlag {
    /// 1.in, 1.out, 2.in…, as Hydro, SYZOJ and HUSTOJ take them
    Flat,
    /// A whole problem package with its statement, which DOMjudge, Hydro and Kattis import
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    Icpc,
}

impl GenArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        match &self.out {
            Some(path) => self.write_data(path, console)?,
            None => self.print_input()?,
        }
        Ok(Status::Fine)
    }

    fn write_data(&self, path: &Path, console: Console) -> Result<(), Failure> {
        let recipe = DataRecipe {
            problem: self.kind.into(),
            seed: self.seed,
            files: self.files.into(),
            has_unusual: self.unusual,
        };
        let layout = match self.layout {
            LayoutFlag::Flat => DataLayout::Flat,
            LayoutFlag::Icpc => DataLayout::Package,
        };
        let files = JudgeFiles { problem: recipe.problem, layout, data: recipe.make() };
        if is_zip(path) {
            output::write_zip(&files, path)
        } else {
            output::write_folder(&files, path)
        }?;
        let mut out = io::stdout();
        match self.format {
            Format::Text => {
                if self.mistakes {
                    writeln!(out, "{}", listing::mistakes(&files, console.stdout_palette))?;
                }
                write!(out, "{}", listing::description(&files, console.stdout_palette))?;
            }
            Format::Json => listing::write_json(&files, &mut out)?,
        }
        Ok(())
    }

    fn print_input(&self) -> Result<(), Failure> {
        let (problem, seed, cases) = (Problem::from(self.kind), self.seed, self.cases);
        if let Some(most) = problem.most_cases().filter(|&most| cases > most) {
            return Err(Failure::usage(
                tr!("the contest allows at most {most} cases in a file, not {cases}", most, cases),
                tr!("for more, make several files with different seeds"),
            ));
        }
        let size = match self.size {
            SizeFlag::Small => Size::Small,
            SizeFlag::Mixed => Size::Mixed,
            SizeFlag::Max => Size::Max,
        };
        Ok(Recipe { problem, seed, cases, size }.write(&mut Console::stdout())?)
    }
}

fn case_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or(tr!("expected a whole number, 1 or more"))
}
