//! Small helpers that keep messages uniform, and users' text harmless on a terminal.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::io;

use crate::language::tr;

/// Long enough for any valid name.
const QUOTE_LIMIT: usize = 70;

/// Whether a terminal would obey the character, reorder text for it, or show nothing.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
            | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}

/// Spells out control and direction characters, as in `<U+001B>`.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    spell_out(text, is_hidden)
}

/// Like [`visible`], for text whose line ends and tabs are meant.
pub(crate) fn visible_lines(text: &str) -> Cow<'_, str> {
    spell_out(text, |character| is_hidden(character) && !matches!(character, '\n' | '\t'))
}

fn spell_out(text: &str, hidden: impl Fn(char) -> bool) -> Cow<'_, str> {
    // Without an early exit, the compiler tests many bytes at once.
    let is_plain_ascii =
        text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'));
    if is_plain_ascii || !text.chars().any(&hidden) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            _ if !hidden(character) => shown.push(character),
            '\n' => shown.push_str("\\n"),
            '\t' => shown.push_str("\\t"),
            _ => _ = write!(shown, "<U+{:04X}>", u32::from(character)),
        }
    }
    shown.into()
}

/// The first `limit` characters, with an ellipsis if there are more.
pub(crate) fn clipped(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A message as the start of a line of its own.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The user's own text, as a message cites it.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, QUOTE_LIMIT))
}

/// Joins a sentence or a label to the text that explains it.
pub(crate) fn explained(subject: &str, explanation: &str) -> String {
    tr!("{subject}: {explanation}", subject, explanation)
}

/// `A`, `A and B`, `A, B and C`.
pub(crate) fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let (mut items, mut list) = (items.into_iter().peekable(), String::new());
    while let Some(item) = items.next() {
        if !list.is_empty() {
            list.push_str(if items.peek().is_some() { tr!(", ") } else { tr!(" and ") });
        }
        list.push_str(item.as_ref());
    }
    list
}

/// Writes ascending numbers with each run of neighbours as a range, such as `1-3`.
pub(crate) fn ranges(numbers: impl Iterator<Item = usize>, separator: &str) -> String {
    let numbers: Vec<_> = numbers.collect();
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(separator)
}

/// `1,000,000`.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// The system's reason, without its error number.
pub(crate) fn io_reason(error: &io::Error) -> String {
    let reason = match (error.kind(), error.raw_os_error()) {
        // The system's own sentences are in English, except on Windows, which has several for each.
        (io::ErrorKind::NotFound, Some(_)) => tr!("no such file or directory").into(),
        (io::ErrorKind::PermissionDenied, Some(_)) => tr!("permission denied").into(),
        (io::ErrorKind::IsADirectory, _) => tr!("it is a folder").into(),
        (io::ErrorKind::NotADirectory, Some(_)) => tr!("a part of the path is not a folder").into(),
        (io::ErrorKind::AlreadyExists, Some(_)) => tr!("the file exists already").into(),
        (io::ErrorKind::StorageFull, Some(_)) => tr!("no space left on device").into(),
        (io::ErrorKind::QuotaExceeded, Some(_)) => tr!("disk quota exceeded").into(),
        (io::ErrorKind::FileTooLarge, Some(_)) => tr!("file too large").into(),
        (io::ErrorKind::ReadOnlyFilesystem, Some(_)) => tr!("read-only file system").into(),
        (io::ErrorKind::OutOfMemory, _) => tr!("out of memory").into(),
        // `ERROR_INVALID_NAME`, as for a pattern that matches nothing.
        (_, Some(123)) if cfg!(windows) => {
            tr!("the file name is not valid, or no file matches it").into()
        }
        (io::ErrorKind::InvalidFilename, Some(_)) => tr!("file name too long").into(),
        _ => error.to_string(),
    };
    let reason = reason.split(" (os error").next().unwrap_or_default();
    let mut characters = reason.trim_end_matches('.').chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [999, 1000, 100_000, 1_000_000].map(grouped),
            ["999", "1,000", "100,000", "1,000,000"]
        );
    }

    #[test]
    fn hidden_characters_are_spelt_out() {
        assert_eq!(visible("a\x1b[2J\u{202e}\n坦"), "a<U+001B>[2J<U+202E>\\n坦");
        assert_eq!(visible_lines("a\tb\n\r"), "a\tb\n<U+000D>");
    }
}
