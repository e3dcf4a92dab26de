//! What the interpreter reports of a script besides its results.

use std::sync::Arc;

use super::outcome::{Case, Outcome};
use super::value::Value;
use crate::diagnostic::{Diagnostic, Span};
use crate::solvers::battle::{Event, Tank, TankId};
use crate::solvers::tournament::Verdict;
use crate::syntax::Side;

/// How much of a case the interpreter reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// Outcomes without hits. Battles go unobserved, which is fastest.
    Results,
    /// Outcomes with hits. Of a battle's orders, only the shots need to be observed.
    Hits,
    /// Warnings. Battles are followed for those, but events and the shots of a hit may be left out.
    Warnings,
    /// Hits, warnings and all [`ScriptEvent`]s.
    Events,
}

/// How a battle was opened, which decides its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BattleKind {
    /// Opened by a header, so it has neither statements nor bots.
    Counted,
    /// Opened by `BATTLE` or by its first tank.
    Open,
    /// Opened by `DUEL` or by a league.
    Duel,
}

/// What is needed to put a battle's events into words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BattleView<'a> {
    pub(crate) case: &'a Case,
    /// By [`TankId`].
    pub(crate) names: &'a [Arc<str>],
}

impl<'a> BattleView<'a> {
    pub(crate) fn name(self, tank: TankId) -> &'a str {
        &self.names[tank.index()]
    }

    pub(crate) fn find(self, name: &str) -> Option<TankId> {
        let mut tanks = self.names.iter().zip((0..=u8::MAX).map(TankId));
        tanks.find(|(other, _)| ***other == *name).map(|(_, tank)| tank)
    }
}

/// A step on the way to a result. The events of cases are complete only at [`Detail::Events`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScriptEvent<'a> {
    BattleOpened(&'a Case, BattleKind),
    /// The tank gets the battle's next [`TankId`].
    TankPlaced {
        battle: BattleView<'a>,
        name: &'a Arc<str>,
        tank: Tank,
        line: &'a Span,
    },
    /// An order's span is that of its one action.
    Battle(BattleView<'a>, &'a Event<Span>),
    /// The battle's clock has run on to this second, and the events before it are told.
    ClockRan(u32),
    /// The verdict is the first side's.
    MatchPlayed(&'a [Side<'a>; 2], Verdict),
    /// A case was closed by `END QUIET`.
    ClosedQuietly(&'a Outcome),
    /// The next outcome prints this value.
    Printing(&'a Value, &'a Span),
    /// This `END` closes the open battle or tournament.
    Ending(&'a Span),
    TestBegan,
    /// A test that fails drops the case that it has left open. Its error is a diagnostic too.
    TestEnded {
        name: &'a str,
        error: Option<&'a Diagnostic>,
        /// The error is within the limit on errors.
        is_shown: bool,
    },
}
