//! Guesses what a line that has no repair was meant to be, so that the lines after it are judged fairly.

use std::rc::Rc;

use super::bad_line::{BadLine, token_is};
use super::chunk::Chunk;
use super::statement_repairs::ends_block_in_words;
use super::words;
use crate::solvers::tournament::Move;
use crate::syntax::ast::{Broken, Intent};
use crate::syntax::blocks::{Braces, Opens};
use crate::syntax::data::LineKind;
use crate::syntax::forms::{Form, is_keyword};
use crate::syntax::name::{is_name, variables_in};
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::vocabulary::is_action;

pub(super) fn intent(line: &BadLine, chunks: &[Chunk]) -> Intent {
    let Some(first) = line.tokens.first() else { return Intent::Unknown };
    let names_tank = line.is_counted()
        && line.context.likely.is_none_or(|kind| kind == LineKind::Tank)
        && chunks.len() > 2
        && chunks[1].is_numeric();
    let is_assignment =
        line.tokens.get(1).is_some_and(|token| token.text.ends_with('=') || token.is("++"))
            || (line.count("=") > 0 && (first.kind == TokenKind::Variable || first.is("[")))
            || (token_is(&line.tokens, 1, ",")
                && line.count("=") == 1
                && line.count(",") < 5
                && line.context.likely.is_none());
    match Form::of_statement(&line.tokens).filter(|_| !names_tank).map(|form| form.intent) {
        Some(Intent::Start) if line.ends_with("END") => Intent::Statement,
        Some(Intent::End) if ends_block_in_words(line) => Intent::Statement,
        Some(Intent::Line(_) | Intent::Open(_)) if chunks.len() == 2 && looks_like_title(line) => {
            Intent::Unknown
        }
        Some(Intent::Block) if !is_keyword(first.text) && looks_like_title(line) => Intent::Unknown,
        Some(intent) => intent,
        None if first.is("{") || first.is("}") || line.ends_with("{") => Intent::Block,
        None if words::is_one_of(first.text, &["elif", "elsif"]) => Intent::Block,
        None if is_assignment && !first.is("=") && !first.is("==") => Intent::Statement,
        None => data_intent(line, chunks),
    }
}

/// Whether it is prose that starts with a capital, or a rule of dashes.
pub(super) fn looks_like_title(line: &BadLine) -> bool {
    let is_prose = |token: &Token| match token.kind {
        TokenKind::Word | TokenKind::Numeral => true,
        TokenKind::Symbol => !token.text.contains(['$', '{', '}', '[', ']', '<', '>', '+', ';']),
        _ => false,
    };
    let Some(first) = line.tokens.first() else { return false };
    let is_heading = first.text.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    let is_keyword =
        Form::of_statement(&line.tokens).is_some() && !first.text.ends_with(char::is_lowercase);
    let is_rule = line.text(line.whole()).starts_with(['-', '=', '*']) && line.whole().len() > 2;
    (is_rule || is_heading && !is_keyword) && line.tokens.iter().all(is_prose)
}

