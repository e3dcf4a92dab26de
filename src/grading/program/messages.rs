//! Reads a compiler's errors and warnings, each of which starts as `file:line:column: error:`.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::language::SourceLanguage;
use super::source::{Source, SourceText};
use super::tokens::tokens;

/// A flood of errors says no more than its start does.
const MAX_MESSAGES: usize = 200;

pub(super) struct CompilerMessage<'a> {
    pub(super) is_error: bool,
    pub(super) text: String,
    pub(super) file: &'a SourceText,
    /// The word or the character that it points at.
    pub(super) range: Range<usize>,
}

impl CompilerMessage<'_> {
    /// Whether it has any of these phrases. Each compiler has its own words.
    pub(super) fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.text.contains(phrase))
    }
}

/// `names` are those under which the compiler has seen the source's files.
pub(super) fn parse<'a>(
    output: &str,
    source: &'a Source,
    names: &[&str],
) -> Vec<CompilerMessage<'a>> {
    let lines: Vec<_> = output.lines().collect();
    let mut messages = Vec::new();
    // An error inside a library's header is shown at the user's line that led to it.
    let mut place = None;
    for (index, line) in lines.iter().enumerate() {
        if messages.len() == MAX_MESSAGES {
            break;
        }
        let line = line.trim_start_matches("In file included").trim_start();
        let line = line.trim_start_matches("from ").trim_start_matches("./");
        for (name, file) in names.iter().zip(&source.files) {
            let Some(rest) = line.strip_prefix(name).and_then(|rest| rest.strip_prefix(':')) else {
                continue;
            };
            let mut numbers = rest.split([':', ',']).map_while(|number| number.parse().ok());
            // javac gives the column only by a caret under the quoted line.
            let caret = || Some(lines.get(index + 2)?.find('^')? + 1);
            if let Some(number) = numbers.next() {
                place = Some((file, number, numbers.next().or_else(caret).unwrap_or(1)));
            }
        }
        let message = if let Some((_, rest)) = line.split_once(": undefined reference to ") {
            undefined_name(rest.trim_matches(['`', '\'']), source)
        } else {
            severity_and_text(line).zip(place).map(|((is_error, text), (file, number, column))| {
                let range = word_at(file, source.language, number, column);
                CompilerMessage { is_error, text: text.to_owned(), file, range }
            })
        };
        messages.extend(message);
    }
    messages
}

/// Whether the line reports an error or a warning at some line of a file, and its text.
fn severity_and_text(line: &str) -> Option<(bool, &str)> {
    let (place, rest) = line.split_once(": ")?;
    let (severity, text) = rest.split_once(": ")?;
    let is_error = severity.starts_with("error") || severity == "fatal error";
    let has_line = place.rsplit_once(':')?.1.parse::<usize>().is_ok();
    (has_line && (is_error || severity == "warning")).then_some((is_error, text))
}

/// The linker gives no line, so the error is shown where the name first occurs.
fn undefined_name<'a>(signature: &str, source: &'a Source) -> Option<CompilerMessage<'a>> {
    let name = signature.split('(').next()?.rsplit(':').next()?;
    let (file, token) = source.tokens().find_map(|(file, tokens)| {
        Some((file, tokens.into_iter().find(|token| token.text == name)?))
    })?;
    let text = format!("undefined reference to '{signature}'");
    Some(CompilerMessage { is_error: true, text, file, range: token.range() })
}

fn word_at(
    file: &SourceText,
    language: SourceLanguage,
    number: usize,
    column: usize,
) -> Range<usize> {
    let end = file.text.trim_end().len();
    let Some((start, line)) = file.line(number) else { return end..end };
    // GCC counts the columns of a terminal, and the other compilers count characters.
    let is_by_width = matches!(language, SourceLanguage::C | SourceLanguage::Cpp);
    let mut columns = 0;
    let mut characters = line.char_indices().skip_while(|(_, character)| {
        columns += character.width().filter(|_| is_by_width).unwrap_or(1);
        columns < column
    });
    let offset = characters.next().map_or(line.len(), |(offset, _)| offset);
    let line_tokens = tokens(line, language);
    let token = line_tokens.iter().find(|token| token.range().end > offset).or(line_tokens.last());
    let range = token.map_or(0..0, |token| token.range());
    start + range.start..start + range.end
}
