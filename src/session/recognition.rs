//! Works out what a file is for, from its name and its first bytes.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::bots::{BOT_FILE_LIMIT, analyse};
use super::contest_input::{START_LENGTH, starts_as_contest_input};
use super::include::file_at;
use super::options::Options;
use crate::analysis::{FileRole, OWN_TANK};
use crate::diagnostic::SourceFile;
use crate::source::{has_extension, is_special};
use crate::syntax::Game;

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
    pub(crate) fn of(file: &Arc<SourceFile>, start: &[u8], options: &Options) -> Self {
        let is_input = file.path.as_deref().is_some_and(|path| has_extension(path, &["in"]));
        if !is_input && let Some(game) = Self::game_of_bot(file, start, options) {
            Self::Bot(game)
        } else if starts_as_contest_input(&start[..start.len().min(START_LENGTH)]) {
            Self::ContestInput
        } else if is_input {
            Self::ForeignInput
        } else {
            Self::Script
        }
    }

    fn game_of_bot(file: &Arc<SourceFile>, bytes: &[u8], options: &Options) -> Option<Game> {
        let text = options.encoding.unless_utf8(bytes).decode(bytes);
        let starts_word = |at: usize| !text[..at].last().is_some_and(u8::is_ascii_alphabetic);
        let mentions =
            |word: &str| memchr::memmem::find_iter(&text, word.as_bytes()).any(starts_word);
        // Most files have none of these words, and are spared the analysis.
        let may_be_bot = bytes.len() <= BOT_FILE_LIMIT
            && ["$me", "me ", "foes", "throw"].into_iter().any(mentions)
            && !options.presets.iter().any(|preset| preset.name == OWN_TANK);
        may_be_bot.then(|| analyse(file, bytes, options, 0).0.analysis.game_of_bot())?
    }
}
