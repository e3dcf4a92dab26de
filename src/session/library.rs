//! The library's face: a script or its lines in, outcomes and diagnostics out.

use std::io;
use std::sync::Arc;

use super::options::Options;
use super::state::Session;
use crate::diagnostic::{Diagnostic, Severity, SourceFile};
use crate::interpreter::{Listener, Outcome};
use crate::language::Language;
use crate::syntax::Dialect;

/// Runs a whole script, which diagnostics call `<script>`.
///
/// The script is UTF-8, or UTF-16 with a byte-order mark.
pub fn run(script: impl AsRef<[u8]>, options: &Options) -> Output {
    let mut runner = Runner::new("<script>", options);
    let (mut output, last) = (runner.feed(script), runner.finish());
    output.outcomes.extend(last.outcomes);
    output.diagnostics.extend(last.diagnostics);
    output
}

/// Runs a script that arrives a line or more at a time.
///
/// As in a file, no outcome follows the first error, while later lines are still checked. Only the
/// error of a failed `TEST` lets the script go on.
///
/// ```
/// let mut runner = rbc::Runner::new("duel.rbc", &rbc::Options::new());
/// assert!(runner.feed("ann rock bo paper").outcomes().is_empty());
/// assert_eq!(runner.feed("END").outcomes()[0].to_string(), "ann 0.000\nbo 1.000\n");
/// assert!(runner.finish().is_ok());
/// ```
#[derive(Debug)]
pub struct Runner {
    session: Session,
    file: Arc<SourceFile>,
    lines_read: u64,
}

impl Runner {
    /// Diagnostics call the script `name`.
    #[must_use]
    pub fn new(name: &str, options: &Options) -> Self {
        let session = Session::new(options.clone(), Dialect::Script);
        Self { session, file: SourceFile::named(name), lines_read: 0 }
    }

    /// Runs one or more whole lines. The last needs no line end, so `""` is an empty line.
    pub fn feed(&mut self, lines: impl AsRef<[u8]>) -> Output {
        let lines = if lines.as_ref().is_empty() { b"\n" } else { lines.as_ref() };
        Output::collect(self.session.options().language, |listener| {
            self.lines_read = self.session.feed(&self.file, self.lines_read, lines, listener)?;
            Ok(())
        })
    }

    /// Ends the script, which closes an open case.
    pub fn finish(mut self) -> Output {
        Output::collect(self.session.options().language, |listener| {
            self.session.finish(listener).map(drop)
        })
    }
}

/// What some lines yielded.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Output {
    outcomes: Vec<Outcome>,
    diagnostics: Vec<Diagnostic>,
}

impl Output {
    /// The results, in order.
    #[must_use]
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The errors and any warnings, in the order in which they were found.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether no diagnostic is an error. A failed `TEST` gives one.
    #[must_use]
    pub fn is_ok(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error)
    }

    fn collect(language: Language, run: impl FnOnce(&mut dyn Listener) -> io::Result<()>) -> Self {
        let mut output = Self::default();
        language
            .scope(|| run(&mut output))
            .expect("reading from memory and writing to it cannot fail");
        output
    }
}

impl Listener for Output {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.outcomes.push(outcome.clone());
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.diagnostics.push(diagnostic.clone());
    }
}
