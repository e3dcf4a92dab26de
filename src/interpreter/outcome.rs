//! What a script yields: the result of each case, and printed text.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::diagnostic::Span;
use crate::solvers::battle::{DuelResult, Hit, Shot, Tank, TankId};
use crate::solvers::caesar::Cipher;
use crate::solvers::tournament::{Average, Record, Rounding, Tournament, Verdict};

/// In order of appearance. Each match looks up two, so the hash is a fast one.
pub(super) type PlayerNames = IndexSet<Box<str>, foldhash::fast::RandomState>;

pub(super) const NO_WINNER: &str = "NO WINNER!";

/// One result of a script. It displays as `rbc run` prints it, with a line end after each line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// A message was decoded or encoded.
    Message(MessageOutcome),
    /// A tournament closed.
    Tournament(TournamentOutcome),
    /// A battle closed.
    Battle(BattleOutcome),
    /// The text of a `PRINT`.
    Print(String),
}

impl Outcome {
    /// The case that this is the result of; `None` for a `PRINT`.
    #[must_use]
    pub fn case(&self) -> Option<&Case> {
        match self {
            Self::Message(MessageOutcome { case, .. })
            | Self::Tournament(TournamentOutcome { case, .. })
            | Self::Battle(BattleOutcome { case, .. }) => Some(case),
            Self::Print(_) => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(MessageOutcome { text, .. }) | Self::Print(text) => writeln!(f, "{text}"),
            Self::Battle(battle) => writeln!(f, "{}", battle.result()),
            Self::Tournament(tournament) => {
                tournament.standings().try_for_each(|standing| match standing.name {
                    Some(name) => writeln!(f, "{name} {}", standing.printed_average()),
                    None => writeln!(f, "{}", standing.printed_average()),
                })
            }
        }
    }
}

/// Which case of a script this is, and where it opened.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) number: u64,
    pub(crate) opener: Span,
}

impl Case {
    /// Counts the script's cases from 1, quiet ones too.
    #[must_use]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The name of the script or included file.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.opener.line.file.name
    }

    /// The line, counted from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.opener.line.number
    }
}

/// A message after its shift.
#[derive(Clone, Debug)]
pub struct MessageOutcome {
    pub(crate) case: Case,
    pub(crate) cipher: Cipher,
    /// The shift was found, and not given.
    pub(crate) is_cracked: bool,
    pub(crate) original: String,
    pub(crate) text: String,
}

impl MessageOutcome {
    /// The shifted text, with `\n` between its lines.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A tournament's players and their records.
#[derive(Clone, Debug)]
pub struct TournamentOutcome {
    pub(crate) case: Case,
    pub(super) table: Arc<Tournament>,
    /// Empty if the players are numbered.
    pub(super) names: Arc<PlayerNames>,
    pub(super) rounding: Rounding,
}

impl TournamentOutcome {
    pub(crate) fn player_count(&self) -> usize {
        self.table.records().len()
    }

    /// The players, in the order in which they print.
    pub fn standings(&self) -> impl Iterator<Item = Standing<'_>> {
        self.table.records().iter().enumerate().map(|(index, &record)| Standing {
            number: index + 1,
            name: self.names.get_index(index).map(AsRef::as_ref),
            record,
            rounding: self.rounding,
        })
    }
}

/// One player's record.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    number: usize,
    name: Option<&'a str>,
    pub(crate) record: Record,
    rounding: Rounding,
}

impl Standing<'_> {
    /// The player's name or number.
    #[must_use]
    pub fn player(&self) -> String {
        self.name.map_or_else(|| self.number.to_string(), str::to_owned)
    }

    /// The matches won.
    #[must_use]
    pub fn wins(&self) -> u64 {
        self.record.count(Verdict::Win)
    }

    /// The matches lost.
    #[must_use]
    pub fn losses(&self) -> u64 {
        self.record.count(Verdict::Loss)
    }

    /// The matches drawn.
    #[must_use]
    pub fn draws(&self) -> u64 {
        self.record.count(Verdict::Draw)
    }

    /// The win average to three decimals, or `None` with neither wins nor losses.
    #[must_use]
    pub fn average(&self) -> Option<f64> {
        self.printed_average().to_string().parse().ok()
    }

    pub(crate) fn printed_average(&self) -> Average {
        self.record.average(self.rounding)
    }
}

