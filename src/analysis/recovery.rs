//! What is no longer known about the current case, after an error or after code that was not run.
//!
//! A mistake that this may explain is not reported: after an error it would only repeat that error,
//! and after code the interpreter will tell. All of it is forgotten at the next case boundary.

use std::collections::HashSet;
use std::ops::BitOrAssign;
use std::rc::Rc;

use super::diagnostics::Diagnostics;
use crate::cases::CaseMistake;
use crate::diagnostic::{Code, Diagnostic, Safety, Severity, Span};
use crate::syntax::{Broken, Data, Intent, LineKind, Statement, StatementKind};

/// What some code may do to the cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects(u8);

impl Effects {
    pub(super) const NONE: Self = Self(0);
    pub(super) const BOUNDARIES: Self = Self(1);
    pub(super) const TANKS: Self = Self(2);
    pub(super) const MATCHES: Self = Self(4);
    pub(super) const CLOCK: Self = Self(8);
    pub(super) const ANY: Self = Self(15);

    pub(super) fn has(self, effect: Self) -> bool {
        self.0 & effect.0 != 0
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What a statement itself does to the cases, its blocks and calls aside.
pub(super) fn effects_of(kind: &StatementKind) -> Effects {
    match kind {
        StatementKind::Data(Data::Tank(_)) | StatementKind::Tank(_) => Effects::TANKS,
        StatementKind::Data(Data::Match(_)) | StatementKind::Match(_) => Effects::MATCHES,
        StatementKind::Data(Data::Order(order)) if order.time.is_none() => Effects::NONE,
        StatementKind::Order(order) if order.time.is_none() => Effects::NONE,
        StatementKind::Data(Data::Order(_)) | StatementKind::Order(_) | StatementKind::Wait(_) => {
            Effects::CLOCK
        }
        StatementKind::Broken(Broken {
            intent: Intent::Statement | Intent::Block | Intent::Line(LineKind::Order),
            ..
        }) => Effects::NONE,
        StatementKind::Data(_)
        | StatementKind::Include(_)
        | StatementKind::End(_)
        | StatementKind::Battle
        | StatementKind::Duel
        | StatementKind::Tournament(_)
        | StatementKind::Broken(_) => Effects::ANY,
        _ => Effects::NONE,
    }
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(super) struct Recovery {
    /// A case may have been opened or closed unseen.
    pub(super) unknown_boundaries: bool,
    /// The unseen case may be counted, so that a keyword may be a name.
    pub(super) may_be_counted: bool,
    /// The tanks and the clock on record may be those of a battle that has ended.
    pub(super) may_be_stale: bool,
    /// There may be tanks that are not on record.
    pub(super) unknown_tanks: bool,
    /// The clock may be later than on record.
    pub(super) unknown_clock: bool,
    /// The words of garbled lines.
    pub(super) possible_tank_names: HashSet<Rc<str>>,
    /// Garbled lines in a counted case, which may or may not be among those that it promises.
    pub(super) uncounted_lines: u128,
    /// A time that was reported as too early. The clock may be what was wrong, so later ones pass.
    pub(super) rewound_to: Option<i64>,
}

impl Recovery {
    pub(super) fn explains(&self, mistake: &CaseMistake) -> bool {
        self.unknown_boundaries
            || match *mistake {
                CaseMistake::NoLines(_) => self.uncounted_lines > 0,
                CaseMistake::TooFewLines { missing, .. }
                | CaseMistake::NotADataLine { missing, .. } => missing <= self.uncounted_lines,
                _ => false,
            }
    }

    /// Gives up on all that depends on where the case began.
    pub(super) fn lose_track(&mut self) {
        (self.unknown_boundaries, self.may_be_stale) = (true, true);
        (self.unknown_tanks, self.unknown_clock) = (true, true);
    }
}

/// The line of a statement that only stands in for a line with a syntax error.
#[derive(Default)]
pub(super) struct GuessedLine {
    span: Option<Span>,
    is_repaired: bool,
}

impl GuessedLine {
    pub(super) fn of(statement: &Statement) -> Self {
        let span = is_guess(statement).then(|| statement.span.clone());
        Self { span, is_repaired: statement.repair.is_some() }
    }

    pub(super) fn holds(&self, span: &Span) -> bool {
        self.span.as_ref().is_some_and(|line| line.is_on_line_of(span))
    }

    /// A mistake on this line is not the writer's. It shows that the guess is no help.
    pub(super) fn report(&self, diagnostic: Diagnostic, diagnostics: &mut Diagnostics) {
        if !self.holds(diagnostic.span()) {
            diagnostics.report(diagnostic);
        } else if self.is_repaired
            && diagnostic.severity() == Severity::Error
            && diagnostic.kind() != Code::NoOpenCase
        {
            diagnostics.revise(&diagnostic.span().whole_line(), Diagnostic::without_guess);
        }
    }
}

pub(super) fn is_guess(statement: &Statement) -> bool {
    statement.repair == Some(Safety::Unsafe) || matches!(statement.kind, StatementKind::Broken(_))
}
