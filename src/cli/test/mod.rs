//! `rbc test`.

mod compare;
mod diff;
mod discover;
mod listing;
mod program;

use std::path::PathBuf;
use std::{io, mem};

use clap::Args;
use compare::OutputChecker;
use discover::TestCase;
use listing::Listing;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::{Format, ScriptFlags};
use super::script::Script;
use super::search::{FoundFiles, find_files, is_foreign_input};
use crate::analysis::lacks_answer;
use crate::diagnostic::Diagnostic;
use crate::interpreter::{Detail, Outcome, ScriptEvent};
use crate::report::{Audience, TextReport};
use crate::session::{Listeners, Options, Report, ReportCost, Tally};
use crate::source::SCRIPT_EXTENSIONS;

/// The most bytes of diagnostics that are kept for one test.
const DIAGNOSTICS_LIMIT: usize = 1 << 20;

/// Run each .rbc for its TESTs and EXPECTs, and compare each .rbc or .in with an .out or .ans beside it
#[derive(Args)]
pub(super) struct TestArgs {
    /// Files, or folders to search; the current folder by default
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to list the tests
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    flags: ScriptFlags,
    /// Taken only to point to `rbc stress`
    #[arg(last = true, hide = true)]
    after_dashes: Vec<PathBuf>,
}

impl TestArgs {
    pub(super) fn execute(mut self, console: Console) -> Result<Status, Failure> {
        program::refuse_program_as_test(&self.paths, &self.after_dashes)?;
        self.paths.append(&mut self.after_dashes);
        let FoundFiles { files, mut failures } = find_files(&self.paths, SCRIPT_EXTENSIONS);
        let tests = discover::tests_among(files, &mut failures);
        let status = console.fail_all(&failures);
        if tests.iter().all(TestCase::checks_nothing) {
            return if failures.is_empty() { Err(no_tests()) } else { Ok(status) };
        }
        let mut listing = Listing::begin(console, self.format, tests.len());
        listing.status = listing.status.max(status);
        let options =
            Options { recognises_bots: true, ..self.flags.options() }.detail(Detail::Results);
        for test in &tests {
            // With nobody reading, the tests still run until the exit status is known.
            if !listing.can_print && listing.status != Status::Fine {
                break;
            }
            let is_named =
                test.answers.iter().chain([&test.script]).any(|it| self.paths.contains(it));
            run_file(&mut listing, test, is_named, &options);
        }
        if listing.has_only_ignored_files() && listing.status == Status::Fine {
            return Err(no_tests());
        }
        Ok(listing.finish())
    }
}

fn no_tests() -> Failure {
    let help = "a test is an `.rbc` script, or an `.in` file with an `.out` or `.ans` beside it";
    Failure::usage("no tests were found", help)
}

/// Each `TEST` counts as a test. So does the file, if it has none, an answer or another error.
fn run_file(listing: &mut Listing, test: &TestCase, is_named: bool, options: &Options) {
    listing.begin_file(&test.script);
    if test.checks_nothing() {
        return listing.ignore("no .out or .ans beside it");
    }
    let details = match try_file(listing, test, is_named, options) {
        Ok(FileResult::Ignored(reason)) => return listing.ignore(reason),
        Ok(FileResult::Ran(details)) => details,
        Err(failure) => {
            listing.status = Status::Trouble;
            format!("{failure}\n")
        }
    };
    if !listing.has_file_row || !test.answers.is_empty() || !details.is_empty() {
        listing.record(None, &details);
    }
}

enum FileResult {
    Ignored(&'static str),
    /// The file's diagnostics outside its `TEST`s, or else its diffs; empty if it has neither.
    Ran(String),
}

fn try_file(
    listing: &mut Listing,
    test: &TestCase,
    is_named: bool,
    options: &Options,
) -> Result<FileResult, Failure> {
    let script = Script::open(&test.script, options)?;
    let mut checker = OutputChecker::new(test, options)?;
    let output: &mut dyn Report = if test.answers.is_empty() {
        &mut ()
    } else {
        &mut TextReport::new(&mut checker, Audience::Program)
    };
    let mut report =
        FileReport { listing, output, diagnostics: String::new(), only_lacks_answer: true };
    let result = script.run_with(&mut Listeners::new(&mut report, &mut drop));
    let FileReport { diagnostics, only_lacks_answer, .. } = report;
    match result {
        Err(failure) if !checker.has_stopped_script() => Err(failure),
        Ok(Tally { is_bot: true, errors: 0, .. }) if test.answers.is_empty() => {
            Ok(FileResult::Ignored("a bot does not run alone"))
        }
        Ok(Tally { errors: 1.., .. })
            if only_lacks_answer && !is_named && test.answers.is_empty() =>
        {
            Ok(FileResult::Ignored("a task needs `--set answer=FILE`"))
        }
        Ok(Tally { errors: 1.., .. }) if !is_named && is_foreign_input(&test.script) => {
            Ok(FileResult::Ignored("it is not input for one of the three problems"))
        }
        _ if diagnostics.is_empty() => checker.finish(listing.palette).map(FileResult::Ran),
        _ => Ok(FileResult::Ran(diagnostics)),
    }
}

/// Records the `TEST`s of one file, and passes its results on.
struct FileReport<'a> {
    listing: &'a mut Listing,
    output: &'a mut dyn Report,
    /// Since the latest `TEST` ended.
    diagnostics: String,
    /// There has been no error but that of a task without its `$answer`.
    only_lacks_answer: bool,
}

impl Report for FileReport<'_> {
    fn cost(&self) -> ReportCost {
        ReportCost::TEST_LIST
    }

    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        self.output.outcome(outcome)
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let ScriptEvent::TestEnded { name, has_passed } = event {
            let mut details = mem::take(&mut self.diagnostics);
            if !has_passed && details.is_empty() {
                details += "`--max-errors 0` shows why\n";
            }
            self.listing.record(Some(name), &details);
        }
        Ok(())
    }

    fn takes_message_lines(&self) -> bool {
        self.output.takes_message_lines()
    }

    fn message_lines(&mut self, lines: &[u8]) -> io::Result<()> {
        self.output.message_lines(lines)
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.only_lacks_answer &= lacks_answer(diagnostic);
        if self.diagnostics.len() < DIAGNOSTICS_LIMIT {
            self.diagnostics += &diagnostic.render_in(self.listing.palette);
            if self.diagnostics.len() >= DIAGNOSTICS_LIMIT {
                self.diagnostics += "… `rbc check` shows any further errors\n";
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
