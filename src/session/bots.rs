//! Finds the bots that scripts and leagues name, and compiles each of them once.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::filter::{DiagnosticFilter, Reported};
use super::include::{self, file_at};
use super::listener::OnDiagnostic;
use super::options::Options;
use super::reader::{Reader, ScriptState};
use crate::cases::{BuiltInBot, is_bot_path};
use crate::diagnostic::{Code, Diagnostic, Fix, Safety, SourceFile, Span, listed, quoted, suggest};
use crate::interpreter::{Bot, BotCode, BotLoader, NoBots, ScriptDriver, Settings};
use crate::language::tr;
use crate::source::is_source;
use crate::syntax::{Game, is_action};

/// In bytes.
pub(super) const BOT_FILE_LIMIT: usize = 1 << 20;

/// A bot's file as it was read. Threads may share it, and each compiles it for itself.
#[derive(Clone, Debug)]
pub(crate) struct BotSource {
    pub(crate) file: Arc<SourceFile>,
    bytes: Vec<u8>,
}

impl BotSource {
    pub(crate) fn built_in(bot: &BuiltInBot) -> Self {
        Self { file: SourceFile::named(bot.name), bytes: bot.text.into() }
    }

    pub(crate) fn read(file: Arc<SourceFile>, input: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        input.take(BOT_FILE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > BOT_FILE_LIMIT {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                tr!("a bot can have at most {limit} MiB", limit = BOT_FILE_LIMIT >> 20),
            ));
        }
        Ok(Self { file, bytes })
    }

    /// The error is the file's first.
    pub(crate) fn compile(&self, options: &Options) -> Result<Rc<BotCode>, Diagnostic> {
        match analyse(&self.file, &self.bytes, options, 1) {
            (_, Some(error)) if lacks_tank(&error) => {
                let action = error.span().text().to_uppercase();
                Err(error.with_help(tr!(
                    "in a bot, an order starts with the bot's own tank: `$me {action}`",
                    action
                )))
            }
            (_, Some(error)) => Err(error),
            (state, None) => Ok(Rc::new(state.bot.expect("it was read as a bot"))),
        }
    }
}

/// The prompt takes an action alone, and a file does not.
fn lacks_tank(error: &Diagnostic) -> bool {
    let span = error.span();
    error.kind() == Code::MissingField
        && is_action(span.text())
        && span.line.text.trim_start().starts_with(span.text())
}

/// Reads the file as a bot's, and gives its first error too.
pub(super) fn analyse(
    file: &Arc<SourceFile>,
    mut bytes: &[u8],
    options: &Options,
    max_errors: usize,
) -> (ScriptState, Option<Diagnostic>) {
    // The bots of one class may be saved in different encodings.
    let encoding = options.encoding.unless_utf8(bytes);
    let options = &Options {
        encoding,
        warnings: false,
        sorts_diagnostics: false,
        max_errors,
        ..options.clone()
    };
    let (mut state, mut first) = (ScriptState::of_bot(&options.settings, false), None);
    let listener =
        &mut OnDiagnostic(|error: &Diagnostic| _ = first.get_or_insert_with(|| error.clone()));
    let filter = DiagnosticFilter { options, reported: &mut Reported::default(), listener };
    let mut reader = Reader { state: &mut state, filter, bots: &mut NoBots, is_loading: false };
    reader.read_included(file, &mut bytes).expect("reading from memory cannot fail");
    reader.filter.show_held();
    (state, first)
}

/// The bots that one script has named.
#[derive(Debug)]
pub(super) struct BotCache {
    options: Options,
    /// At the prompt an entry may be played again after a file is gone, or be saved elsewhere.
    is_at_prompt: bool,
    pub(super) loaded: Option<Rc<LoadedBots>>,
}

/// Bots as their files were when they were first named.
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadedBots {
    /// By [`SourceFile::key`], or at the prompt by path.
    compiled: HashMap<OsString, (BotSource, Result<Rc<BotCode>, Diagnostic>)>,
    /// Kept only at the prompt.
    pub(crate) mentions: Vec<BotMention>,
}

/// A `BOT` line has named a bot.
#[derive(Clone, Debug)]
pub(crate) struct BotMention {
    /// The line's field, and its value.
    pub(crate) span: Span,
    pub(crate) source: String,
    /// `None` for a bot that comes with rbc.
    path: Option<PathBuf>,
}

