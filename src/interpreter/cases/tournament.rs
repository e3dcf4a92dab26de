//! A tournament as a script sees it: players have numbers or names, and mistakes have places.

use std::sync::Arc;

use super::Trust;
use crate::diagnostic::{Code, Diagnostic, Locate, Span, counted, grouped, quoted};
use crate::interpreter::outcome::PlayerNames;
use crate::interpreter::{Case, TournamentOutcome};
use crate::solvers::tournament::{Average, Hand, Record, Rounding, Tournament, Verdict};
use crate::syntax::{Field, Player, Side};

const PLAYER_LIMIT: usize = 1_000_000;

/// How the players are known, and the place that settled it.
#[derive(Clone, Debug)]
enum Players {
    Unsettled,
    /// From 1 to a given count.
    Fixed(Span),
    /// From 1 to the highest that plays.
    Numbered(Span),
    Named(Span),
}

#[derive(Clone, Debug)]
pub(crate) struct TournamentCase {
    pub(super) case: Case,
    pub(super) trust: Trust,
    rounding: Rounding,
    players: Players,
    table: Arc<Tournament>,
    names: Arc<PlayerNames>,
}

impl TournamentCase {
    pub(super) fn new(case: Case, rounding: Rounding) -> Self {
        let (table, names) = Default::default();
        Self { case, trust: Trust::Sound, rounding, players: Players::Unsettled, table, names }
    }

    /// The standings so far.
    pub(crate) fn outcome(&self) -> TournamentOutcome {
        let (table, names) = (self.table.clone(), self.names.clone());
        TournamentOutcome { case: self.case.clone(), table, names, rounding: self.rounding }
    }

    /// The record is empty for one who has not played.
    pub(crate) fn record(&self, player: &Player, span: &Span) -> Result<Record, Diagnostic> {
        let index = match player {
            Player::Name(name) => self.names.get_index_of(&**name),
            Player::Number(_) if matches!(self.players, Players::Named(_)) => None,
            &Player::Number(number) => Some(self.index_of_number(number, || span.clone())?),
        };
        Ok(index.and_then(|index| self.table.records().get(index).copied()).unwrap_or_default())
    }

    pub(crate) fn average(&self, record: Record) -> Average {
        record.average(self.rounding)
    }

    pub(super) fn fix_players(&mut self, count: i64, span: Span) -> Result<(), Diagnostic> {
        match usize::try_from(count) {
            Ok(count @ 1..=PLAYER_LIMIT) => Arc::make_mut(&mut self.table).admit(count),
            Ok(0) | Err(_) => {
                let message = format!("a tournament cannot have {count} players");
                return Err(Diagnostic::error(Code::InvalidValue, span, message)
                    .with_help("give at least 1, or leave the number out"));
            }
            Ok(_) => return Err(too_many_players(span)),
        }
        self.players = Players::Fixed(span);
        Ok(())
    }

    /// The table, if its players go by number.
    pub(super) fn numbered_table(&mut self) -> Option<&mut Tournament> {
        matches!(self.players, Players::Fixed(_) | Players::Numbered(_))
            .then(|| Arc::make_mut(&mut self.table))
    }

    pub(super) fn play(
        &mut self,
        sides: &[Side; 2],
        line: &dyn Locate,
    ) -> Result<Verdict, Diagnostic> {
        let [first, second] = sides;
        if self.trust == Trust::Blind {
            (self.players, self.names) = (Players::Unsettled, Arc::default());
        }
        let one = Hand { player: self.enrol(&first.player, line)?, shows: first.shows.value };
        let other = Hand { player: self.enrol(&second.player, line)?, shows: second.shows.value };
        let table = Arc::make_mut(&mut self.table);
        table.admit(one.player.max(other.player) + 1);
        table.play(one, other).map_err(|_| {
            let message =
                format!("player {} cannot play itself", quoted(&second.player.value.to_string()));
            Diagnostic::error(Code::SelfMatch, line.span(second.player.extent), message)
                .with_help("the two players of a match differ")
        })
    }

    fn enrol(&mut self, player: &Field<Player>, line: &dyn Locate) -> Result<usize, Diagnostic> {
        let span = || line.span(player.extent);
        match (&self.players, &player.value) {
            (Players::Unsettled, Player::Number(_)) => self.players = Players::Numbered(span()),
            (Players::Unsettled, Player::Name(_)) => self.players = Players::Named(span()),
            (Players::Named(by), Player::Number(_)) => {
                return Err(mixed_players(span(), by, "named"));
            }
            (Players::Fixed(by) | Players::Numbered(by), Player::Name(_)) => {
                return Err(mixed_players(span(), by, "numbered"));
            }
            _ => {}
        }
        match &player.value {
            &Player::Number(number) => self.index_of_number(number, span),
            Player::Name(name) => match self.names.get_index_of(&**name) {
                Some(index) => Ok(index),
                None if self.names.len() == PLAYER_LIMIT => Err(too_many_players(span())),
                None => Ok(Arc::make_mut(&mut self.names).insert_full((**name).into()).0),
            },
        }
    }

    fn index_of_number(
        &self,
        number: i64,
        span: impl FnOnce() -> Span,
    ) -> Result<usize, Diagnostic> {
        let unknown = |span| {
            Diagnostic::error(Code::UnknownPlayer, span, format!("there is no player {number}"))
        };
        let count = self.table.records().len();
        match (usize::try_from(number), &self.players) {
            (Ok(0) | Err(_), _) => Err(unknown(span()).with_help("players are numbered from 1")),
            (Ok(number), Players::Fixed(by)) if number > count => Err(unknown(span())
                .with_related(
                    by.clone(),
                    format!("the tournament has {}", counted(count, "player")),
                )
                .with_help(format!("the players are numbered from 1 to {count}"))),
            (Ok(number), _) if number > PLAYER_LIMIT => Err(too_many_players(span())),
            (Ok(number), _) => Ok(number - 1),
        }
    }
}

fn too_many_players(span: Span) -> Diagnostic {
    let message =
        format!("a tournament cannot pass the limit of {} players", grouped(PLAYER_LIMIT));
    Diagnostic::error(Code::TooManyPlayers, span, message)
        .with_help("number the players from 1, or name them")
}

fn mixed_players(span: Span, settled_by: &Span, how: &str) -> Diagnostic {
    let message =
        format!("the players of this tournament are {how}, and numbers and names do not mix");
    Diagnostic::error(Code::MixedPlayers, span, message)
        .with_related(settled_by.clone(), format!("{how} from here"))
        .with_help("use only numbers, or only names in a tournament with no count of players")
}
