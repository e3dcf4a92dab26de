//! `rbc test`.

mod listing;
mod program;

use std::path::PathBuf;

use clap::Args;
use listing::Listing;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::{Format, ScriptFlags};
use crate::language::tr;
use crate::session::Options;
use crate::source::SCRIPT_EXTENSIONS;
use crate::source::search::{FoundFiles, find_files};
use crate::testing::{FileResult, TestCase, tests_among};

/// Run the tests of scripts, and compare outputs with .out or .ans files
#[derive(Args)]
pub(super) struct TestArgs {
    /// Files, or folders to search; the current folder by default
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    flags: ScriptFlags,
    // This is accepted only so that the error can point to `rbc stress`.
    #[arg(last = true, hide = true)]
    after_dashes: Vec<PathBuf>,
}

impl TestArgs {
    pub(super) fn execute(mut self, console: Console) -> Result<Status, Failure> {
        program::refuse_program_as_test(&self.paths, &self.after_dashes)?;
        self.paths.append(&mut self.after_dashes);
        let FoundFiles { files, mut failures } = find_files(&self.paths, SCRIPT_EXTENSIONS);
        let tests = tests_among(files, &mut failures);
        let status = console.fail_all(&failures);
        if tests.iter().all(TestCase::checks_nothing) {
            return if failures.is_empty() { Err(no_tests()) } else { Ok(status) };
        }
        let mut listing = Listing::begin(console, self.format, tests.len());
        listing.status = listing.status.max(status);
        let options = self.flags.options();
        for test in &tests {
            // With nobody reading, the tests still run until the exit status is known.
            if !listing.can_print && listing.status != Status::Fine {
                break;
            }
            let is_named =
                test.answers.iter().chain([&test.script]).any(|path| self.paths.contains(path));
            run_file(&mut listing, test, is_named, &options);
        }
        if listing.has_only_ignored_files() && listing.status == Status::Fine {
            return Err(no_tests());
        }
        Ok(listing.finish())
    }
}

fn no_tests() -> Failure {
    let help =
        tr!("a test is an `.rbc` script, or an `.in` file with an `.out` or `.ans` beside it");
    Failure::usage(tr!("no tests were found"), help)
}

/// Each `TEST` counts as a test. So does the file, if it has none, an answer or another error.
fn run_file(listing: &mut Listing, test: &TestCase, is_named: bool, options: &Options) {
    listing.begin_file(&test.script);
    let palette = listing.palette;
    let record = &mut |name: &str, details: &str| listing.record(Some(name), details);
    let details = match test.run(is_named, options, palette, record) {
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
