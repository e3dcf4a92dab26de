//! Turns the BOT arguments into a league's entrants and pairs.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::entrant::{BotFault, Entrant, Playable, name_beside_built_in};
use crate::cases::BuiltInBot;
use crate::diagnostic::{Failure, did_you_mean, listed, quoted};
use crate::grading::program::{BuildError, Builder, Neighbours, ProgramFile, Signals};
use crate::grading::submissions::{IS_LINK, Submissions, is_program, made_distinct};
use crate::language::tr;
use crate::session::{BotSource, Options, file_at};
use crate::solvers::tournament::pairs;
use crate::source::{Encoding, INTERRUPTED, has_extension};
use crate::syntax::Game;

/// How many lines of a compiler's message are shown. Its first error matters most.
const MESSAGE_LINES: usize = 12;

/// The bots that the arguments name, before any is read or built.
#[derive(Default)]
pub(crate) struct Candidates {
    all: Vec<Candidate>,
    /// These name the files in the folders that are no bots.
    pub(crate) warnings: Vec<String>,
    /// One for each part of a folder that could not be read.
    pub(crate) failures: Vec<Failure>,
}

#[derive(Default)]
pub(crate) struct Lineup {
    pub(crate) entrants: Vec<Entrant>,
    /// For each entrant, the argument that names it alone.
    pub(crate) words: Vec<OsString>,
    /// This is empty if fewer than two bots can meet.
    pub(crate) pairs: Vec<[usize; 2]>,
    /// One for each bot that cannot take part, through no fault of its author's.
    pub(crate) left_out: Vec<Failure>,
}

#[derive(Clone)]
struct Candidate {
    name: String,
    origin: Origin,
    is_opponent: bool,
}

#[derive(Clone)]
enum Origin {
    BuiltIn(&'static BuiltInBot),
    File(PathBuf, Neighbours),
    /// A link that was found in a folder, and is not followed.
    Link,
}

impl Candidates {
    /// With no bot, those that come with rbc play each other. A single bot meets each of them.
    pub(crate) fn find(
        game: Game,
        [bots, against]: [&[PathBuf]; 2],
        encoding: Encoding,
    ) -> Result<Self, Failure> {
        let mut found = Self::default();
        found.add(game, bots, false, encoding)?;
        found.add(game, against, true, encoding)?;
        if bots.is_empty() || (found.all.len() == 1 && against.is_empty()) {
            let built_in = BuiltInBot::of_game(game);
            found.all.extend(built_in.map(|bot| Candidate::built_in(bot, !bots.is_empty())));
        }
        // A folder may also hold a bot that is named as an opponent, which is then only that.
        let is_only_opponent = |file: &Path| {
            against.iter().any(|path| path == file) && !bots.iter().any(|path| path == file)
        };
        found.all.retain(|bot| bot.is_opponent || !bot.file().is_some_and(is_only_opponent));
        Ok(found)
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.all.iter().filter_map(Candidate::file)
    }

    pub(crate) fn has_programs(&self) -> bool {
        !self.files().all(is_script)
    }

    /// Reads the scripts and builds the programs, on the threads of the current pool.
    pub(crate) fn prepare(
        &self,
        builder: &Builder,
        options: &Options,
        on_ready: &(dyn Fn() + Sync),
    ) -> Result<Lineup, Failure> {
        let prepared = self.all.par_iter().map(|bot| bot.prepare(builder, options));
        let prepared: Vec<_> = prepared.inspect(|_| on_ready()).collect();
        if Signals::is_interrupted() {
            return Err(Failure::new(INTERRUPTED));
        }
        let names = made_distinct(self.all.iter().map(|bot| self.name_of(bot)));
        let (mut lineup, mut roles) = (Lineup::default(), Vec::new());
        for ((candidate, name), playable) in self.all.iter().zip(names).zip(prepared) {
            match playable {
                Ok(playable) => {
                    lineup.entrants.push(Entrant { name, stem: candidate.stem(), playable });
                    lineup.words.push(candidate.word());
                    roles.push(candidate.is_opponent);
                }
                Err(reason) => {
                    let message =
                        tr!("{name} cannot take part: {reason}", name = quoted(&name), reason);
                    lineup.left_out.push(Failure::new(message));
                }
            }
        }
        let has_opponents = self.all.iter().any(|bot| bot.is_opponent);
        lineup.pairs = pairs(roles.len())
            .filter(|&[one, other]| !has_opponents || roles[one] != roles[other])
            .collect();
        Ok(lineup)
    }

    fn name_of(&self, Candidate { name, origin, .. }: &Candidate) -> String {
        let is_built_in =
            |other: &Candidate| other.name == *name && matches!(other.origin, Origin::BuiltIn(_));
        match origin {
            Origin::File(path, _) if self.all.iter().any(is_built_in) => {
                name_beside_built_in(name, path)
            }
            _ => name.clone(),
        }
    }

