//! Keeps the paths of `BOT` and `read` right when the lines are written into a file in another folder.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::files::Storage;
use crate::cases::is_bot_path;
use crate::diagnostic::{SourceFile, Span, quoted};
use crate::language::tr;
use crate::session::FileMention;
use crate::syntax::{TokenKind, as_text, tokens};

/// The new fields of the `BOT` lines, and the new arguments of `read`.
#[derive(Default)]
pub(super) struct SavedPaths {
    /// The edits of each line, from right to left. The key is the line's file and number.
    edits: HashMap<(*const SourceFile, u64), Vec<(Span, String)>>,
    pub(super) warnings: Vec<String>,
}

impl SavedPaths {
    pub(super) fn for_folder<'a>(
        mentions: impl Iterator<Item = &'a FileMention>,
        folder: &Path,
        storage: &dyn Storage,
    ) -> Self {
        // One field in a loop or a function may have named many bots.
        let mut fields = IndexMap::<_, Vec<&FileMention>>::new();
        for mention in mentions {
            let span = mention.span.on_first_line();
            let place = (Arc::as_ptr(&span.line.file), span.line.number);
            let named = fields.entry((place, Reverse(span.extent.start))).or_default();
            if named.iter().all(|other| other.source != mention.source) {
                named.push(mention);
            }
        }
        fields.sort_by_cached_key(|&((_, number), start), _| (number, start));
        let mut paths = Self::default();
        for ((place, _), named) in fields {
            let (span, prefix) = (&named[0].span, prefix_of(named[0], folder, storage));
            let is_uniform = named.iter().all(|other| prefix_of(other, folder, storage) == prefix);
            if !is_uniform || prefix.is_some() && span.crosses_lines() {
                let (field, line) = (quoted(span.text()), span.line_number());
                paths.warnings.push(tr!(
                    "the paths that {field} gives in line {line} are wrong for that folder",
                    field,
                    line
                ));
            } else if let Some(prefix) = prefix {
                let edit = (span.on_first_line(), with_prefix(named[0], &prefix, folder));
                paths.edits.entry(place).or_default().push(edit);
            }
        }
        paths
    }

    /// The line with its new fields, if it has any.
    pub(super) fn edited(&self, file: &SourceFile, number: u64, line: &str) -> Option<String> {
        let mut line = line.to_owned();
        for (span, field) in self.edits.get(&(std::ptr::from_ref(file), number))? {
            if line.get(span.extent.range()) == Some(span.text()) {
                line.replace_range(span.extent.range(), field);
            }
        }
        Some(line)
    }
}

/// What leads from the folder to the one that the bot's path starts in. `None` if the path can stay.
fn prefix_of(mention: &FileMention, folder: &Path, storage: &dyn Storage) -> Option<String> {
    let (from, to) =
        (storage.resolved_folder(folder)?, storage.resolved_folder(mention.folder()?)?);
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other);
    let shared: Vec<_> = shared.map(|(component, _)| component).collect();
    let path: PathBuf = if from == to {
        return None;
    } else if shared.iter().any(|component| matches!(component, Component::Normal(_))) {
        let ups = from.components().skip(shared.len()).map(|_| Component::ParentDir);
        ups.chain(to.components().skip(shared.len())).collect()
    } else {
        to
    };
    let path = path.to_string_lossy().replace(r"\\?\UNC\", r"\\");
    // Windows takes `/` too, except in the paths that `canonicalize` gives.
    Some(path.trim_start_matches(r"\\?\").replace(MAIN_SEPARATOR, "/") + "/")
}

/// The field as it must be written in `folder`, from which `prefix` leads to where its path starts.
fn with_prefix(mention: &FileMention, prefix: &str, folder: &Path) -> String {
    let FileMention { span, source, .. } = mention;
    match tokens(span.text())[..] {
        [text] if text.kind == TokenKind::Quoted && !text.text.contains('{') => {
            // Saved into `hw`, the path `hw/bot.rbc` becomes `bot.rbc`, and not `../hw/bot.rbc`.
            let folder = folder.to_str().filter(|_| mention.folder() == Some(Path::new("")));
            match folder.and_then(|folder| source.strip_prefix(folder)?.strip_prefix('/')) {
                Some(within) if is_bot_path(within) => as_text(within),
                _ => as_text(&format!("{prefix}{source}")),
            }
        }
        _ => {
            let mut text = as_text(prefix);
            text.insert_str(text.len() - 1, &format!("{{{}}}", span.text()));
            text
        }
    }
}
