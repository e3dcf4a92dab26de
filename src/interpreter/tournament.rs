//! A tournament as a script sees it: players have numbers or names, and mistakes have places.

use std::rc::Rc;
use std::sync::Arc;

use super::outcome::{Case, PlayerNames, TournamentOutcome};
use crate::cases::{PLAYER_LIMIT, Players, too_many_players};
use crate::diagnostic::{BorrowedLine, Diagnostic, Locate, Span};
use crate::solvers::tournament::{Average, Hand, Record, Rounding, Tournament, Verdict};
use crate::syntax::fast::{self, LinesTaken, Unread};
use crate::syntax::{Data, Player, Side, Spanned, is_keyword, reads_back};

/// After this many matches in other words, such as new names, the faster run is tried again.
const LOOSE_LINES: u64 = 256;

#[derive(Clone, Debug)]
pub(crate) struct TournamentCase {
    case: Case,
    rounding: Rounding,
    players: Players,
    table: Arc<Tournament>,
    names: Arc<PlayerNames>,
    /// The index of each name that a data line can write as it is, for the fast path.
    plain_names: Rc<foldhash::HashMap<Box<[u8]>, usize>>,
}

impl TournamentCase {
    pub(super) fn new(case: Case, rounding: Rounding) -> Self {
        let (players, table, names, plain_names) = Default::default();
        Self { case, rounding, players, table, names, plain_names }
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
            &Player::Number(number) => Some(self.players.index_of(number, || span.clone())?),
        };
        Ok(index.and_then(|index| self.table.records().get(index).copied()).unwrap_or_default())
    }

    pub(super) fn player_count(&self) -> usize {
        self.table.records().len()
    }

    pub(crate) fn average(&self, record: Record) -> Average {
        record.average(self.rounding)
    }

    pub(super) fn fix_players(&mut self, count: i64, span: Span) -> Result<(), Diagnostic> {
        self.players = Players::fixed(count, span)?;
        if let Players::Fixed(count, _) = self.players {
            Arc::make_mut(&mut self.table).admit(count);
        }
        Ok(())
    }

    pub(super) fn play(
        &mut self,
        sides: &[Side; 2],
        line: &dyn Locate,
    ) -> Result<Verdict, Diagnostic> {
        self.players.check_match(sides, line)?;
        let [first, second] = sides;
        let one = Hand { player: self.enrol(&first.player, line)?, shows: first.shows.value };
        let other = Hand { player: self.enrol(&second.player, line)?, shows: second.shows.value };
        let table = Arc::make_mut(&mut self.table);
        table.admit(one.player.max(other.player) + 1);
        Ok(table.play(one, other).expect("the players differ, and both are admitted"))
    }

    pub(super) fn run_matches(&mut self, unread: Unread, most: u64) -> LinesTaken {
        let table = Arc::make_mut(&mut self.table);
        let taken = match self.players {
            Players::Unsettled => LinesTaken::default(),
            Players::Named(_) => fast::named_match_run(unread.bytes, most, |sides| {
                let [one, other] = sides.map(|(name, shows)| {
                    Some(Hand { player: *self.plain_names.get(name)?, shows })
                });
                table.play(one?, other?).ok().map(drop)
            }),
            _ => fast::match_run(unread.bytes, most, |[one, other], _| {
                table.play(one, other).ok().map(drop)
            }),
        };
        if taken.lines > 0 {
            return taken;
        }
        let mut number = unread.lines_read;
        fast::loose_run(unread.bytes, most.min(LOOSE_LINES), |data, bytes| {
            let Data::Match(sides) = data else { return None };
            number += 1;
            self.play(sides, &BorrowedLine::new(unread.file, number, bytes)).ok().map(drop)
        })
    }

    fn enrol(&mut self, player: &Spanned<Player>, line: &dyn Locate) -> Result<usize, Diagnostic> {
        let span = || line.span(player.extent);
        match &player.value {
            &Player::Number(number) => self.players.index_of(number, span),
            Player::Name(name) => match self.names.get_index_of(&**name) {
                Some(index) => Ok(index),
                None if self.names.len() == PLAYER_LIMIT => Err(too_many_players(span())),
                None => {
                    let (index, _) = Arc::make_mut(&mut self.names).insert_full((**name).into());
                    if reads_back(name) && !is_keyword(name) {
                        Rc::make_mut(&mut self.plain_names).insert(name.as_bytes().into(), index);
                    }
                    Ok(index)
                }
            },
        }
    }
}
