//! The duels that a league's page can play.
//!
//! They are kept while the league plays, since a program need not play the same game twice.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde::Serialize;

use super::conclusion::{conclusion, names, renamed};
use super::disclosure::Disclosure;
use super::schedule::{GameId, GameRecord, League, PlayedGame};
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
    /// Each pair's first games are kept.
    per_pair: usize,
    pub(crate) disclosure: Disclosure,
    kept: Mutex<BTreeMap<GameId, PackedDuel>>,
}

#[derive(Serialize)]
pub(crate) struct PackedDuel {
    pub(crate) verdict: InEachLanguage<String>,
    pub(crate) scene: String,
}

impl<'a> Replays<'a> {
    pub(crate) fn new(league: &'a League, has_page: bool, disclosure: Disclosure) -> Self {
        let share = (SHARED_REPLAYS / league.pairs.len()).max(1);
        let per_pair = match league.game {
            Game::Battle if has_page => share,
            Game::Battle | Game::Tournament => 0,
        };
        Self { league, per_pair, disclosure, kept: Mutex::default() }
    }

    pub(crate) fn wants(&self, GameId { pair, number }: GameId) -> bool {
        pair < MAX_PAIRS && number as usize <= self.per_pair
    }

    /// Does nothing unless the game is a recorded duel.
    pub(crate) fn keep(&self, id: GameId, game: &PlayedGame) {
        let Some(GameRecord::Duel(duel)) = &game.record else { return };
        let mut recording = renamed(duel, names(self.league, game));
        shorten_prints(&mut recording);
        let scene =
            duel_scene(self.league, game, id.number, &mut recording, self.disclosure).packed();
        let duel = PackedDuel {
            verdict: InEachLanguage::new(|| conclusion(self.league, game, self.disclosure).text),
            scene,
        };
        self.kept.lock().expect("no thread panics").insert(id, duel);
    }

    /// For each of the league's pairs, its games from the first on.
    pub(crate) fn into_lists(self) -> Vec<Vec<PackedDuel>> {
        let mut lists: Vec<_> = self.league.pairs.iter().map(|_| Vec::new()).collect();
        for (id, duel) in self.kept.into_inner().expect("no thread panics") {
            lists[id.pair].push(duel);
        }
        lists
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
