//! Who plays whom with which seed, and the threads that play it all.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::duel;
use super::entrant::{BotFault, Entrant, Playable, name_beside_built_in};
use super::running_bot::Starter;
use super::series::{self, SeriesRecord};
use super::stop::Stop;
use super::tally::{GameResult, Results};
use crate::cases::BuiltInBot;
use crate::interpreter::{Detail, Random, Settings};
use crate::report::Recording;
use crate::session::{BotSource, Options};
use crate::syntax::Game;

pub(crate) struct League {
    pub(crate) game: Game,
    pub(crate) entrants: Vec<Entrant>,
    /// Indices into the entrants.
    pub(crate) pairs: Vec<[usize; 2]>,
    /// For each pair.
    pub(crate) games: u32,
    /// For one answer of a program.
    pub(crate) timeout: Duration,
    /// They give the seed, and the encoding of bots' files.
    pub(crate) options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameId {
    /// An index into the pairs.
    pub(crate) pair: usize,
    /// Counts that pair's games from 1.
    pub(crate) number: u32,
}

pub(crate) struct PlayedGame {
    /// The entrant of each side.
    pub(crate) sides: [usize; 2],
    pub(crate) result: GameResult,
    pub(crate) record: Option<GameRecord>,
}

pub(crate) enum GameRecord {
    Duel(Box<Recording>),
    Series(SeriesRecord),
}

/// What one thread needs to play games. Compiled code cannot be shared with another.
struct GameRunner<'a> {
    league: &'a League,
    starters: Vec<OnceCell<Starter<'a>>>,
    settings: Settings,
}

/// Plays games until none is left.
type Work<'a> = &'a (dyn Fn() -> Result<(), Stop> + Sync);

impl League {
    /// One script, which is the first entrant, meets each bot that comes with rbc.
    pub(crate) fn against_built_in(
        game: Game,
        path: &Path,
        source: io::Result<BotSource>,
        options: Options,
    ) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let has_namesake = BuiltInBot::of_game(game).any(|bot| bot.name == stem);
        let own = Entrant {
            name: if has_namesake { name_beside_built_in(&stem, path) } else { stem.clone() },
            stem,
            path: path.display().to_string(),
            playable: source.map(Playable::Script).map_err(|error| BotFault::too_large(&error)),
        };
        let opponents = BuiltInBot::of_game(game).map(|bot| Entrant {
            name: bot.name.to_owned(),
            stem: bot.name.to_owned(),
            path: String::new(),
            playable: Ok(Playable::Script(BotSource::built_in(bot))),
        });
        let entrants: Vec<_> = [own].into_iter().chain(opponents).collect();
        let pairs = (1..entrants.len()).map(|opponent| [0, opponent]).collect();
        Self {
            game,
            entrants,
            pairs,
            games: Self::usual_games(game),
            timeout: Duration::ZERO,
            options,
        }
    }

    /// For each pair, unless another number is given.
    pub(crate) fn usual_games(game: Game) -> u32 {
        match game {
            Game::Battle => 20,
            Game::Tournament => 5,
        }
    }

    pub(crate) fn game_count(&self) -> u64 {
        self.pairs.len() as u64 * u64::from(self.games)
    }

    /// Plays every game, and calls `on_game` after each. Only the chosen ones are recorded.
    pub(crate) fn play(
        &self,
        on_each_thread: impl FnOnce(Work) -> Vec<Result<(), Stop>>,
        is_chosen: &(dyn Fn(GameId) -> bool + Sync),
        on_game: &(dyn Fn(GameId, &PlayedGame) + Sync),
    ) -> Result<Results, Stop> {
        let (next, count) = (AtomicU64::new(0), self.game_count());
        let results = Mutex::new(Results::new(self.pairs.len(), self.entrants.len()));
        let threads = on_each_thread(&|| {
            let mut runner = GameRunner::new(self);
            loop {
                let Some(id) = self.game_at(next.fetch_add(1, Ordering::Relaxed)) else {
                    return Ok(());
                };
                let detail = if is_chosen(id) { Detail::Events } else { Detail::Results };
                let played = runner.play(id, detail);
                let played = played.inspect_err(|_| next.store(count, Ordering::Relaxed))?;
                on_game(id, &played);
                let mut results = results.lock().expect("no thread panics");
                results.add((id.pair, id.number), self.pairs[id.pair], played.sides, played.result);
            }
        });
        threads.into_iter().collect::<Result<(), Stop>>()?;
        Ok(results.into_inner().expect("no thread panics"))
    }

    /// Plays one game, and records it.
    pub(crate) fn play_alone(&self, id: GameId) -> Result<PlayedGame, Stop> {
        GameRunner::new(self).play(id, Detail::Events)
    }

    fn game_at(&self, index: u64) -> Option<GameId> {
        let pair = usize::try_from(index / u64::from(self.games)).ok()?;
        let number = u32::try_from(index % u64::from(self.games)).ok()? + 1;
        (pair < self.pairs.len()).then_some(GameId { pair, number })
    }

    /// The entrant of each side, and the game's seed. Two duels in turn have one seed, and so one
    /// start and the same luck, with the sides changed.
    fn sides_and_seed(&self, GameId { pair, number }: GameId) -> ([usize; 2], i64) {
        let mut sides = self.pairs[pair];
        sides.sort_by_key(|&bot| {
            let Entrant { stem, path, name, .. } = &self.entrants[bot];
            (stem, path, name)
        });
        let stems = sides.iter().flat_map(|&bot| self.entrants[bot].stem.bytes().chain([0]));
        let (round, swaps_sides) = match self.game {
            Game::Battle => (number.div_ceil(2), number.is_multiple_of(2)),
            Game::Tournament => (number, false),
        };
        let parts = stems.map(u64::from).chain([round.into()]);
        let seed = Random::derived_seed(self.options.settings.seed, parts);
        if swaps_sides {
            sides.reverse();
        }
        (sides, seed)
    }
}

impl<'a> GameRunner<'a> {
    fn new(league: &'a League) -> Self {
        // A flag that all threads held would slow them down. A bot's turn is short anyway.
        let settings = Settings { interrupt: Arc::default(), ..league.options.settings.clone() };
        Self {
            league,
            starters: league.entrants.iter().map(|_| OnceCell::new()).collect(),
            settings,
        }
    }

    fn play(&mut self, id: GameId, detail: Detail) -> Result<PlayedGame, Stop> {
        let (sides, seed) = self.league.sides_and_seed(id);
        (self.settings.seed, self.settings.detail) = (seed, detail);
        let starters = sides.map(|bot| self.starters[bot].get_or_init(|| self.starter(bot)));
        let (result, record) = match self.league.game {
            Game::Battle => duel::play(starters, &self.settings)
                .map(|(result, record)| (result, record.map(Box::new).map(GameRecord::Duel)))?,
            Game::Tournament => series::play(starters, &self.settings)
                .map(|(result, record)| (result, record.map(GameRecord::Series)))?,
        };
        Ok(PlayedGame { sides, result, record })
    }

    fn starter(&self, bot: usize) -> Starter<'a> {
        match &self.league.entrants[bot].playable {
            Ok(Playable::Script(source)) => (source.compile(&self.league.options)).map_or_else(
                |error| Starter::Broken(Cow::Owned(BotFault::Script(error))),
                Starter::Script,
            ),
            #[cfg(feature = "terminal")]
            Ok(Playable::Program(program)) => Starter::Program(program, self.league.timeout),
            Err(fault) => Starter::Broken(Cow::Borrowed(fault)),
        }
    }
}
