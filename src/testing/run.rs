//! Runs the tests of one file, or decides that the file is no test.

use std::io;

use super::compare::OutputChecker;
use super::discover::TestCase;
use crate::diagnostic::{Circumstance, Diagnostic, Failure, Palette};
use crate::interpreter::{Detail, ScriptEvent};
use crate::language::tr;
use crate::report::{Audience, TextReport};
use crate::session::{
    Abort, Both, FileRole, Listener, Needs, Options, ReportCost, Session, Tally, file_at,
};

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
            return Ok(FileResult::Ignored(tr!("there is no .out or .ans file beside it")));
        }
        let options = &Options { recognises_role: true, ..options.clone() }.detail(Detail::Results);
        let unreadable = |error| Failure::unreadable(&self.script, &error);
        let mut input = options.loader.open(&self.script).map_err(unreadable)?;
        let mut checker = OutputChecker::new(self, options)?;
        let output: &mut dyn Listener = if self.answers.is_empty() {
            &mut ()
        } else {
            &mut TextReport::new(&mut checker, Audience::Program)
        };

        let mut report = FileReport { on_test, palette, diagnostics: String::new() };
        let file = file_at(&self.script, None, &*options.loader);
        let result = Session::run(options, &file, &mut input, &mut Both(output, &mut report));
        let diagnostics = report.diagnostics;
        match result {
            Err(Abort::Input(error)) => Err(unreadable(error)),
            Err(Abort::Output(error)) if !checker.has_stopped_script() => Err(error.into()),
            Ok(Tally { role: FileRole::Bot(_), errors: 0, .. }) if self.answers.is_empty() => {
                Ok(FileResult::Ignored(tr!("a bot does not run alone")))
            }
            Ok(Tally { role: FileRole::Task, errors: 0, failed_tests: 0, .. })
                if self.answers.is_empty() =>
            {
                Ok(FileResult::Ignored(tr!("a task needs `--set answer=FILE`")))
            }
            Ok(Tally { role: FileRole::ForeignInput, errors: 1.., .. }) if !is_named => {
                Ok(FileResult::Ignored(tr!("it is not input for one of the three problems")))
            }
            _ if diagnostics.is_empty() => checker.finish(palette).map(FileResult::Ran),
            _ => Ok(FileResult::Ran(diagnostics)),
        }
    }
}

/// Passes on the `TEST`s of one file, and keeps the diagnostics outside them.
struct FileReport<'a> {
    on_test: &'a mut dyn FnMut(&str, &str),
    palette: Palette,
    diagnostics: String,
}

impl Listener for FileReport<'_> {
    fn needs(&self) -> Needs {
        Needs::Text
    }

    fn cost(&self) -> ReportCost {
        ReportCost::TEST_LIST
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let ScriptEvent::TestEnded { name, error, is_shown } = event {
            let details = match error {
                None => String::new(),
                Some(_) if !is_shown => tr!("`--max-errors 0` shows why\n").to_owned(),
                Some(error) => error.render_in(self.palette),
            };
            (self.on_test)(name, &details);
        }
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.circumstance() != Some(Circumstance::FailedTest)
            && self.diagnostics.len() < DIAGNOSTICS_LIMIT
        {
            self.diagnostics += &diagnostic.render_in(self.palette);
            if self.diagnostics.len() >= DIAGNOSTICS_LIMIT {
                self.diagnostics += tr!("… `rbc check` shows any further errors\n");
            }
        }
    }
}
