//! `rbc test`.

mod compare;
mod diff;
mod discover;

use std::fmt::Display;
use std::io::{self, Write};
use std::mem;
use std::path::PathBuf;
use std::time::Instant;

use anstyle::AnsiColor;
use clap::Args;
use compare::OutputChecker;
use discover::TestCase;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::Script;
use super::search::{FoundFiles, find_files};
use super::stress;
use crate::analysis::lacks_answer;
use crate::diagnostic::{Diagnostic, counted, visible};
use crate::interpreter::{Detail, Outcome, ScriptEvent};
use crate::report::{Audience, TextReport, test_verdict};
use crate::runner::{Listeners, Options, Report, Tally};
use crate::source::SCRIPT_EXTENSIONS;

/// The most bytes of diagnostics that are kept for one test.
const DIAGNOSTICS_LIMIT: usize = 1 << 20;
/// Past this many bytes of diagnostics and diffs, a failure is only named.
const FAILURES_LIMIT: usize = 16 << 20;

/// Run each .rbc for its TESTs and EXPECTs, and compare each .rbc or .in with an .out or .ans beside it
#[derive(Args)]
pub(super) struct TestArgs {
    /// Files, or folders to search; the current folder by default
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: ScriptFlags,
    /// Taken only to point to `rbc stress`
    #[arg(last = true, hide = true)]
    after_dashes: Vec<PathBuf>,
}

impl TestArgs {
    pub(super) fn execute(mut self, console: Console) -> Result<Status, Failure> {
        stress::refuse_program_as_test(&self.paths, &self.after_dashes)?;
        self.paths.append(&mut self.after_dashes);
        let FoundFiles { files, mut failures } = find_files(&self.paths, SCRIPT_EXTENSIONS);
        let tests = discover::tests_among(files, &mut failures);
        let status = failures.iter().map(|failure| console.fail(failure)).max();
        if tests.iter().all(TestCase::checks_nothing) {
            let help =
                "a test is an `.rbc` script, or an `.in` file with an `.out` or `.ans` beside it";
            return status.ok_or_else(|| Failure::usage("no tests were found", help));
        }
        let mut run = TestRun::new(console, status.unwrap_or(Status::Fine));
        run.print(format_args!("running {}\n", counted(tests.len(), "file")));
        let options =
            Options { recognises_bots: true, ..self.flags.options() }.detail(Detail::Results);
        for test in &tests {
            // With nobody reading, the tests still run until the exit status is known.
            if !run.can_print && run.status != Status::Fine {
                break;
            }
            run.file(test, self.paths.contains(&test.script), &options);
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
    /// The name of the file that is running.
    file: String,
    /// That name has been printed, and waits for the rest of its line.
    is_line_begun: bool,
    /// What is shown about the failed tests at the end.
    failures: String,
}

impl TestRun {
    fn new(console: Console, status: Status) -> Self {
        let (passed, failed, ignored, file, is_line_begun, failures) = Default::default();
        let started = Instant::now();
        Self {
            console,
            started,
            status,
            can_print: true,
            passed,
            failed,
            ignored,
            file,
            is_line_begun,
            failures,
        }
    }

    /// Each `TEST` counts as a test. So does the file, if it has none, an answer or another error.
    fn file(&mut self, test: &TestCase, is_named: bool, options: &Options) {
        self.file = visible(&test.script.to_string_lossy()).into_owned();
        // The name shows which file it is that takes long.
        self.begin_line();
        if test.checks_nothing() {
            return self.ignore("no .out or .ans beside it");
        }
        let details = self.failure_details(test, is_named, options).unwrap_or_else(|failure| {
            self.status = Status::Trouble;
            format!("{failure}\n")
        });
        if self.is_line_begun || !test.answers.is_empty() || !details.is_empty() {
            self.record("", &details);
        }
    }

    fn ignore(&mut self, reason: &str) {
        self.ignored += 1;
        let ignored = self.console.stdout_palette.paint(AnsiColor::Yellow.on_default(), "ignored");
        self.end_line(format_args!(" ... {ignored}, {reason}"));
    }

    /// The file's diagnostics outside its `TEST`s, or else its diffs; empty if it has neither.
    fn failure_details(
        &mut self,
        test: &TestCase,
        is_named: bool,
        options: &Options,
    ) -> Result<String, Failure> {
        let script = Script::open(&test.script, options)?;
        let mut checker = OutputChecker::new(&test.answers, options)?;
        let output: &mut dyn Report = if test.answers.is_empty() {
            &mut ()
        } else {
            &mut TextReport::new(&mut checker, Audience::Program)
        };
        let mut report =
            FileReport { run: self, output, diagnostics: String::new(), only_lacks_answer: true };
        let result = script.run_with(&mut Listeners::new(&mut report, &mut drop));
        let FileReport { diagnostics, only_lacks_answer, .. } = report;
        match result {
            Err(failure) if !checker.has_stopped_script() => Err(failure),
            Ok(Tally { is_bot: true, errors: 0, .. }) if test.answers.is_empty() => {
                self.ignore("a bot does not run alone");
                Ok(diagnostics)
            }
            Ok(Tally { errors: 1.., .. })
                if only_lacks_answer && !is_named && test.answers.is_empty() =>
            {
                self.ignore("a task needs `--set answer=FILE`");
                Ok(String::new())
            }
            _ if diagnostics.is_empty() => checker.finish(self.console.stdout_palette),
            _ => Ok(diagnostics),
        }
    }

    /// A test has passed if there are no `details`. Its name is the file's, and then `suffix`.
    fn record(&mut self, suffix: &str, details: &str) {
        if details.is_empty() {
            self.passed += 1;
        } else {
            self.failed += 1;
            self.status = self.status.max(Status::Wrong);
            let has_room = self.failures.len() < FAILURES_LIMIT;
            let details = if has_room { details } else { "run this test alone to see why\n" };
            self.failures.extend(["\n---- ", &self.file, suffix, " ----\n", details]);
        }
        self.begin_line();
        self.end_line(format_args!("{suffix} ... {}", self.verdict(details.is_empty())));
    }

    fn begin_line(&mut self) {
        if !mem::replace(&mut self.is_line_begun, true) {
            self.print(format!("test {}", self.file));
        }
    }

    fn end_line(&mut self, rest: impl Display) {
        self.is_line_begun = false;
        self.print(format_args!("{rest}\n"));
    }

    fn finish(mut self) -> Status {
        let failures = mem::take(&mut self.failures);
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
        test_verdict(has_passed, self.console.stdout_palette)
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

/// Records the `TEST`s of one file, and passes its results on.
struct FileReport<'a> {
    run: &'a mut TestRun,
    output: &'a mut dyn Report,
    /// Since the latest `TEST` ended.
    diagnostics: String,
    /// There has been no error but that of a task without its `$answer`.
    only_lacks_answer: bool,
}

impl Report for FileReport<'_> {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        self.output.outcome(outcome)
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let ScriptEvent::TestEnded { name, has_passed } = event {
            let mut details = mem::take(&mut self.diagnostics);
            if !has_passed && details.is_empty() {
                details += "`--max-errors 0` shows why\n";
            }
            self.run.record(&format!(": {}", visible(name)), &details);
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
            self.diagnostics += &diagnostic.render_in(self.run.console.stdout_palette);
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
