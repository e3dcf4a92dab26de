//! Small helpers that keep messages uniform, and users' text harmless on a terminal.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::io;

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

/// The user's own text, as a message cites it.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, QUOTE_LIMIT))
}

/// `1 tank`, `2 tanks`, `3 matches`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    match count.to_string() {
        one if one == "1" => format!("1 {noun}"),
        many if noun.ends_with("ch") => format!("{many} {noun}es"),
        many => format!("{many} {noun}s"),
    }
}

/// `A`, `A and B`, `A, B and C`.
pub(crate) fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let (mut items, mut list) = (items.into_iter().peekable(), String::new());
    while let Some(item) = items.next() {
        if !list.is_empty() {
            list.push_str(if items.peek().is_some() { ", " } else { " and " });
        }
        list.push_str(item.as_ref());
    }
    list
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
        // Windows has several sentences for this, and the manual only one.
        (io::ErrorKind::NotFound, Some(_)) => "no such file or directory".into(),
        // `ERROR_INVALID_NAME`, as for a pattern that matches nothing.
        (_, Some(123)) if cfg!(windows) => "no file has or can have that name".into(),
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
