//! Cases: which one is open, what it admits, and when it closes.
//!
//! Every tank, match and order comes through here, whether pest, the fast path or a script made
//! it. After an error the state errs on the side of admitting lines, so one mistake is one error.

mod battle;
mod battle_errors;
mod boundaries;
mod count;
mod errors;
mod lines;
mod recovery;
mod roster;
mod runs;
mod tournament;
mod warnings;

use std::collections::HashSet;

pub(crate) use battle::BattleCase;
use count::{Count, Header};
pub(super) use recovery::Reach;
pub(super) use tournament::TournamentCase;

use super::{Case, Detail};
use crate::diagnostic::{Extent, Locate, Span};
use crate::solvers::tournament::Rounding;
use crate::syntax::{Context, Keywords, LineKind};

/// The kinds of case that stay open over several statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    Battle,
    Tournament,
}

impl Game {
    fn of(line: LineKind) -> Self {
        if line == LineKind::Match { Self::Tournament } else { Self::Battle }
    }

    fn noun(self) -> &'static str {
        if self == Self::Battle { "battle" } else { "tournament" }
    }
}

/// How much of a case's state is known, after an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    /// Statements were skipped, so only a line's own fields can be checked.
    Blind,
    /// Tanks may be missing.
    Partial,
    /// The state is known, but the case has an error and gives no result.
    Faulty,
    Sound,
}

#[derive(Clone, Debug)]
enum Form {
    Open,
    Counted(Count),
    /// After an error: anything may close it.
    Unsure,
}

#[derive(Clone, Debug)]
struct OpenCase {
    game: Game,
    form: Form,
    /// The last line was of the other game, and has been reported.
    strayed: bool,
}

#[derive(Clone, Debug)]
enum State {
    Idle,
    /// No case is known to be open, but a mistake may have opened one.
    Lost(Trust),
    /// The next line tells what it is the header of.
    Header(Header),
    Open(OpenCase),
    /// A counted case closed on the last line, so another data line is one too many.
    Counted(Header, Game),
}

/// Where a tank, match or order is written.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    line: &'a dyn Locate,
    extent: Extent,
    is_computed: bool,
}

impl<'a> Site<'a> {
    pub(super) fn plain(line: &'a dyn Locate, extent: Extent) -> Self {
        Self { line, extent, is_computed: false }
    }

    pub(super) fn computed(statement: &'a Span) -> Self {
        Self { line: &statement.line, extent: statement.extent, is_computed: true }
    }

    fn span(self) -> Span {
        self.line.span(self.extent)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cases {
    rounding: Rounding,
    detail: Detail,
    state: State,
    /// The open battle, or else the last closed one.
    battle: Option<BattleCase>,
    tournament: Option<TournamentCase>,
    /// How many cases have begun.
    begun: u64,
    /// The last case was a counted battle, and no terminator has come since.
    among_battles: bool,
    /// Words from garbled lines, any of which may have been meant to name a tank.
    hearsay: HashSet<String>,
}

impl Cases {
    pub(super) fn new(rounding: Rounding, detail: Detail) -> Self {
        Self {
            rounding,
            detail,
            state: State::Idle,
            battle: None,
            tournament: None,
            begun: 0,
            among_battles: false,
            hearsay: HashSet::new(),
        }
    }

    /// The open battle, or else the last closed one.
    pub(crate) fn battle(&self) -> Option<&BattleCase> {
        self.battle.as_ref()
    }

    /// The open tournament, or else the last closed one.
    pub(crate) fn tournament(&self) -> Option<&TournamentCase> {
        self.tournament.as_ref()
    }

    pub(crate) fn open_game(&self) -> Option<Game> {
        if let State::Open(open) = &self.state { Some(open.game) } else { None }
    }

    /// What the parser should know about the next line.
    pub(crate) fn context(&self) -> Context {
        let (keywords, likely) = match &self.state {
            State::Idle | State::Counted(..) => (Keywords::Reserved, None),
            State::Lost(_) => (Keywords::Either, None),
            State::Header(_) => (Keywords::Free, None),
            State::Open(OpenCase { form: Form::Counted(count), .. }) => {
                (Keywords::Free, Some(count.next_line()))
            }
            State::Open(OpenCase { game, form, .. }) => {
                let is_sure = matches!(form, Form::Open);
                let has_tanks = self.battle.as_ref().is_some_and(BattleCase::has_tanks);
                let likely = match game {
                    Game::Tournament => LineKind::Match,
                    Game::Battle if has_tanks => LineKind::Order,
                    Game::Battle => LineKind::Tank,
                };
                (if is_sure { Keywords::Reserved } else { Keywords::Either }, Some(likely))
            }
        };
        Context { keywords, likely }
    }

    fn begin_case(&mut self, opener: Span) -> Case {
        self.begun += 1;
        self.among_battles = false;
        Case { number: self.begun, opener }
    }

    fn battle_mut(&mut self) -> &mut BattleCase {
        self.battle.as_mut().expect("a battle is open")
    }

    fn tournament_mut(&mut self) -> &mut TournamentCase {
        self.tournament.as_mut().expect("a tournament is open")
    }

    /// The case of this game, which is open, and how far it is trusted.
    fn standing_of(&mut self, game: Game) -> (&Case, &mut Trust) {
        match game {
            Game::Battle => {
                let battle = self.battle_mut();
                (&battle.case, &mut battle.trust)
            }
            Game::Tournament => {
                let tournament = self.tournament_mut();
                (&tournament.case, &mut tournament.trust)
            }
        }
    }

    /// Lowers the trust in the open case, if there is one.
    fn distrust(&mut self, at_most: Trust) {
        if let Some(game) = self.open_game() {
            let (_, trust) = self.standing_of(game);
            *trust = at_most.min(*trust);
        }
    }
}
