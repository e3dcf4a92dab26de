//! The pest parser, and the choice of entry rule for a line.

use pest::Parser as _;
use pest::error::InputLocation;

use super::data::LineKind;

/// Longer than any keyword.
const LONG_WORD: usize = 100;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rbc.pest"]
struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Script,
    /// An expression may stand alone.
    Prompt,
}

/// Whether a line's first word may be a keyword and yet a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Keywords {
    #[default]
    Reserved,
    /// In a counted case.
    Free,
    /// After an error, when it is not known whether the case is counted.
    Either,
}

/// What the lines so far say about the next one.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) keywords: Keywords,
    /// The kind of data line that the open case takes next. It only serves to word errors.
    pub(crate) likely: Option<LineKind>,
    /// The declared names. They only serve to word errors.
    pub(crate) names: &'a dyn KnownNames,
}

/// What the top-level statements so far have declared.
pub(crate) trait KnownNames {
    fn is_tank(&self, name: &str) -> bool;
    fn is_function(&self, name: &str) -> bool;
    /// Whether it is a function of the script or a built-in one.
    fn is_callable(&self, name: &str) -> bool;
    fn is_variable(&self, name: &str) -> bool;
}

/// The line's one statement or `}`, or `None` if it is blank. The error is how far pest came.
pub(super) fn parse_line(text: &str, keywords: Keywords) -> Result<Option<Pair<'_>>, usize> {
    // pest reads a first word again for each kind of line. The grammar takes a word of any length,
    // so a line that fails with the word cut short would fail with all of it.
    let word = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if word > LONG_WORD {
        parse_line(&[&text[..LONG_WORD], &text[word..]].concat(), keywords)
            .map_err(|stuck| if stuck < LONG_WORD { stuck } else { stuck + word - LONG_WORD })?;
    }
    let (ordinary, counted) = (|| parse(Rule::line, text), || parse(Rule::counted_line, text));
    match keywords {
        Keywords::Reserved => ordinary(),
        Keywords::Free => counted().or_else(|stuck| match ordinary() {
            // Here `1 A TURN left` is a data line with a bad angle, not a computed order.
            Ok(Some(pair)) if pair.as_rule() == Rule::computed_order && is_only_words(&pair) => {
                Err(stuck)
            }
            other => other,
        }),
        Keywords::Either => ordinary().or_else(|stuck| counted().or(Err(stuck))),
    }
}

fn is_only_words(statement: &Pair) -> bool {
    statement
        .as_str()
        .split([' ', '\t', ',', ';'])
        .all(|field| field.chars().all(char::is_alphanumeric))
}

/// The first part of what an entry rule matches, comments aside.
pub(super) fn parse(entry: Rule, text: &str) -> Result<Option<Pair<'_>>, usize> {
    Ok(parts(entry, text)?.find(|part| !matches!(part.as_rule(), Rule::comment | Rule::EOI)))
}

pub(super) fn parts(entry: Rule, text: &str) -> Result<impl Iterator<Item = Pair<'_>>, usize> {
    match Grammar::parse(entry, text) {
        Ok(pairs) => Ok(pairs.flat_map(Pair::into_inner)),
        Err(error) => match error.location {
            InputLocation::Pos(at) | InputLocation::Span((at, _)) => Err(at),
        },
    }
}
