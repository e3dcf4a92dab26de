//! Runs the tests of one file, or decides that the file is no test.

use std::{io, mem};

use super::compare::OutputChecker;
use super::discover::TestCase;
use crate::analysis::lacks_answer;
use crate::contest::is_foreign_input;
use crate::diagnostic::{Diagnostic, Failure, Palette};
use crate::interpreter::{Detail, Outcome, ScriptEvent};
use crate::report::{Audience, TextReport};
use crate::session::{Abort, Listeners, Options, Report, ReportCost, Session, Tally, file_at};

/// The most bytes of diagnostics that are kept for one test.
const DIAGNOSTICS_LIMIT: usize = 1 << 20;

pub(crate) enum FileResult {
    /// The file is no test, for this reason.
    Ignored(&'static str),
    /// The file's diagnostics outside its `TEST`s, or else its diffs; empty if it has neither.
    Ran(String),
}

impl TestCase {
    /// `is_named` says that the user named the file, which was not just found in a folder.
    /// `on_test` takes the name of each `TEST` that ends, and why it failed if it did.
    pub(crate) fn run(
        &self,
        is_named: bool,
        options: &Options,
        palette: Palette,
        on_test: &mut dyn FnMut(&str, &str),
    ) -> Result<FileResult, Failure> {
        if self.checks_nothing() {
            return Ok(FileResult::Ignored("no .out or .ans beside it"));
        }
        let options = &Options { recognises_bots: true, ..options.clone() }.detail(Detail::Results);
        let unreadable = |error| Failure::unreadable(&self.script, &error);
        let mut input = options.loader.open(&self.script).map_err(unreadable)?;
        let mut checker = OutputChecker::new(self, options)?;
        let output: &mut dyn Report = if self.answers.is_empty() {
            &mut ()
        } else {
            &mut TextReport::new(&mut checker, Audience::Program)
        };
        let diagnostics = String::new();
        let mut report =
            FileReport { on_test, palette, output, diagnostics, only_lacks_answer: true };
        let file = file_at(&self.script, None, &*options.loader);
        let result =
            Session::run(options, &file, &mut input, &mut Listeners::new(&mut report, &mut drop));
        let FileReport { diagnostics, only_lacks_answer, .. } = report;
        match result {
            Err(Abort::Input(error)) => Err(unreadable(error)),
            Err(Abort::Output(error)) if !checker.has_stopped_script() => Err(error.into()),
            Ok(Tally { is_bot: true, errors: 0, .. }) if self.answers.is_empty() => {
                Ok(FileResult::Ignored("a bot does not run alone"))
            }
            Ok(Tally { errors: 1.., .. })
                if only_lacks_answer && !is_named && self.answers.is_empty() =>
            {
                Ok(FileResult::Ignored("a task needs `--set answer=FILE`"))
            }
            Ok(Tally { errors: 1.., .. }) if !is_named && is_foreign_input(&self.script) => {
                Ok(FileResult::Ignored("it is not input for one of the three problems"))
            }
            _ if diagnostics.is_empty() => checker.finish(palette).map(FileResult::Ran),
            _ => Ok(FileResult::Ran(diagnostics)),
        }
    }
}

/// Records the `TEST`s of one file, and passes its results on.
struct FileReport<'a> {
    on_test: &'a mut dyn FnMut(&str, &str),
    palette: Palette,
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
            (self.on_test)(name, &details);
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
            self.diagnostics += &diagnostic.render_in(self.palette);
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
