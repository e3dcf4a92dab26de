//! The duels that a league's page can play.
//!
//! They are kept while the league plays, since a program need not play the same game twice.

use std::collections::BTreeMap;
use std::iter;
use std::sync::{Mutex, MutexGuard};

use serde::Serialize;

use super::disclosure::Disclosure;
use super::played_game::{GameRecord, PlayedGame};
use super::schedule::League;
use super::tally::{GameId, GameOutcome, LISTED_GAMES};
use crate::language::{InEachLanguage, Prose, msg};
use crate::report::Recording;
use crate::solvers::battle::Event;
use crate::syntax::Game;

/// The pairs share so many replays equally, but each has at least one.
const SHARED_REPLAYS: usize = 1000;
/// Further pairs have none. These are all the pairs of 100 bots.
const MAX_PAIRS: usize = 4950;
/// So many bytes are kept of what a bot prints in a duel.
const PRINTED_BYTES: usize = 4000;
/// A shorter line counts as this many, since its entry takes room too.
const LEAST_LINE_BYTES: usize = 40;
const PRINTS_LEFT_OUT: Prose = msg!("(more lines, which the page of this game alone shows)");

pub(crate) struct Replays {
    /// So many of each pair's first games are kept, and each side's first loss.
    per_pair: usize,
    /// So many of the first pairs have replays.
    pairs: usize,
    pub(crate) disclosure: Disclosure,
    /// Each pair's duels by their numbers. Games end in any order, so a loss that is here may still
    /// give way to an earlier one.
    kept: Vec<Mutex<PairReplays>>,
}

type PairReplays = BTreeMap<u32, (GameOutcome, PackedDuel)>;

#[derive(Serialize)]
pub(crate) struct PackedDuel {
    pub(crate) game: u32,
    pub(crate) verdict: InEachLanguage<String>,
    pub(crate) scene: String,
}

impl Replays {
    pub(crate) fn new(league: &League, has_page: bool, disclosure: Disclosure) -> Self {
        let per_pair = (SHARED_REPLAYS / league.pairs.len()).max(1);
        let pairs = match league.game {
            Game::Battle if has_page => MAX_PAIRS,
            Game::Battle | Game::Tournament => 0,
        };
        let kept = iter::repeat_with(Mutex::default).take(league.pairs.len()).collect();
        Self { per_pair, pairs, disclosure, kept }
    }

    /// Whether the game may turn out to be one that is kept.
    pub(crate) fn wants(&self, id: GameId) -> bool {
        id.pair < self.pairs
            && self.is_shown(id.number, GameOutcome::BothLost, &self.of_pair(id.pair))
    }

    /// Does nothing unless the game is a recorded duel.
    pub(crate) fn keep(&self, GameId { pair, number }: GameId, game: &PlayedGame) {
        let Some(GameRecord::Duel(duel)) = &game.record else { return };
        let outcome = game.result_for_pair().outcome();
        if !self.is_shown(number, outcome, &self.of_pair(pair)) {
            return;
        }
        let mut recording = game.renamed(duel);
        shorten_prints(&mut recording);
        let scene = game.scene(&mut recording, self.disclosure).packed();
        let verdict = InEachLanguage::new(|| game.conclusion(self.disclosure).text);
        self.of_pair(pair).insert(number, (outcome, PackedDuel { game: number, verdict, scene }));
    }

    /// For each of the league's pairs, its games that are shown, in their order.
    pub(crate) fn into_lists(self) -> Vec<Vec<PackedDuel>> {
        let list = |pair| {
            let (mut shown, kept) = (PairReplays::new(), std::mem::take(&mut *self.of_pair(pair)));
            for (number, (outcome, duel)) in kept {
                if self.is_shown(number, outcome, &shown) {
                    shown.insert(number, (outcome, duel));
                }
            }
            shown.into_values().map(|(_, duel)| duel).collect()
        };
        (0..self.kept.len()).map(list).collect()
    }

    fn is_shown(&self, number: u32, outcome: GameOutcome, others: &PairReplays) -> bool {
        let is_first_loss = |bot| {
            outcome.is_loss_for(bot)
                && !others.range(..number).any(|(_, (earlier, _))| earlier.is_loss_for(bot))
        };
        number as usize <= self.per_pair || number <= LISTED_GAMES && (0..2).any(is_first_loss)
    }

    fn of_pair(&self, pair: usize) -> MutexGuard<'_, PairReplays> {
        self.kept[pair].lock().expect("no thread panics")
    }
}

fn shorten_prints(recording: &mut Recording) {
    let mut room = [Some(PRINTED_BYTES); 2];
    recording.events.retain_mut(|event| {
        let Event::Printed { tank, text, .. } = event else { return true };
        let room = &mut room[tank.index()];
        let Some(bytes) = *room else { return false };
        *room = bytes.checked_sub(text.len().max(LEAST_LINE_BYTES));
        if room.is_none() {
            *text = PRINTS_LEFT_OUT.text().into();
        }
        true
    });
}