/// Who survived a battle, and what became of the others.
#[derive(Clone, Debug)]
pub struct BattleOutcome {
    pub(crate) case: Case,
    pub(crate) names: Vec<Arc<str>>,
    /// Each as it was when the battle ended.
    pub(crate) survivors: Vec<(TankId, Tank)>,
    /// Empty at [`Detail::Results`](super::event::Detail).
    pub(crate) hits: Vec<Hit<Span>>,
    /// The clock when the last shot was gone.
    pub(crate) ended: u32,
    /// `None` unless the battle was a duel.
    pub(crate) duel: Option<DuelResult>,
}

impl BattleOutcome {
    /// The name of the only survivor. If both tanks survive a duel, the winner is the tank that
    /// kept nearer to the centre.
    #[must_use]
    pub fn winner(&self) -> Option<&str> {
        let winner = match (self.duel, &self.survivors[..]) {
            (Some(duel), _) => duel.winner(),
            (None, &[(only, _)]) => Some(only),
            (None, _) => None,
        };
        winner.map(|tank| self.name(tank))
    }

    /// Whether the battle was opened by `DUEL`.
    #[must_use]
    pub fn is_duel(&self) -> bool {
        self.duel.is_some()
    }

    /// The living tanks, in order of declaration.
    pub fn survivors(&self) -> impl Iterator<Item = &str> {
        self.survivors.iter().map(|&(tank, _)| self.name(tank))
    }

    /// The destroyed tanks, in order of time.
    pub fn destroyed(&self) -> impl Iterator<Item = Destruction<'_>> {
        self.hits.iter().map(|hit| Destruction { battle: self, hit })
    }

    /// The result as it is printed.
    pub(crate) fn result(&self) -> &str {
        self.winner().unwrap_or(NO_WINNER)
    }

    pub(crate) fn name(&self, tank: TankId) -> &str {
        &self.names[tank.index()]
    }
}

/// The end of one tank.
#[derive(Clone, Copy, Debug)]
pub struct Destruction<'a> {
    battle: &'a BattleOutcome,
    pub(crate) hit: &'a Hit<Span>,
}

impl<'a> Destruction<'a> {
    /// The tank's name.
    #[must_use]
    pub fn tank(&self) -> &'a str {
        self.battle.name(self.hit.tank)
    }

    /// The time of the hit in seconds, a multiple of 1/6.
    #[must_use]
    pub fn time(&self) -> f64 {
        self.hit.time.to_f64()
    }

    /// The x and y of the hit.
    #[must_use]
    pub fn place(&self) -> (f64, f64) {
        (self.hit.at.x.to_f64(), self.hit.at.y.to_f64())
    }

    /// One for each shot that exploded, in order of firing.
    pub fn by(&self) -> impl Iterator<Item = Shooter<'a>> + use<'a> {
        let battle = self.battle;
        self.hit.shots.iter().map(move |shot| Shooter { tank: battle.name(shot.by), shot })
    }
}

/// Who fired a shot, and when.
#[derive(Clone, Copy, Debug)]
pub struct Shooter<'a> {
    tank: &'a str,
    shot: &'a Shot<Span>,
}

impl<'a> Shooter<'a> {
    /// The name of the tank that fired.
    #[must_use]
    pub fn tank(&self) -> &'a str {
        self.tank
    }

    /// The second at which it fired.
    #[must_use]
    pub fn fired(&self) -> u32 {
        self.shot.fired
    }

    /// The line of the order.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.shot.order.line_number()
    }
}
