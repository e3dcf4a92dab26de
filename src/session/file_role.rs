//! What a file is for. Every command, the editors and the playground ask here.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::bots::{BOT_FILE_LIMIT, analyse};
use super::contest_input::{START_LENGTH, starts_as_contest_input};
use super::include::file_at;
use super::options::Options;
use crate::diagnostic::SourceFile;
use crate::source::{has_extension, is_special};
use crate::syntax::Game;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FileRole {
    #[default]
    Script,
    /// The file uses what only bots have, and holds nothing that marks a script.
    Bot(Game),
    /// The script hands a tank to `$answer`, which nothing declares.
    Task,
    /// The file starts as input for one of the three problems does, even with mistakes in it.
    ContestInput,
    /// The name ends in `.in`, but the file is for another tool or problem, as `Makefile.in` is.
    ForeignInput,
}

impl FileRole {
    /// How many bytes of a file decide its role.
    pub(super) const LENGTH: u64 = BOT_FILE_LIMIT as u64 + 1;

    /// A pipe is not read, as that would use it up. It counts as a script, and so does a file that
    /// cannot be read, so that running it reports why.
    pub(crate) fn at(path: &Path, options: &Options) -> Self {
        let mut start = Vec::new();
        let mut read = || options.loader.open(path)?.take(Self::LENGTH).read_to_end(&mut start);
        if is_special(path) || read().is_err() {
            return Self::Script;
        }
        Self::of(&file_at(path, None, &*options.loader), &start, options)
    }

    /// `start` is the whole file, or its first [`Self::LENGTH`] bytes.
    pub(super) fn of(file: &Arc<SourceFile>, start: &[u8], options: &Options) -> Self {
        let is_input = file.path.as_deref().is_some_and(|path| has_extension(path, &["in"]));
        if !is_input && let Some(role) = Self::bot_or_task(file, start, options) {
            role
        } else if starts_as_contest_input(&start[..start.len().min(START_LENGTH)]) {
            Self::ContestInput
        } else if is_input {
            Self::ForeignInput
        } else {
            Self::Script
        }
    }

    fn bot_or_task(file: &Arc<SourceFile>, bytes: &[u8], options: &Options) -> Option<Self> {
        let text = options.encoding.unless_utf8(bytes).decode(bytes);
        let mentions = |word: &str| memchr::memmem::find(&text, word.as_bytes()).is_some();
        // Most files have none of these words, and are spared the analysis.
        if bytes.len() > BOT_FILE_LIMIT
            || !["$me", "me ", "foes", "throw", "$answer"].into_iter().any(mentions)
        {
            return None;
        }
        let analysis = analyse(file, bytes, options, 0).0.analysis;
        let is_preset = |name| options.presets.iter().any(|preset| preset.name == name);
        match analysis.game_of_bot() {
            Some(game) => (!is_preset("me")).then_some(Self::Bot(game)),
            None => (analysis.needs_answer() && !is_preset("answer")).then_some(Self::Task),
        }
    }

    pub(crate) fn is_bot(self) -> bool {
        matches!(self, Self::Bot(_))
    }
}
