//! `rbc test`.

mod compare;
mod diff;
mod discover;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anstyle::AnsiColor;
use clap::Args;
use compare::OutputChecker;
use discover::{TEST_EXTENSIONS, TestCase};

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::Script;
use super::search::{FoundFiles, find_files};
use crate::diagnostic::{Diagnostic, Palette, counted, visible};
use crate::interpreter::Detail;
use crate::report::{Audience, TextReport};
use crate::runner::{Listeners, Options, Report};

/// The most bytes of diagnostics that are kept for one test.
const DIAGNOSTICS_LIMIT: usize = 1 << 20;
/// Past this many bytes of diagnostics and diffs, a failure is only named.
const FAILURES_LIMIT: usize = 16 << 20;

/// Run each .rbc for its EXPECTs, and compare each .rbc or .in with an .out or .ans beside it
#[derive(Args)]
pub(super) struct TestArgs {
    /// Files, or folders to search; the current folder by default
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl TestArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let FoundFiles { files, failures } = find_files(&self.paths, TEST_EXTENSIONS);
        let status = failures.iter().map(|failure| console.fail(failure)).max();
        let tests = discover::with_answers(files);
        if tests.iter().all(TestCase::checks_nothing) {
            let help =
                "a test is an `.rbc` script, or an `.in` file with an `.out` or `.ans` beside it";
            return status.ok_or_else(|| Failure::usage("no tests were found", help));
        }
        let mut run = TestRun::new(console, status.unwrap_or(Status::Fine));
        run.print(format_args!("running {}\n", counted(tests.len(), "test")));
        let options = self.flags.options().detail(Detail::Results);
        for test in &tests {
            // With nobody reading, the tests still run until the exit status is known.
            if !run.can_print && run.status != Status::Fine {
                break;
            }
            run.test(test, &options);
        }
        Ok(run.finish())
    }
}

struct TestRun {
    console: Console,
    started: Instant,
    status: Status,
    can_print: bool,
    passed: usize,
    failed: usize,
    ignored: usize,
    /// What is shown about the failed tests at the end.
    failures: String,
}

impl TestRun {
    fn new(console: Console, status: Status) -> Self {
        let (passed, failed, ignored, failures) = Default::default();
        let started = Instant::now();
        Self { console, started, status, can_print: true, passed, failed, ignored, failures }
    }

    fn test(&mut self, test: &TestCase, options: &Options) {
        let palette = self.console.stdout_palette;
        let name = visible(&test.script.to_string_lossy()).into_owned();
        self.print(format_args!("test {name} ... "));
        if test.checks_nothing() {
            self.ignored += 1;
            let ignored = palette.paint(AnsiColor::Yellow.on_default(), "ignored");
            return self.print(format_args!("{ignored}, no .out or .ans beside it\n"));
        }
        let details = failure_details(test, options, palette).unwrap_or_else(|failure| {
            self.status = Status::Trouble;
            format!("{failure}\n")
        });
        if details.is_empty() {
            self.passed += 1;
        } else {
            self.failed += 1;
            self.status = self.status.max(Status::Wrong);
            let has_room = self.failures.len() < FAILURES_LIMIT;
            let details = if has_room { &details } else { "run this test alone to see why\n" };
            self.failures.extend(["\n---- ", &name, " ----\n", details]);
        }
        self.print(format_args!("{}\n", self.verdict(details.is_empty())));
    }

    fn finish(mut self) -> Status {
        let failures = std::mem::take(&mut self.failures);
        if !failures.is_empty() {
            self.print(format_args!("\nfailures:\n{failures}"));
        }
        let Self { passed, failed, ignored, .. } = self;
        self.print(format_args!(
            "\ntest result: {}. {passed} passed; {failed} failed; {ignored} ignored; finished in {:.2}s\n",
            self.verdict(self.status == Status::Fine),
            self.started.elapsed().as_secs_f64(),
        ));
        self.status
    }

    fn verdict(&self, has_passed: bool) -> String {
        let (colour, word) =
            if has_passed { (AnsiColor::Green, "ok") } else { (AnsiColor::Red, "FAILED") };
        self.console.stdout_palette.paint(colour.on_default(), word)
    }

    fn print(&mut self, text: impl Display) {
        if self.can_print
            && let Err(error) = write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush())
        {
            self.can_print = false;
            self.status = self.status.max(self.console.fail(&error.into()));
        }
    }
}

/// The test's diagnostics, or else its diffs; empty if it passes.
fn failure_details(
    test: &TestCase,
    options: &Options,
    palette: Palette,
) -> Result<String, Failure> {
    let script = Script::open(&test.script, options)?;
    let mut checker = OutputChecker::new(&test.answers, options)?;
    let report: &mut dyn Report = if test.answers.is_empty() {
        &mut ()
    } else {
        &mut TextReport::new(&mut checker, Audience::Program)
    };
    let mut diagnostics = String::new();
    let mut keep = |diagnostic: Diagnostic| {
        if diagnostics.len() < DIAGNOSTICS_LIMIT {
            diagnostics += &diagnostic.render_in(palette);
            if diagnostics.len() >= DIAGNOSTICS_LIMIT {
                diagnostics += "… `rbc check` shows any further errors\n";
            }
        }
    };
    match script.run_with(&mut Listeners::new(report, &mut keep)) {
        Err(failure) if !checker.has_stopped_script() => Err(failure),
        _ if diagnostics.is_empty() => checker.finish(palette),
        _ => Ok(diagnostics),
    }
}
