//! What is debugged: a script, or a bot in a game that is made up for it.

use std::cell::RefCell;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::probe::Probe;
use crate::cases::{BuiltInBot, is_bot_path};
use crate::diagnostic::{Failure, SourceFile, listed, quoted};
use crate::interpreter::{Interpreter, Settings, SharedDebugger};
use crate::language::tr;
use crate::repl::duel::{FIGHT_NAMES, opening_lines};
use crate::session::{
    BotSource, FileCache, FileRole, Listener, Options, PracticeSeries, SteppedScript, file_at,
};
use crate::solvers::battle::DUEL_TANKS;
use crate::syntax::{Game, as_field, as_text};

pub(super) enum Subject {
    Script(Box<SteppedScript>, FileCache),
    Series(PracticeSeries),
}

impl Subject {
    pub(super) fn open(
        path: &Path,
        opponent: Option<&str>,
        options: &Options,
        probe: &Rc<RefCell<Probe>>,
    ) -> Result<Self, Failure> {
        // The probe looks for Ctrl-C at each stop. In the machine it would be an error of the script.
        let settings =
            Settings { has_stops: true, interrupt: Arc::default(), ..options.settings.clone() };
        let options = Options { settings, ..options.clone() };
        let debugger: SharedDebugger = probe.clone();
        let unreadable = |error| Failure::unreadable(path, &error);
        let opened = match (FileRole::at(path, &options), opponent) {
            (FileRole::Bot(Game::Tournament), _) => {
                let opponent =
                    source_of(opponent.unwrap_or("copycat"), Game::Tournament, &options)?;
                let bots = [read_bot(path, &options)?, opponent];
                let series = PracticeSeries::new(&bots, FIGHT_NAMES, options, debugger);
                return Ok(Self::Series(series));
            }
            (FileRole::Bot(Game::Battle), _) => {
                let opponent = opponent.unwrap_or("sitter");
                source_of(opponent, Game::Battle, &options)?;
                probe.borrow_mut().only_tank = Some(DUEL_TANKS[0]);
                let duel = duel_script(path, opponent, options.settings.seed);
                let file = SourceFile::named("<duel>");
                SteppedScript::open(file, &mut duel.as_bytes(), options, &debugger)
            }
            (_, Some(_)) => {
                return Err(Failure::usage(
                    tr!("`{path}` is not a bot, so it has no opponent", path = path.display()),
                    tr!("leave out `--against`"),
                ));
            }
            (_, None) => {
                let mut input = options.loader.open(path).map_err(unreadable)?;
                let file = file_at(path, None, &*options.loader);
                SteppedScript::open(file, &mut input, options, &debugger)
            }
        };
        let (script, files) = opened.map_err(unreadable)?;
        Ok(Self::Script(Box::new(script), files))
    }

    /// Runs on from `script`, or else from the start, until it pauses. Gives its last state if it
    /// has ended instead.
    pub(super) fn run(
        &mut self,
        script: &mut Option<SteppedScript>,
        listener: &mut dyn Listener,
    ) -> io::Result<Option<Interpreter>> {
        match self {
            Self::Script(start, files) => {
                let script = script.get_or_insert_with(|| SteppedScript::clone(start));
                let is_paused = script.run(files, listener)?;
                Ok((!is_paused).then(|| script.interpreter().clone()))
            }
            Self::Series(series) => series.play(listener).map(Some),
        }
    }
}

/// The duel that `:fight` would start, with a bot on each side.
fn duel_script(bot: &Path, opponent: &str, seed: i64) -> String {
    let written = bot.to_string_lossy();
    let own =
        if is_bot_path(&written) { as_text(&written) } else { as_text(&format!("./{written}")) };
    let [player, foe] = FIGHT_NAMES;
    let opening = opening_lines(seed, 0).join("\n");
    format!("{opening}\nBOT {player} {own}\nBOT {foe} {}\nEND\n", as_field(opponent))
}

fn source_of(name: &str, game: Game, options: &Options) -> Result<BotSource, Failure> {
    if is_bot_path(name) {
        return read_bot(name.as_ref(), options);
    }
    let found = BuiltInBot::of_game(game).find(|bot| bot.name == name);
    found.map(BotSource::built_in).ok_or_else(|| {
        let bots = listed(BuiltInBot::of_game(game).map(|bot| quoted(bot.name)));
        Failure::usage(
            tr!("{name} is neither a file nor a bot for this game", name = quoted(name)),
            tr!("the built-in bots for a {game} are {bots}", game = game.noun(), bots),
        )
    })
}

fn read_bot(path: &Path, options: &Options) -> Result<BotSource, Failure> {
    let file = file_at(path, None, &*options.loader);
    let source = options.loader.open(path).and_then(|input| BotSource::read(file, input));
    source.map_err(|error| Failure::unreadable(path, &error))
}
