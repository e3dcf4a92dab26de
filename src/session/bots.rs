//! Reads and compiles a bot's file.

use std::io::{self, Read};
use std::rc::Rc;
use std::sync::Arc;

use super::listeners::OnDiagnostic;
use super::options::Options;
use super::reader::{Reader, ScriptState};
use crate::cases::BuiltInBot;
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::interpreter::{BotCode, NoScriptFiles, Sink};
use crate::language::tr;
use crate::syntax::is_action;

/// In bytes.
pub(super) const BOT_FILE_LIMIT: usize = 1 << 20;

/// A bot's file as it was read. Threads may share it, and each compiles it for itself.
#[derive(Clone, Debug)]
pub(crate) struct BotSource {
    pub(crate) file: Arc<SourceFile>,
    pub(super) bytes: Vec<u8>,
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
    let sink = Sink::new(options.new_diagnostics(), listener);
    let mut files = NoScriptFiles;
    let mut reader = Reader::new(&mut state, options, sink, &mut files);
    reader.read_included(file, &mut bytes).expect("reading from memory cannot fail");
    reader.sink.show_all();
    (state, first)
}
