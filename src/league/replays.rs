//! The duels that a league's page can play.
//!
//! They are kept while the league plays, since a program need not play the same game twice.

use std::collections::BTreeMap;
use std::iter;
use std::sync::{Mutex, MutexGuard};

use serde::Serialize;

use super::conclusion::{conclusion, names, renamed};
use super::disclosure::Disclosure;
use super::schedule::{GameId, GameRecord, League, PlayedGame};
use super::tally::LISTED_GAMES;
use crate::language::{InEachLanguage, Prose, msg, tr};
use crate::report::{Recording, Scene};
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

pub(crate) struct Replays<'a> {
    league: &'a League,
    /// So many of each pair's first games are kept, and each side's first loss.
    per_pair: usize,
    pub(crate) disclosure: Disclosure,
    /// For each pair that has replays.
    kept: Vec<Mutex<PairReplays>>,
}

#[derive(Default)]
struct PairReplays {
    by_number: BTreeMap<u32, PackedDuel>,
    /// The number of the earliest game so far that each bot of the pair has lost.
    first_losses: [Option<u32>; 2],
}

#[derive(Serialize)]
pub(crate) struct PackedDuel {
    pub(crate) game: u32,
    pub(crate) verdict: InEachLanguage<String>,
    pub(crate) scene: String,
}

impl<'a> Replays<'a> {
    pub(crate) fn new(league: &'a League, has_page: bool, disclosure: Disclosure) -> Self {
        let share = (SHARED_REPLAYS / league.pairs.len()).max(1);
        let pairs = match league.game {
            Game::Battle if has_page => league.pairs.len().min(MAX_PAIRS),
            Game::Battle | Game::Tournament => 0,
        };
        let kept = iter::repeat_with(Mutex::default).take(pairs).collect();
        Self { league, per_pair: share, disclosure, kept }
    }

    /// Whether the game may turn out to be one that is kept.
    pub(crate) fn wants(&self, GameId { pair, number }: GameId) -> bool {
        self.of_pair(pair).is_some_and(|kept| {
            number as usize <= self.per_pair
                || number <= LISTED_GAMES
                    && [0, 1].iter().any(|&bot| kept.has_no_loss_before(bot, number))
        })
    }

    /// Does nothing unless the game is a recorded duel.
    pub(crate) fn keep(&self, GameId { pair, number }: GameId, game: &PlayedGame) {
        let (Some(GameRecord::Duel(duel)), Some(mut kept)) = (&game.record, self.of_pair(pair))
        else {
            return;
        };
        let outcome =
            game.result.outcome_for(usize::from(game.sides[0] != self.league.pairs[pair][0]));
        for bot in [0, 1] {
            if outcome.is_loss_for(bot) && kept.has_no_loss_before(bot, number) {
                kept.first_losses[bot] = Some(number);
            }
        }
        if !self.is_shown(number, kept.first_losses) {
            return;
        }
        // The other threads can go on while this one packs the scene.
        drop(kept);
        let mut recording = renamed(duel, names(self.league, game));
        shorten_prints(&mut recording);
        let scene = duel_scene(self.league, game, number, &mut recording, self.disclosure).packed();
        let verdict = InEachLanguage::new(|| conclusion(self.league, game, self.disclosure).text);
        let mut kept = self.of_pair(pair).expect("the pair has replays");
        let PairReplays { by_number, first_losses } = &mut *kept;
        by_number.insert(number, PackedDuel { game: number, verdict, scene });
        by_number.retain(|&number, _| self.is_shown(number, *first_losses));
    }

    fn is_shown(&self, number: u32, first_losses: [Option<u32>; 2]) -> bool {
        number as usize <= self.per_pair || first_losses.contains(&Some(number))
    }

    /// For each of the league's pairs, its games that were kept, in their order.
    pub(crate) fn into_lists(self) -> Vec<Vec<PackedDuel>> {
        let kept = self.kept.into_iter().map(|pair| pair.into_inner().expect("no thread panics"));
        let mut lists: Vec<_> = kept.map(|pair| pair.by_number.into_values().collect()).collect();
        lists.resize_with(self.league.pairs.len(), Vec::new);
        lists
    }

    fn of_pair(&self, pair: usize) -> Option<MutexGuard<'_, PairReplays>> {
        Some(self.kept.get(pair)?.lock().expect("no thread panics"))
    }
}

impl PairReplays {
    fn has_no_loss_before(&self, bot: usize, number: u32) -> bool {
        self.first_losses[bot].is_none_or(|first| number < first)
    }
}

pub(crate) fn duel_scene<'a>(
    league: &League,
    game: &PlayedGame,
    number: u32,
    recording: &'a mut Recording,
    disclosure: Disclosure,
) -> Scene<'a> {
    disclosure.apply(recording);
    let title = || {
        tr!(
            "{first} against {second}, game {number}",
            first = recording.names[0],
            second = recording.names[1],
            number
        )
    };
    Scene::of(recording).with_title(title).with_result(|| conclusion(league, game, disclosure))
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
