//! Cuts a source into words, symbols and literals, well enough to find names and stray characters.

use std::ops::Range;

use super::language::SourceLanguage;

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    /// A literal has its quotes.
    pub(super) text: &'a str,
    pub(super) start: usize,
}

impl Token<'_> {
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_literal(self) -> bool {
        self.text.len() > 1 && self.text.starts_with(['"', '\''])
    }

    pub(super) fn is_word(self) -> bool {
        self.text.starts_with(is_word_character)
    }
}

/// Leaves out comments and ASCII whitespace.
pub(super) fn tokens(source: &str, language: SourceLanguage) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        if let Some(length) = comment_length(rest, language) {
            start += length;
            continue;
        }
        let word = || rest.find(|character| !is_word_character(character)).unwrap_or(rest.len());
        let length = literal_length(rest).unwrap_or_else(|| word().max(first.len_utf8()));
        if !first.is_ascii_whitespace() {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

/// The text of each token.
pub(super) fn words(source: &str, language: SourceLanguage) -> Vec<&str> {
    tokens(source, language).iter().map(|token| token.text).collect()
}

fn comment_length(text: &str, language: SourceLanguage) -> Option<usize> {
    let kinds: &[_] = match language {
        SourceLanguage::Python => &[("#", "\n")],
        _ => &[("//", "\n"), ("/*", "*/")],
    };
    let (open, close) = kinds.iter().find(|(open, _)| text.starts_with(open))?;
    Some(text[open.len()..].find(close).map_or(text.len(), |end| open.len() + end + close.len()))
}

/// A quote that is not closed ends with its line. Only triple quotes span lines.
fn literal_length(text: &str) -> Option<usize> {
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))?;
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((offset, character)) = characters.next() {
        match character {
            _ if text[offset..].starts_with(quote) => return Some(offset + quote.len()),
            '\n' if quote.len() == 1 => return Some(offset),
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
    Some(text.len())
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}
