//! What makes a name, whether it is typed or computed.

use super::fast::is_plain_name;
use super::forms::is_keyword;
use super::grammar::{Rule, parse};
use super::normalized_line::fold;
use super::vocabulary::NAME_LIMIT;
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::language::tr;

/// Whether the text is one word that could name a tank or a player, whatever its length.
pub(super) fn is_name(text: &str) -> bool {
    is_plain_name(text) || parse(Rule::whole_name, text).is_ok()
}

/// Whether the name means itself without quotes, where full-width characters are folded.
pub(crate) fn reads_back(name: &str) -> bool {
    fold(name).is_none()
}

/// The quoted text that gives this value.
pub(crate) fn as_text(value: &str) -> String {
    let mut text = String::new();
    for character in value.chars() {
        match character {
            '"' | '\\' | '{' | '}' => text.extend(['\\', character]),
            '\n' => text.push_str("\\n"),
            '\t' => text.push_str("\\t"),
            // It would end the line, and has no escape.
            '\r' => text.push_str("{chr(13)}"),
            _ => text.push(character),
        }
    }
    format!("\"{text}\"")
}

/// The field of a line that gives this value: a bare word where that will do.
pub(crate) fn as_field(value: &str) -> String {
    let is_bare = is_name(value) && reads_back(value) && !is_keyword(value);
    if is_bare { value.to_owned() } else { as_text(value) }
}

pub(crate) fn check_name(name: &str, span: &Span) -> Result<(), Diagnostic> {
    check_name_length(name, || span.clone())?;
    if is_name(name) { Ok(()) } else { Err(invalid_name(name, span.clone())) }
}

pub(super) fn check_name_length(name: &str, span: impl FnOnce() -> Span) -> Result<(), Diagnostic> {
    let length = name.chars().count();
    if length <= NAME_LIMIT {
        return Ok(());
    }
    let message = tr!(
        "this name has {length} characters, more than the limit of {name_limit}",
        length,
        name_limit = NAME_LIMIT
    );
    Err(Diagnostic::error(Code::NameTooLong, span(), message).with_help(tr!("use a shorter name")))
}

pub(super) fn invalid_name(text: &str, span: Span) -> Diagnostic {
    Diagnostic::error(
        Code::InvalidName,
        span,
        tr!("{name} is not a valid name", name = quoted(text)),
    )
    .with_help(tr!("a name starts with a letter or `_`, followed by letters, digits or `_`"))
}

/// The names that follow a `$` in a text that need not parse.
pub(crate) fn variables_in(text: &str) -> impl Iterator<Item = &str> {
    let is_boundary = |c: char| !c.is_alphanumeric() && c != '_';
    text.split('$').skip(1).filter_map(move |rest| rest.split(is_boundary).next())
}
