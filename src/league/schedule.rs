//! Who plays whom with which seed, and the threads that play it all.

use std::cell::OnceCell;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::entrant::{BotFault, Entrant, NoTurn, Playable, name_beside_built_in};
use super::played_game::PlayedGame;
use super::running_bot::RunningBot;
use super::stop::Stop;
use super::tally::{GameId, Results};
use super::{duel, series};
use crate::cases::BuiltInBot;
use crate::diagnostic::Diagnostic;
use crate::interpreter::{BotCode, Detail, Random, Settings};
use crate::session::{BotSource, Options};
use crate::syntax::Game;

pub(crate) struct League {
    pub(crate) game: Game,
    pub(crate) entrants: Vec<Entrant>,
    /// Indices into the entrants.
    pub(crate) pairs: Vec<[usize; 2]>,
    /// The number of games for each pair.
    pub(crate) games: u32,
    /// The time that a program has for one answer.
    pub(crate) timeout: Duration,
    /// The options give the seed, and the encoding of bots' files.
    pub(crate) options: Options,
}

/// What one thread needs to play games. Compiled code cannot be shared with another.
struct GameRunner<'a> {
    league: &'a League,
    /// Each entrant's script, compiled for its first game on this thread.
    code: Vec<OnceCell<Result<Rc<BotCode>, Diagnostic>>>,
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
            file: Some(path.to_owned()),
            playable: source.map(Playable::Script).map_err(|error| BotFault::too_large(&error)),
        };
        let opponents = BuiltInBot::of_game(game).map(|bot| Entrant {
            name: bot.name.to_owned(),
            stem: bot.name.to_owned(),
            path: String::new(),
            file: None,
            playable: Ok(Playable::Script(BotSource::built_in(bot))),
        });
        let entrants: Vec<_> = [own].into_iter().chain(opponents).collect();
        let pairs = (1..entrants.len()).map(|opponent| [0, opponent]).collect();
        let games = Self::usual_games(game);
        Self { game, entrants, pairs, games, timeout: Duration::ZERO, options }
    }

    /// The number of games for each pair, unless another number is given.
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
            while let Some(id) = self.game_at(next.fetch_add(1, Ordering::Relaxed)) {
                let detail = if is_chosen(id) { Detail::Events } else { Detail::Results };
                let played = runner.play(id, detail);
                let played = played.inspect_err(|_| next.store(count, Ordering::Relaxed))?;
                on_game(id, &played);
                let result = played.result_for_pair();
                results.lock().expect("no thread panics").add(id, self.pairs[id.pair], result);
            }
            Ok(())
        });
        threads.into_iter().collect::<Result<(), Stop>>()?;
        Ok(results.into_inner().expect("no thread panics"))
    }

    /// Plays one game, and records it.
    pub(crate) fn play_alone(&self, id: GameId) -> Result<PlayedGame<'_>, Stop> {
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
        Self { league, code: vec![OnceCell::new(); league.entrants.len()], settings }
    }

    fn play(&mut self, id: GameId, detail: Detail) -> Result<PlayedGame<'a>, Stop> {
        let league = self.league;
        let (sides, seed) = league.sides_and_seed(id);
        (self.settings.seed, self.settings.detail) = (seed, detail);
        let bots = [0, 1].map(|side| {
            self.start(sides[side], side).unwrap_or_else(|reason| RunningBot::Broken(Some(reason)))
        });
        let (result, record) = match league.game {
            Game::Battle => duel::play(bots, &self.settings)?,
            Game::Tournament => series::play(bots, &self.settings)?,
        };
        let names = sides.map(|bot| league.entrants[bot].name.as_str());
        let is_swapped = sides != league.pairs[id.pair];
        Ok(PlayedGame { number: id.number, names, is_swapped, result, record })
    }

    fn start(&self, bot: usize, side: usize) -> Result<RunningBot, NoTurn> {
        let league = self.league;
        match league.entrants[bot].playable.as_ref().map_err(BotFault::clone)? {
            Playable::Script(source) => {
                let code = self.code[bot].get_or_init(|| source.compile(&league.options));
                Ok(RunningBot::script(code.clone()?, league.game, side, &self.settings))
            }
            #[cfg(feature = "terminal")]
            Playable::Program(program) => {
                let program = super::program_bot::ProgramBot::start(program, league.timeout)?;
                Ok(RunningBot::Program(Box::new(program)))
            }
        }
    }
}