fn data_intent(line: &BadLine, chunks: &[Chunk]) -> Intent {
    use LineKind::{Match, Order, Tank};
    let Some(first) = chunks.first() else { return Intent::Unknown };
    let any_at = |places: &[usize], test: fn(&str) -> bool| {
        places.iter().filter_map(|&at| chunks.get(at)).any(|chunk| test(chunk.text))
    };
    let likely = line.context.likely;
    let numbers = chunks.iter().filter(|chunk| chunk.is_numeric()).count();
    let values =
        chunks[1..].iter().filter(|chunk| chunk.is_numeric() || chunk.is_computed()).count();
    let is_on_grid = |chunks: &[Chunk]| {
        chunks.iter().all(|chunk| chunk.is_integer() && chunk.text.ends_with('0'))
    };
    let is_call = token_is(&line.tokens, 1, "(") && first.text.contains('(');
    let only_words = chunks.iter().all(|chunk| is_name(chunk.text) || chunk.is_computed_field());
    let has_operator = chunks.iter().any(|chunk| ["+", "-", "*", "/", "%"].contains(&chunk.text));
    let is_variable = first.text.starts_with('$');

    Intent::Line(match chunks {
        _ if any_at(&[1, 2], is_action) || (is_action(first.text) && values < 2) => Order,
        _ if any_at(&[1, 2, 3], |word| Move::named(word).is_some()) => Match,
        _ if numbers == chunks.len() => match (numbers, likely) {
            (3.., Some(Match)) => Match,
            (4.., _) | (3, Some(Tank)) => Tank,
            (3, _) if is_on_grid(chunks) => Tank,
            (1, Some(kind)) if line.is_counted() => kind,
            (1, None) if line.is_counted() => return Intent::Unknown,
            _ => return Intent::Header,
        },
        [_, second, ..] if is_variable && !is_name(second.text) && second.text.len() == 1 => {
            return Intent::Statement;
        }
        [_] | [_, _, _, _, _, ..] if is_variable || is_call => return Intent::Statement,
        _ if chunks.len() <= 4 && any_at(&[1, 2], |word| !words::actions_like(word).is_empty()) => {
            Order
        }
        // `n + 1` and `what is 2 + 2` are no tanks.
        _ if has_operator && values < 4 && !first.is_numeric() && !is_variable && !is_call => {
            return Intent::Unknown;
        }
        _ if !first.is_numeric() && values >= 2 && chunks.len() - values <= 3 => Tank,
        [_, _, third, _] if first.is_numeric() && third.is_numeric() => Match,
        _ if first.is_numeric() => match likely {
            Some(Match) => Match,
            Some(_) => Order,
            None if chunks.len() == 2 => return Intent::Header,
            None => return Intent::Unknown,
        },
        _ if line.context.names.is_tank(first.text) || (is_variable && only_words) => Order,
        [_, _, _, _] if only_words && likely == Some(Match) => Match,
        [_, x]
            if is_name(first.text)
                && x.is_integer()
                && (likely == Some(Tank) || is_on_grid(&[*x])) =>
        {
            Tank
        }
        _ if is_variable || is_call => return Intent::Statement,
        _ => return Intent::Unknown,
    })
}

/// The line as a statement: what it was meant to be, and the names in it.
pub(super) fn broken(line: &BadLine, intent: Intent, chunks: &[Chunk]) -> Broken {
    let tokens = &line.tokens;
    let declares = intent == Intent::Definition || token_is(tokens, 0, "FOR");
    let variables = tokens.iter().enumerate().filter(|&(at, token)| match token.kind {
        TokenKind::Word => {
            declares || token_is(tokens, at + 1, "=") || (at == 1 && tokens[0].is("LET"))
        }
        kind => kind == TokenKind::Variable,
    });
    // A value in quoted text may read any variable.
    let quoted = tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Quoted)
        .flat_map(|token| variables_in(token.text));
    let variables = variables.map(|(_, token)| token.text.trim_start_matches('$')).chain(quoted);
    let words = tokens.iter().filter(|token| token.kind == TokenKind::Word).map(|token| token.text);
    // A name that has run into the number after it, or has a character too many, could be any.
    let is_garbled = |first: &Chunk| {
        !is_name(first.text) || (chunks.len() < 4 && first.text.ends_with(char::is_numeric))
    };
    let is_nameless =
        intent == Intent::Line(LineKind::Tank) && chunks.first().is_some_and(is_garbled);
    Broken {
        intent,
        words: words.filter(|_| !is_nameless).map(Rc::from).collect(),
        variables: variables.map(Rc::from).collect(),
        body: Vec::new(),
    }
}

pub(super) fn braces(line: &BadLine, intent: Intent) -> Braces {
    let leading = usize::from(token_is(&line.tokens, 0, "}"));
    let (opened, closed) = (line.count("{"), line.count("}") - leading);
    let lacks_brace = matches!(intent, Intent::Block | Intent::Definition)
        && opened == 0
        && (leading == 0 || line.tokens.len() > 2 || line.count("ELSE") > 0);
    // The tokens stop short of the `{` where the line is too long or nests too deep.
    let rest = &line.folded.text()[line.whole().end..];
    let is_cut_short = rest.trim_end().ends_with('{') && !rest.trim_start().starts_with('#');
    let opens = if line.ends_with("{") {
        Opens::Yes
    } else if opened > closed || lacks_brace || is_cut_short {
        Opens::Perhaps
    } else {
        Opens::No
    };
    Braces {
        closes: leading == 1 || closed > opened,
        opens,
        are_many: opened.abs_diff(closed + leading) > 1,
    }
}
