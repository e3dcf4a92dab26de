//! Keeps track of cases past lines that are broken or skipped, so that no error follows from another.

use super::boundaries::Boundary;
use super::count::Header;
use super::{Cases, Form, Game, OpenCase, Site, State, Trust, errors};
use crate::diagnostic::Span;

use crate::interpreter::{Fault, Sink};
use crate::syntax::{Closing, Intent, LineKind};

/// How far a statement can change the cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    ScriptOnly,
    /// It may add tanks, matches or orders.
    Lines,
    /// It may open or close a case.
    Boundaries,
}

impl Cases {
    /// Refuses a statement that is not a data line, if a header's lines are due.
    pub(crate) fn allow_statement(&mut self, span: &Span) -> Result<(), Fault> {
        let Some(header) = self.header_in_force() else { return Ok(()) };
        let error = errors::not_a_data_line(span.clone(), header);
        // It may have stood for any number of the lines.
        header.slack = u64::MAX;
        self.distrust(Trust::Partial);
        Err(error.into())
    }

    /// A data line after this is no longer right after a counted case.
    pub(crate) fn note_statement(&mut self) {
        if let State::Counted(..) = self.state {
            self.state = State::Idle;
        }
    }

    /// Notes a statement that did not run, or not to its end.
    pub(crate) fn lose_track(&mut self, reach: Reach) {
        match (&self.state, reach) {
            (State::Header(_) | State::Open(OpenCase { form: Form::Counted(_), .. }), _) => {
                self.distrust(Trust::Faulty);
            }
            (State::Open(_), Reach::Boundaries) => self.become_unsure(Trust::Blind),
            (State::Open(_), _) => self.distrust(Trust::Blind),
            (_, Reach::ScriptOnly) => self.note_statement(),
            _ => self.state = State::Lost(Trust::Partial),
        }
    }

    /// Skips a statement after an error. It is `line` if it is a computed tank, match or order.
    pub(crate) fn pass_statement(
        &mut self,
        line: Option<LineKind>,
        span: &Span,
        reach: Reach,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let result = match line {
            Some(kind) => self.line(kind, Site::computed(span), sink, |_, _| Ok(())),
            None => self.allow_statement(span),
        };
        self.lose_track(reach);
        result
    }

    /// Does what a line that did not parse was meant to. Its own line has its error already.
    pub(crate) fn pass_broken(
        &mut self,
        intent: &Intent,
        span: &Span,
        reach: Reach,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        match intent {
            Intent::Line(kind, name) => {
                let counted =
                    self.line(*kind, Site::plain(&span.line, span.extent), sink, |cases, _| {
                        cases.distrust(Trust::Faulty);
                        Ok(())
                    });
                self.note_broken_tank(*kind, name.as_deref(), span);
                counted
            }
            Intent::Header => {
                let crossed = self.cross(Boundary::ContestCase(span), sink);
                self.state = State::Lost(Trust::Faulty);
                crossed
            }
            Intent::Terminator => self.terminator(span, sink),
            Intent::Start => self.start_message(span, sink),
            Intent::End => {
                let was_open = self.open_game().is_some();
                self.distrust(Trust::Faulty);
                // It may have been meant to close a block, as `END IF` is.
                let ended = self.end(span, Closing::Quiet, sink);
                self.state = if was_open { State::Lost(Trust::Partial) } else { State::Idle };
                ended
            }
            Intent::Battle => self.open_battle(span, sink),
            Intent::Tournament => self.open_tournament(span, None, sink),
            Intent::Unknown(word) => {
                self.hearsay.extend(word.clone());
                let game = self.open_game();
                match (self.header_in_force(), game) {
                    (Some(header), _) => header.slack = header.slack.saturating_add(1),
                    (None, Some(_)) => self.become_unsure(Trust::Faulty),
                    // Without a number it was no header, so the next case is as it seems.
                    (None, None) if !span.text().contains(char::is_numeric) => {
                        self.admit_doubt(Trust::Sound);
                    }
                    (None, None) => self.admit_doubt(Trust::Faulty),
                }
                Ok(())
            }
            Intent::Block
            | Intent::Call
            | Intent::Declaration
            | Intent::Include
            | Intent::OtherStatement => self.pass_statement(None, span, reach, sink),
        }
    }

    /// Its `END` may still be to come.
    pub(crate) fn note_faulty_message(&mut self) {
        self.admit_doubt(Trust::Sound);
    }

    /// Allows that a case may be open. One that a line does open is trusted this far.
    fn admit_doubt(&mut self, trust: Trust) {
        match self.state {
            State::Idle | State::Counted(..) => self.state = State::Lost(trust),
            State::Lost(earlier) => self.state = State::Lost(trust.min(earlier)),
            State::Header(_) | State::Open(_) => {}
        }
    }

    fn note_broken_tank(&mut self, kind: LineKind, name: Option<&str>, span: &Span) {
        match name {
            Some(name) if self.open_game() == Some(Game::Battle) => {
                self.battle_mut().reject(name, span.clone());
            }
            None if kind == LineKind::Tank => self.distrust(Trust::Partial),
            _ => {}
        }
    }

    pub(super) fn become_unsure(&mut self, trust: Trust) {
        if let State::Open(open) = &mut self.state {
            open.form = Form::Unsure;
        }
        self.distrust(trust);
    }

    fn header_in_force(&mut self) -> Option<&mut Header> {
        match &mut self.state {
            State::Header(header) => Some(header),
            State::Open(OpenCase { form: Form::Counted(count), .. }) => Some(&mut count.header),
            _ => None,
        }
    }
}
