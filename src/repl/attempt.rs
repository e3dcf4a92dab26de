//! Runs some lines with the commentary and the draft listening, and shows what they report.

use std::{io, mem};

use super::Repl;
use super::commentary::{Allowance, Commentary};
use crate::diagnostic::{Diagnostic, Severity};
use crate::runner::{Listeners, Session};

/// What came of running some lines.
pub(super) struct Attempt {
    pub(super) first_error: Option<Diagnostic>,
    /// A result was shown, which an error cannot take off the screen.
    pub(super) has_spoken: bool,
    pub(super) latest_order: Option<u32>,
}

impl Repl {
    /// Lets `run` drive the session, and shows what comes of it.
    pub(super) fn attempt<T>(
        &mut self,
        run: impl FnOnce(&mut Session, &mut Listeners) -> T,
    ) -> io::Result<(Attempt, T)> {
        let battle = self.session.interpreter().cases.battle();
        let ordered = self.timeline.progress().and_then(|progress| progress.latest_order);
        let mut commentary =
            Commentary::new(&mut self.screen, &mut self.allowance, battle, ordered);
        let mut diagnostics = Vec::new();
        let listeners = &mut Listeners {
            report: &mut commentary,
            diagnostics: &mut |diagnostic| diagnostics.push(diagnostic),
            auditor: Some(&mut self.draft),
        };
        let result = run(&mut self.session, listeners);
        let first_error = diagnostics.iter().find(|it| it.severity() == Severity::Error).cloned();
        if first_error.is_none() {
            commentary.speak()?;
        }
        let Commentary { has_spoken, latest_order, .. } = commentary;
        for diagnostic in diagnostics {
            if diagnostic.severity() == Severity::Error || self.allowance.warnings.admit() {
                self.latest_code = Some(first_error.as_ref().unwrap_or(&diagnostic).kind());
                self.screen.diagnostic(&diagnostic)?;
            }
        }
        Ok((Attempt { first_error, has_spoken, latest_order }, result))
    }

    /// Ends the answer to one input, and renews the allowance for the next.
    pub(super) fn tell_omissions(&mut self) -> io::Result<()> {
        let spent = mem::replace(&mut self.allowance, Allowance::new(&self.options));
        spent.omissions().try_for_each(|note| self.screen.note(&note))
    }
}
