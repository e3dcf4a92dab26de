//! Turns the BOT arguments into a league's entrants and pairs.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::cli::console::Console;
use crate::cli::failure::{Failure, Status};
use crate::cli::progress::progress_bar;
use crate::cli::sandbox::SandboxFlag;
use crate::cli::submissions::{IS_LINK, Submissions, is_program, made_distinct};
use crate::diagnostic::{did_you_mean, listed, quoted};
use crate::grading::program::{BuildError, Builder, ProgramFile, Signals};
use crate::league::{BotFault, Entrant, Playable};
use crate::session::{BotSource, Options, file_at};
use crate::solvers::tournament::pairs;
use crate::source::{BuiltInBot, INTERRUPTED, has_extension};
use crate::syntax::Game;

/// Of a compiler's message, whose first error matters most.
const MESSAGE_LINES: usize = 12;

pub(super) struct Lineup {
    pub(super) entrants: Vec<Entrant>,
    /// For each entrant, the argument that names it alone.
    pub(super) words: Vec<OsString>,
    pub(super) pairs: Vec<[usize; 2]>,
    /// It is not fine if a bot had to be left out.
    pub(super) status: Status,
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
    File(PathBuf),
    /// A link that was found in a folder, and is not followed.
    Link,
}

impl Lineup {
    /// Programs are built on the threads of the current pool.
    pub(super) fn gather(
        game: Game,
        [bots, against]: [&[PathBuf]; 2],
        sandbox: &SandboxFlag,
        options: &Options,
        console: Console,
    ) -> Result<Self, Failure> {
        let mut status = Status::Fine;
        let mut find = |words, is_opponent| {
            let (found, trouble) = candidates(game, words, is_opponent, options, console)?;
            status = status.max(trouble);
            Ok::<_, Failure>(found)
        };
        let mut all = [find(bots, false)?, find(against, true)?].concat();
        if bots.is_empty() || (all.len() == 1 && against.is_empty()) {
            let built_in = BuiltInBot::of_game(game == Game::Battle);
            all.extend(built_in.map(|bot| Candidate::built_in(bot, !bots.is_empty())));
        }
        // A folder may also hold a bot that is named as an opponent, which is then only that.
        all.retain(|it| !matches!(&it.origin, Origin::File(path) if !it.is_opponent && against.contains(path) && !bots.contains(path)));
        let has_opponents = all.iter().any(|it| it.is_opponent);

        let files: Vec<_> = all.iter().filter_map(Candidate::file).collect();
        let builder = if files.iter().all(|file| is_script(file)) {
            Builder::default()
        } else {
            let arguments = bots.iter().chain(against).map(PathBuf::as_path);
            sandbox.builder(arguments.chain(files))?
        };
        let bar = progress_bar(all.len() as u64, "bots ready");
        let prepared: Vec<_> =
            all.par_iter().map(|it| (it.prepare(&builder, options), bar.inc(1)).0).collect();
        drop(bar);
        if Signals::is_interrupted() {
            return Err(Failure::new(INTERRUPTED));
        }
        let names = made_distinct(all.iter().map(|it| match &it.origin {
            // It must not pass for the one that comes with rbc, nor show the folders above it.
            Origin::File(path)
                if all.iter().any(|other| {
                    other.name == it.name && matches!(other.origin, Origin::BuiltIn(_))
                }) =>
            {
                match path.extension() {
                    Some(extension) => format!("{}.{}", it.name, extension.display()),
                    None => format!("./{}", it.name),
                }
            }
            _ => it.name.clone(),
        }));
        let (mut lineup, mut roles) =
            (Self { entrants: vec![], words: vec![], pairs: vec![], status }, vec![]);
        for ((candidate, name), playable) in all.iter().zip(names).zip(prepared) {
            match playable {
                Ok(playable) => {
                    lineup.entrants.push(Entrant { name, stem: candidate.stem(), playable });
                    lineup.words.push(candidate.word());
                    roles.push(candidate.is_opponent);
                }
                Err(reason) => {
                    let message = format!("{} is left out: {reason}", quoted(&name));
                    lineup.status = console.fail(&Failure::new(message));
                }
            }
        }

        lineup.pairs = pairs(roles.len())
            .filter(|&[one, other]| !has_opponents || roles[one] != roles[other])
            .collect();
        if lineup.pairs.is_empty() {
            let help =
                "a bot is an `.rbc` file, a program or its source, or one that `rbc bots` lists";
            return Err(Failure::usage("there are no two bots to play each other", help));
        }
        Ok(lineup)
    }
}

/// A mistyped argument ends the command, but a folder's unreadable part only spoils the status.
fn candidates(
    game: Game,
    words: &[PathBuf],
    is_opponent: bool,
    options: &Options,
    console: Console,
) -> Result<(Vec<Candidate>, Status), Failure> {
    let (mut found, mut paths) = (Vec::new(), Vec::new());
    for word in words {
        match word.to_str().and_then(BuiltInBot::named) {
            Some(bot) if bot.drives_tank == (game == Game::Battle) => {
                found.push(Candidate::built_in(bot, is_opponent));
            }
            _ if word.exists() => paths.push(word.clone()),
            _ => return Err(unknown(word, game)),
        }
    }
    let is_bot = |path: &Path| is_script(path) || is_program(path);
    let submissions = Submissions::find(&paths, &is_bot, options.encoding);
    let status = submissions.report("a bot", console);
    if found.is_empty()
        && submissions.found.is_empty()
        && let Some(folder) = paths.first()
    {
        let help = "a bot is an `.rbc` file, or a program or its source";
        return Err(Failure::usage(format!("`{}` holds no bot", folder.display()), help));
    }
    for it in submissions.found {
        // A file that is named twice plays its own copy.
        let copies = paths.iter().filter(|path| **path == it.path).count().max(1);
        let origin = if it.is_link { Origin::Link } else { Origin::File(it.path) };
        found.extend(vec![Candidate { name: it.name, origin, is_opponent }; copies]);
    }
    Ok((found, status))
}

fn unknown(word: &Path, game: Game) -> Failure {
    let (name, script) = (word.to_string_lossy(), word.with_added_extension("rbc"));
    let known = || BuiltInBot::of_game(game == Game::Battle).map(|bot| bot.name);
    let help = if script.exists() {
        format!("did you mean `{}`?", script.display())
    } else {
        did_you_mean(&name, known()).unwrap_or_else(|| {
            format!("for a {}, rbc comes with {}", game.noun(), listed(known().map(quoted)))
        })
    };
    Failure::usage(format!("{} is neither a file nor a bot for this game", quoted(&name)), help)
}

/// The path, written so that it is taken neither for an option nor for a bot that comes with rbc.
pub(super) fn as_argument(path: &Path) -> OsString {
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
            Origin::File(path) => Some(path),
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
        let path = match &self.origin {
            Origin::BuiltIn(bot) => return Ok(Ok(Playable::Script(BotSource::built_in(bot)))),
            Origin::File(path) => path,
            Origin::Link => return Err(IS_LINK.to_owned()),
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
        match ProgramFile::read(path, options.encoding).and_then(|file| builder.build(&file)) {
            Ok(program) => Ok(Ok(Playable::Program(program))),
            Err(BuildError::Rejected(message)) => {
                let details = message.split_inclusive('\n').take(MESSAGE_LINES).collect();
                Ok(Err(BotFault::Other { what: "does not build".to_owned(), details }))
            }
            Err(BuildError::NotAProgram) => {
                Err("it is neither an `.rbc` file, a source nor an executable".to_owned())
            }
            Err(error) => Err(error.to_string()),
        }
    }
}
