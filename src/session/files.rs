//! Finds the bots and the texts that a running script names, and keeps them for the prompt's undo.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::bots::BotSource;
use super::include::{self, file_at};
use super::options::Options;
use crate::cases::{BuiltInBot, is_bot_path};
use crate::diagnostic::{
    BorrowedLine, Code, Diagnostic, Fix, Safety, Span, listed, quoted, suggest,
};
use crate::interpreter::{Bot, BotCode, ScriptDriver, ScriptFiles, Settings, SharedDebugger};
use crate::language::tr;
use crate::source::{Ending, StoredLines, is_source, read_limited};
use crate::syntax::{Game, TEXT_LIMIT, invalid_text};

/// The files that one script has named.
#[derive(Debug)]
pub(crate) struct FileCache {
    options: Options,
    /// At the prompt an entry may be played again after a file is gone, or be saved elsewhere.
    is_at_prompt: bool,
    pub(super) loaded: Option<Rc<LoadedFiles>>,
    /// Each bot that starts is attached to it.
    pub(super) debugger: Option<SharedDebugger>,
}

/// Files as they were when they were first named.
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadedFiles {
    /// By `SourceFile::key`, or at the prompt by path.
    compiled: HashMap<OsString, (BotSource, Result<Rc<BotCode>, Diagnostic>)>,
    /// What `read` has given, with the file's bytes. It is kept only at the prompt.
    texts: HashMap<PathBuf, (Vec<u8>, Rc<str>)>,
    /// Kept only at the prompt.
    pub(crate) mentions: Vec<FileMention>,
}

/// A `BOT` line has named a bot, or `read` a file.
#[derive(Clone, Debug)]
pub(crate) struct FileMention {
    /// The field or the argument, and its value.
    pub(crate) span: Span,
    pub(crate) source: String,
    /// `None` for a bot that comes with rbc.
    path: Option<PathBuf>,
}

impl FileMention {
    /// The folder that its path starts in, if it has a relative one.
    pub(crate) fn folder(&self) -> Option<&Path> {
        let path = self.path.as_deref().filter(|_| Path::new(&self.source).is_relative())?;
        let naming_file = self.span.line.file.path.as_deref().filter(|_| path != &self.source);
        Some(naming_file.and_then(Path::parent).unwrap_or(Path::new("")))
    }
}

impl LoadedFiles {
    /// Each file's path, and its bytes as they were read.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let sources = self.compiled.values().map(|(source, _)| source);
        let bots =
            sources.filter_map(|source| Some((source.file.path.as_deref()?, &*source.bytes)));
        bots.chain(self.texts.iter().map(|(path, (bytes, _))| (path.as_path(), &**bytes)))
    }
}

impl FileCache {
    pub(crate) fn new(options: Options, is_at_prompt: bool) -> Self {
        Self { options, is_at_prompt, loaded: None, debugger: None }
    }

    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    fn note_mention(&mut self, source: &str, span: &Span, path: Option<&Path>) {
        // Those of an entry that is played again are shared, and have their mentions.
        let loaded = Rc::get_mut(self.loaded.get_or_insert_default());
        if let Some(loaded) = loaded.filter(|_| self.is_at_prompt) {
            let (span, source, path) = (span.clone(), source.to_owned(), path.map(Path::to_owned));
            loaded.mentions.push(FileMention { span, source, path });
        }
    }

    fn code(&mut self, source: &str, span: &Span) -> Result<Rc<BotCode>, Diagnostic> {
        let path = is_bot_path(source).then(|| include::locate(source, span, &self.options));
        self.note_mention(source, span, path.as_deref());
        let (options, loaded) = (&self.options, self.loaded.get_or_insert_default());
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

impl ScriptFiles for FileCache {
    fn start_bot(
        &mut self,
        source: &str,
        span: &Span,
        me: &str,
        seed: i64,
    ) -> Result<Box<dyn ScriptDriver>, Diagnostic> {
        let settings = Settings { seed, ..self.options.settings.clone() };
        let mut bot = Bot::new(self.code(source, span)?, Game::Battle, me, &settings);
        if let Some(debugger) = &self.debugger {
            bot.attach(debugger.clone());
        }
        Ok(Box::new(bot))
    }

    fn read_text(&mut self, written: &str, span: &Span) -> Result<Rc<str>, Diagnostic> {
        let path = include::locate(written, span, &self.options);
        self.note_mention(written, span, Some(&path));
        let loaded = self.loaded.get_or_insert_default();
        if let Some((_, text)) = loaded.texts.get(&path) {
            return Ok(text.clone());
        }
        let (bytes, text) = read_file(&path, span, &self.options)?;
        if self.is_at_prompt {
            Rc::make_mut(loaded).texts.insert(path, (bytes, text.clone()));
        }
        Ok(text)
    }
}

/// The file's bytes, and its text with line feeds.
fn read_file(
    path: &Path,
    span: &Span,
    options: &Options,
) -> Result<(Vec<u8>, Rc<str>), Diagnostic> {
    let unreadable = |error| include::unreadable(Code::IncludeFailed, options, path, span, &error);
    let bytes = options.loader.open(path).and_then(|input| read_limited(input, TEXT_LIMIT));
    let bytes = bytes.map_err(unreadable)?;
    let lines = StoredLines::new(&bytes, options.encoding, usize::MAX).map_err(unreadable)?;
    let mut text = String::with_capacity(bytes.len());
    for line in (1..).map_while(|number| lines.get(number)) {
        text += str::from_utf8(line.bytes).map_err(|_| {
            let file = file_at(path, None, &*options.loader);
            let error = invalid_text(&BorrowedLine::new(&file, line.number, line.bytes));
            error
                .expect("the line is not UTF-8")
                .with_related(span.clone(), tr!("the file is read here"))
        })?;
        text.extend((line.ending != Ending::EndOfInput).then_some('\n'));
    }
    Ok((bytes, text.into()))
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
