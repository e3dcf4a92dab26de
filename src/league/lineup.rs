//! Turns the BOT arguments into a league's entrants and pairs.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempDir;

use super::entrant::{BotFault, Entrant, Playable, name_beside_built_in};
use crate::cases::BuiltInBot;
use crate::diagnostic::{Failure, did_you_mean, listed, quoted};
use crate::grading::program::{BuildError, Builder, Neighbours, ProgramFile, Signals};
use crate::grading::submissions::{
    SubmissionSearch, SubmittedFile, enclosing_zip, location, made_distinct,
};
use crate::language::tr;
use crate::session::{BotSource, Options, file_at};
use crate::solvers::tournament::pairs;
use crate::source::{INTERRUPTED, is_script};
use crate::syntax::Game;

/// How many lines of a compiler's message are shown. Its first error matters most.
const MESSAGE_LINES: usize = 12;

/// The bots that the arguments name, before any is read or built.
#[derive(Default)]
pub(crate) struct Candidates {
    all: Vec<Candidate>,
    /// These name the files in the folders that are no bots.
    pub(crate) warnings: Vec<String>,
    /// One failure for each argument that could not be read.
    pub(crate) failures: Vec<Failure>,
    /// The bots from zips lie here, and an executable is needed until the last game.
    unpacked: Vec<TempDir>,
}

#[derive(Default)]
pub(crate) struct Lineup {
    pub(crate) entrants: Vec<Entrant>,
    /// This is empty if fewer than two bots can meet.
    pub(crate) pairs: Vec<[usize; 2]>,
    /// Each bot that cannot take part through no fault of its author's, by name and with the reason.
    pub(crate) left_out: Vec<(String, Failure)>,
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
    /// The path is the one that the user knows, and may lead through zips.
    File(PathBuf, SubmittedFile),
    /// A student has handed in no bot, for this reason.
    Missing(String),
}

impl Candidates {
    /// With no bot, those that come with rbc play each other. A single bot meets each of them.
    pub(crate) fn find(
        game: Game,
        [bots, against]: [&[PathBuf]; 2],
        search: &SubmissionSearch,
    ) -> Result<Self, Failure> {
        let mut found = Self::default();
        found.add(game, bots, false, search)?;
        found.add(game, against, true, search)?;
        if bots.is_empty() || (found.all.len() == 1 && against.is_empty()) {
            let built_in = BuiltInBot::of_game(game);
            found.all.extend(built_in.map(|bot| Candidate::built_in(bot, !bots.is_empty())));
        }
        // A folder may also hold a bot that is named as an opponent, which is then only that.
        let is_only_opponent = |file: &Path| {
            against.iter().any(|path| path == file) && !bots.iter().any(|path| path == file)
        };
        found.all.retain(|bot| bot.is_opponent || !bot.path().is_some_and(is_only_opponent));
        Ok(found)
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    /// Where the bots' files are on the disk.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.all.iter().filter_map(|bot| match &bot.origin {
            Origin::File(_, file) => Some(file.path.as_path()),
            Origin::BuiltIn(_) | Origin::Missing(_) => None,
        })
    }

    /// Lets each program use the files beside it, as it did in the league that found it in a
    /// student's folder.
    pub(crate) fn allow_helpers(&mut self) {
        for bot in &mut self.all {
            if let Origin::File(_, file) = &mut bot.origin {
                file.neighbours = Neighbours::Students { folders_above: usize::MAX };
            }
        }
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
                    lineup.entrants.push(Entrant {
                        name,
                        stem: candidate.stem(),
                        path: candidate.full_path(),
                        file: candidate.path().map(Path::to_owned),
                        playable,
                    });
                    roles.push(candidate.is_opponent);
                }
                Err(reason) => {
                    let message =
                        tr!("{name} cannot take part: {reason}", name = quoted(&name), reason);
                    lineup.left_out.push((name, Failure::new(message)));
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

    /// A mistyped argument is an error, but the search goes on past one that cannot be read.
    fn add(
        &mut self,
        game: Game,
        words: &[PathBuf],
        is_opponent: bool,
        search: &SubmissionSearch,
    ) -> Result<(), Failure> {
        let (count_before, mut paths) = (self.all.len(), Vec::new());
        for word in words {
            match word.to_str().and_then(BuiltInBot::named) {
                Some(bot) if bot.game == game => {
                    self.all.push(Candidate::built_in(bot, is_opponent));
                }
                _ if word.exists() || enclosing_zip(word).is_some() => paths.push(word.clone()),
                _ => return Err(unknown(word, game)),
            }
        }
        let submissions = search.run(&paths)?;
        self.warnings.extend(submissions.warnings);
        self.failures.extend(submissions.failures);
        self.unpacked.extend(submissions.unpacked);
        for bot in submissions.found {
            // A file that is named twice plays its own copy.
            let copies = paths.iter().filter(|path| **path == bot.origin).count().max(1);
            let origin =
                bot.file.map_or_else(Origin::Missing, |file| Origin::File(bot.origin, file));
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

impl Candidate {
    fn built_in(bot: &'static BuiltInBot, is_opponent: bool) -> Self {
        Self { name: bot.name.to_owned(), origin: Origin::BuiltIn(bot), is_opponent }
    }

    fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path, _) => Some(path),
            Origin::BuiltIn(_) | Origin::Missing(_) => None,
        }
    }

    fn full_path(&self) -> String {
        self.path().map(|path| location(path).to_string_lossy().into()).unwrap_or_default()
    }

    fn stem(&self) -> String {
        let stem = self.path().and_then(Path::file_stem);
        stem.map_or_else(|| self.name.clone(), |stem| stem.to_string_lossy().into())
    }

    /// The outer error is a reason that is not the author's, for which the bot cannot take part.
    fn prepare(
        &self,
        builder: &Builder,
        options: &Options,
    ) -> Result<Result<Playable, BotFault>, String> {
        let (shown, SubmittedFile { path, neighbours }) = match &self.origin {
            Origin::BuiltIn(bot) => return Ok(Ok(Playable::Script(BotSource::built_in(bot)))),
            Origin::File(shown, file) => (shown, file),
            Origin::Missing(reason) => return Err(reason.clone()),
        };
        let unreadable = |error| BuildError::Unreadable(error).to_string();
        let input = options.loader.open(path).map_err(unreadable)?;
        if is_script(path) {
            return match BotSource::read(file_at(shown, None, &*options.loader), input) {
                Ok(source) => Ok(Ok(Playable::Script(source))),
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                    Ok(Err(BotFault::too_large(&error)))
                }
                Err(error) => Err(unreadable(error)),
            };
        }
        match ProgramFile::read(path, options.encoding, *neighbours)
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