impl BotMention {
    /// The folder that its path starts in, if it has a relative one.
    pub(crate) fn folder(&self) -> Option<&Path> {
        let path = self.path.as_deref().filter(|_| Path::new(&self.source).is_relative())?;
        let naming_file = self.span.line.file.path.as_deref().filter(|_| path != &self.source);
        Some(naming_file.and_then(Path::parent).unwrap_or(Path::new("")))
    }
}

impl LoadedBots {
    /// Each file's path, and its bytes as they were read.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let sources = self.compiled.values().map(|(source, _)| source);
        sources.filter_map(|source| Some((source.file.path.as_deref()?, &*source.bytes)))
    }
}

impl BotCache {
    pub(super) fn new(options: Options, is_at_prompt: bool) -> Self {
        Self { options, is_at_prompt, loaded: None }
    }

    fn code(&mut self, source: &str, span: &Span) -> Result<Rc<BotCode>, Diagnostic> {
        let (options, loaded) = (&self.options, self.loaded.get_or_insert_default());
        let path = is_bot_path(source).then(|| include::locate(source, span, options));
        if path.as_deref().is_some_and(is_source) {
            let message =
                tr!("{path} is a program, and `BOT` takes only a script", path = quoted(source));
            return Err(Diagnostic::error(Code::UnknownBot, span.clone(), message)
                .with_help(tr!("programs play in `rbc league`")));
        }
        let file = path.as_ref().map(|path| file_at(path, None, &*options.loader));
        let key = match (&path, &file) {
            (Some(path), _) if self.is_at_prompt => path.into(),
            (_, Some(file)) => file.key().to_owned(),
            _ => source.into(),
        };
        // Those of an entry that is played again are shared, and have their mentions.
        if let Some(loaded) = Rc::get_mut(loaded).filter(|_| self.is_at_prompt) {
            let (span, source, path) = (span.clone(), source.to_owned(), path.clone());
            loaded.mentions.push(BotMention { span, source, path });
        }
        if !loaded.compiled.contains_key(&key) {
            let bot = match path.zip(file) {
                Some((path, file)) => (options.loader.open(&path))
                    .and_then(|input| BotSource::read(file, input))
                    .map_err(|error| {
                        include::unreadable(Code::UnknownBot, options, &path, span, &error)
                    })?,
                None => BuiltInBot::named(source)
                    .filter(|bot| bot.game == Game::Battle)
                    .map(BotSource::built_in)
                    .ok_or_else(|| unknown_bot(source, span, options))?,
            };
            let code = bot.compile(options);
            Rc::make_mut(loaded).compiled.insert(key.clone(), (bot, code));
        }
        (loaded.compiled[&key].1.clone())
            .map_err(|error| error.with_related(span.clone(), tr!("in this bot")))
    }
}

impl BotLoader for BotCache {
    fn start(
        &mut self,
        source: &str,
        span: &Span,
        me: &str,
        seed: i64,
    ) -> Result<Box<dyn ScriptDriver>, Diagnostic> {
        let settings = Settings { seed, ..self.options.settings.clone() };
        Ok(Box::new(Bot::new(self.code(source, span)?, Game::Battle, me, &settings)))
    }
}

fn unknown_bot(name: &str, span: &Span, options: &Options) -> Diagnostic {
    let message = tr!("there is no built-in tank bot named {name}", name = quoted(name));
    let error = Diagnostic::error(Code::UnknownBot, span.clone(), message);
    let (file, known) = (format!("{name}.rbc"), BuiltInBot::tank_names);
    if options.loader.identity(&include::locate(&file, span, options)).is_some() {
        let is_written = span.text().trim_matches('"') == name;
        let fix = Fix::replace(Safety::Safe, span.clone(), format!("\"{file}\""));
        let help = tr!("give the whole file name: {file}", file = quoted(&file));
        return error.with_help(help).with_fix(is_written.then_some(fix));
    }
    match suggest(name, known().map(|bot| (bot, ()))) {
        Some(meant) => error.respelling(name, &meant),
        None => error.with_help(tr!(
            "the built-in bots are {bots}; for your own bot, give a path such as `\"mine.rbc\"`",
            bots = listed(known().map(quoted))
        )),
    }
}