    /// A mistyped argument is an error, but the search goes on past a folder's unreadable part.
    fn add(
        &mut self,
        game: Game,
        words: &[PathBuf],
        is_opponent: bool,
        encoding: Encoding,
    ) -> Result<(), Failure> {
        let (count_before, mut paths) = (self.all.len(), Vec::new());
        for word in words {
            match word.to_str().and_then(BuiltInBot::named) {
                Some(bot) if bot.game == game => {
                    self.all.push(Candidate::built_in(bot, is_opponent));
                }
                _ if word.exists() => paths.push(word.clone()),
                _ => return Err(unknown(word, game)),
            }
        }
        let is_bot = |path: &Path| is_script(path) || is_program(path);
        let submissions = Submissions::find(&paths, &is_bot, encoding);
        self.warnings.extend(submissions.warning(tr!("a bot")));
        self.failures.extend(submissions.failures);
        for bot in submissions.found {
            // A file that is named twice plays its own copy.
            let copies = paths.iter().filter(|path| **path == bot.path).count().max(1);
            let origin =
                if bot.is_link { Origin::Link } else { Origin::File(bot.path, bot.neighbours) };
            self.all.extend(vec![Candidate { name: bot.name, origin, is_opponent }; copies]);
        }
        match paths.first().filter(|_| self.all.len() == count_before) {
            Some(folder) => Err(self.failures.pop().unwrap_or_else(|| {
                let help = tr!("a bot is an `.rbc` file, or a program or its source");
                Failure::usage(tr!("`{folder}` contains no bot", folder = folder.display()), help)
            })),
            None => Ok(()),
        }
    }
}

fn unknown(word: &Path, game: Game) -> Failure {
    let (name, script) = (word.to_string_lossy(), word.with_added_extension("rbc"));
    let known = || BuiltInBot::of_game(game).map(|bot| bot.name);
    let help = if script.exists() {
        tr!("did you mean {name}?", name = format!("`{}`", script.display()))
    } else {
        did_you_mean(&name, known()).unwrap_or_else(|| {
            tr!(
                "the built-in bots for a {game} are {bots}",
                game = game.noun(),
                bots = listed(known().map(quoted))
            )
        })
    };
    Failure::usage(
        tr!("{name} is neither a file nor a bot for this game", name = quoted(&name)),
        help,
    )
}

/// The path, written so that it is taken neither for an option nor for a bot that comes with rbc.
pub(crate) fn as_argument(path: &Path) -> OsString {
    let text = path.to_string_lossy();
    let is_misread = text.starts_with('-') || BuiltInBot::named(&text).is_some();
    if is_misread { Path::new(".").join(path).into() } else { path.into() }
}

fn is_script(path: &Path) -> bool {
    has_extension(path, &["rbc"])
}

impl Candidate {
    fn built_in(bot: &'static BuiltInBot, is_opponent: bool) -> Self {
        Self { name: bot.name.to_owned(), origin: Origin::BuiltIn(bot), is_opponent }
    }

    fn file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path, _) => Some(path),
            Origin::BuiltIn(_) | Origin::Link => None,
        }
    }

    fn stem(&self) -> String {
        let stem = self.file().and_then(Path::file_stem);
        stem.map_or_else(|| self.name.clone(), |stem| stem.to_string_lossy().into())
    }

    fn word(&self) -> OsString {
        self.file().map_or_else(|| (&self.name).into(), as_argument)
    }

    /// The outer error is a reason that is not the author's, for which the bot cannot take part.
    fn prepare(
        &self,
        builder: &Builder,
        options: &Options,
    ) -> Result<Result<Playable, BotFault>, String> {
        let (path, neighbours) = match &self.origin {
            Origin::BuiltIn(bot) => return Ok(Ok(Playable::Script(BotSource::built_in(bot)))),
            Origin::File(path, neighbours) => (path, *neighbours),
            Origin::Link => return Err(IS_LINK.into()),
        };
        let unreadable = |error| BuildError::Unreadable(error).to_string();
        let input = options.loader.open(path).map_err(unreadable)?;
        if is_script(path) {
            return match BotSource::read(file_at(path, None, &*options.loader), input) {
                Ok(source) => Ok(Ok(Playable::Script(source))),
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                    Ok(Err(BotFault::too_large(&error)))
                }
                Err(error) => Err(unreadable(error)),
            };
        }
        match ProgramFile::read(path, options.encoding, neighbours)
            .and_then(|file| builder.build(&file))
        {
            Ok(program) => Ok(Ok(Playable::Program(program))),
            Err(BuildError::Rejected(rejection)) => {
                let details =
                    rejection.in_short().split_inclusive('\n').take(MESSAGE_LINES).collect();
                Ok(Err(BotFault::Other {
                    what: tr!("the program does not compile").to_owned(),
                    details,
                }))
            }
            Err(BuildError::NotAProgram) => {
                Err(tr!("it is not an `.rbc` file, a source file or an executable").to_owned())
            }
            Err(error) => Err(error.to_string()),
        }
    }
}
