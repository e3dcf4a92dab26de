//! What each token of a line is, for its colour.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::check::ScriptFile;
use super::names::Symbol;
use super::outline::SectionKind;
use super::text::Position;
use crate::diagnostic::Extent;
use crate::solvers::tournament::Move;
use crate::syntax::forms::Form;
use crate::syntax::{ACTIONS, NormalizedLine, Token, TokenKind, is_operator_word, tokens};

/// The most lines that are coloured at once.
const MAX_LINES: usize = 20_000;
/// A line of more bytes is not coloured.
const LONGEST_LINE: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TokenClass {
    Keyword,
    /// An action, or a move in a match.
    Action,
    Function,
    Variable,
    /// A tank or a player.
    Actor,
    Number,
    Text,
    Comment,
}

/// The tokens of a line, as far as it alone tells. In a counted case no word `is_reserved`.
pub(crate) fn classified(line: &str, is_reserved: bool) -> Vec<(Token<'_>, Option<TokenClass>)> {
    let (tokens, mut begins_statement, mut clauses) = (tokens(line), true, Vec::<&str>::new());
    let classify = |(index, &token): (usize, &Token<'_>)| {
        let form = (begins_statement && is_reserved)
            .then(|| Form::of_statement(&tokens[index..]))
            .flatten();
        let is_keyword = form.is_some() || clauses.iter().any(|word| token.is(word));
        if begins_statement {
            clauses = form.into_iter().flat_map(Form::clauses).collect();
        }
        let waits_next = token.is(";") && tokens.get(index + 1).is_some_and(|next| next.is("WAIT"));
        begins_statement = token.is("{") || token.is("}") || waits_next;
        if is_keyword { Some(TokenClass::Keyword) } else { class_of(token, line) }
    };
    tokens.iter().copied().zip(tokens.iter().enumerate().map(classify)).collect()
}

fn class_of(token: Token, line: &str) -> Option<TokenClass> {
    let is_action_or_move =
        || ACTIONS.iter().any(|action| token.is(action)) || Move::named(token.text).is_some();
    Some(match token.kind {
        TokenKind::Word if is_operator_word(token.text) => TokenClass::Keyword,
        TokenKind::Word if line[token.range().end..].starts_with('(') => TokenClass::Function,
        TokenKind::Word if is_action_or_move() => TokenClass::Action,
        TokenKind::Word | TokenKind::Symbol => return None,
        TokenKind::Numeral => TokenClass::Number,
        TokenKind::Variable => TokenClass::Variable,
        TokenKind::Quoted => TokenClass::Text,
        TokenKind::Comment => TokenClass::Comment,
    })
}

/// The coloured ranges of these lines, in order. Quoted text with values in it is left out.
pub(crate) fn coloured_ranges(
    document: ScriptFile,
    lines: RangeInclusive<usize>,
) -> Vec<(Range<Position>, TokenClass)> {
    let (outline, first) = (&document.script.outline, *lines.start());
    let end = lines.end().saturating_add(1).min(document.text.line_count());
    let lines = first..end.min(first.saturating_add(MAX_LINES));
    let (mut texts, mut counted) = (HashSet::new(), HashSet::new());
    for section in outline.sections(document.file) {
        let inner =
            lines.start.max(section.lines.start() + 1)..lines.end.min(section.lines.end() + 1);
        match section.kind {
            SectionKind::Message => texts.extend(inner.filter(|line| line != section.lines.end())),
            SectionKind::Case { is_counted: true, .. } => counted.extend(inner),
            _ => {}
        }
    }
    let actors = outline.names.uses.iter().filter(|name| {
        lines.contains(&name.place.line())
            && matches!(name.symbol, Symbol::Tank(_) | Symbol::Player)
            && name.place.file.is_same_as(document.file)
    });
    let actors: HashSet<_> =
        actors.map(|actor| (actor.place.line(), actor.place.range.start.column)).collect();
    let mut ranges = Vec::new();
    for line in lines {
        let (text, at) = (document.text.line(line), |column| Position { line, column });
        if texts.contains(&line) {
            ranges.extend((!text.is_empty()).then_some((at(0)..at(text.len()), TokenClass::Text)));
            continue;
        }
        let folded = NormalizedLine::of(if text.len() <= LONGEST_LINE { text } else { "" });
        let is_reserved = !counted.contains(&line) && !outline.continues(document.file, line);
        for (token, class) in classified(folded.text(), is_reserved) {
            let Extent { start, end } = folded.extent(token.range());
            let class =
                if actors.contains(&(line, start)) { Some(TokenClass::Actor) } else { class };
            let class =
                class.filter(|_| token.kind != TokenKind::Quoted || !token.text.contains('{'));
            ranges.extend(class.map(|class| (at(start)..at(end), class)));
        }
    }
    ranges
}
