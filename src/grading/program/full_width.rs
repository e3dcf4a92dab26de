//! Full-width characters in a source, as a Chinese keyboard types them or a textbook prints them.

use indexmap::IndexMap;

use super::source::{Source, SourceText};
use super::tokens::{Token, tokens};
use crate::diagnostic::{Code, Diagnostic, grouped};
use crate::language::{tr, trn};
use crate::syntax::ascii_for;

/// What the author meant by the character, if that is another one.
fn meant_by(character: char) -> Option<char> {
    let ascii = match character {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '《' => '<',
        '》' => '>',
        _ if character.is_whitespace() && !character.is_ascii() => ' ',
        _ => ascii_for(character),
    };
    (ascii != character).then_some(ascii)
}

/// Each such character of the token, with its offset in the file and its replacement.
fn strays(token: Token) -> impl Iterator<Item = (usize, char, char)> {
    // Inside a string, only the backslash is surely a mistake.
    let characters =
        token.text.char_indices().filter(move |(_, it)| !token.is_literal() || *it == '＼');
    characters.filter_map(move |(at, it)| Some((token.start + at, it, meant_by(it)?)))
}

/// Whether the line at this offset has such a character outside its strings and comments.
pub(super) fn is_on_line(source: &Source, file: &SourceText, offset: usize) -> bool {
    let line = file.span(offset..offset);
    let tokens = tokens(&line.line.text, source.language);
    tokens.into_iter().filter(|token| !token.is_literal()).flat_map(strays).next().is_some()
}

/// One error for each character, at its first place.
pub(super) fn errors(source: &Source) -> Vec<Diagnostic> {
    let mut found = IndexMap::new();
    for (file, tokens) in source.tokens() {
        for (offset, character, ascii) in tokens.into_iter().flat_map(strays) {
            found.entry((character, ascii)).or_insert((file, offset, 0)).2 += 1;
        }
    }
    let error = |((character, ascii), (file, offset, count)): (
        (char, char),
        (&SourceText, usize, usize),
    )| {
        let name = if ascii == ' ' {
            tr!("the space U+{code}", code = format!("{:04X}", u32::from(character)))
        } else {
            format!("`{character}`")
        };
        let message = trn!(
            grouped(count),
            "{name} is not an ASCII character; it occurs {count} time",
            "{name} is not an ASCII character; it occurs {count} times, first here",
            name
        );
        let help = if ascii == ' ' {
            tr!("replace each with an ordinary space; copy this one into your editor's Find and Replace").to_owned()
        } else {
            tr!("replace each with `{ascii}`, typed with the English keyboard", ascii)
        };
        let span = file.span(offset..offset + character.len_utf8());
        Diagnostic::error(Code::FullWidthSource, span, message).with_help(help)
    };
    found.into_iter().map(error).collect()
}

/// The source with all of them replaced.
pub(super) fn corrected(source: &Source) -> Source {
    let correct = |(file, tokens): (&SourceText, Vec<Token>)| {
        let (mut text, mut done) = (String::new(), 0);
        for (offset, character, ascii) in tokens.into_iter().flat_map(strays) {
            text.push_str(&file.text[done..offset]);
            text.push(ascii);
            done = offset + character.len_utf8();
        }
        SourceText { name: file.name.clone(), text: text + &file.text[done..], ..*file }
    };
    let (files, include_folders) =
        (source.tokens().map(correct).collect(), source.include_folders.clone());
    Source { language: source.language, files, include_folders }
}
