//! Repairs of single tokens: misspelt words, and the symbols of other languages.

use super::bad_line::{BadLine, Finding, token_is};
use super::mistake::{FieldOf, Mistake};
use super::statement_repairs::has_condition;
use super::words::{self, NearWord};
use crate::diagnostic::visible;
use crate::language::msg;
use crate::syntax::ast::Intent;
use crate::syntax::data::LineKind;
use crate::syntax::forms::{FieldKind, Form, is_keyword};
use crate::syntax::grammar::{Rule, parse};
use crate::syntax::name::is_name;
use crate::syntax::normalized_line::{NormalizedLine, ascii_for};
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::vocabulary::is_action;

/// Operators of other languages, and ours for them.
const FOREIGN_OPERATORS: [(&str, &str); 8] = [
    ("&&", "AND"),
    ("||", "OR"),
    ("!", "NOT"),
    ("<>", "!="),
    ("===", "=="),
    ("!==", "!="),
    ("=>", ">="),
    ("=<", "<="),
];
const QUOTES: [&str; 8] = ["'", "`", "‘", "’", "“", "”", "「", "」"];

pub(super) fn find(line: &BadLine, found: &mut Vec<Finding>) {
    found.extend(foreign_comment(line.folded, &line.tokens));
    found.extend(wrong_quotes(line));
    found.extend(line.tokens.windows(2).filter_map(format_prefix));
    found.extend(
        line.tokens.iter().filter_map(|&token| symbol(line, token).or(numeral(line, token))),
    );
    found.extend(final_punctuation(&line.tokens));
    for statement in line.statements() {
        for (index, _) in
            statement.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Word)
        {
            respell(line, statement, index, found);
        }
    }
}

/// The first `//` or `/*` that is not between the quotes of another language.
fn slashes(tokens: &[Token]) -> Option<usize> {
    let mut is_quoted = false;
    tokens.iter().position(|token| {
        is_quoted ^= QUOTES.contains(&token.text);
        !is_quoted && (token.is("//") || token.is("/*"))
    })
}

/// Whether the token is a `//` between two values, with which Python divides.
fn may_divide(tokens: &[Token], at: usize) -> bool {
    let is_value = |token: Token| {
        token.ends_operand()
            && token.kind != TokenKind::Quoted
            && !is_keyword(token.text)
            && !is_action(token.text)
    };
    let is_word =
        |token: &Token| token.kind == TokenKind::Word && token.starts_operand() && !token.is("if");
    let is_prose = tokens.get(at + 1..at + 3).is_some_and(|words| words.iter().all(is_word));
    let has_divisor = tokens
        .get(at + 1)
        .is_some_and(|token| token.starts_operand() || token.is("-") || token.is("="));
    tokens[at].is("//") && at > 0 && is_value(tokens[at - 1]) && has_divisor && !is_prose
}

/// A word alone after `//` is likelier a comment than a divisor.
pub(in crate::syntax) fn start_of_foreign_comment(tokens: &[Token]) -> Option<usize> {
    slashes(tokens).filter(|&at| {
        let is_code =
            |token: &Token| ["(", ")", "[", "]", "{", "+", "*", "//", "=="].contains(&token.text);
        !may_divide(tokens, at)
            || (tokens[at + 1].kind == TokenKind::Word && !tokens.get(at + 2).is_some_and(is_code))
    })
}

pub(super) fn foreign_comment(line: &NormalizedLine, tokens: &[Token]) -> Option<Finding> {
    let at = slashes(tokens)?;
    let opener = tokens[at];
    if start_of_foreign_comment(tokens).is_none() {
        return Some(
            Finding::new(Mistake::ForeignOperator, opener.range()).write("/").safe_if(false),
        );
    }
    let end = line.text().trim_end().len();
    let comment = &line.text()[opener.range().end..end];
    let comment = if opener.is("/*") { comment.strip_suffix("*/")?.trim_end() } else { comment };
    // Of the fields of a data line, only an angle can be computed.
    let ends_data = parse(Rule::counted_line, &line.text()[..opener.start]).is_ok()
        && !tokens[..at].iter().any(|token| token.is("TURN"));
    let is_clear = !comment.contains("*/") && (ends_data || !may_divide(tokens, at));
    // The comment is rewritten whole, so that nothing in it is taken for another mistake.
    let typed = line.span(opener.range().end..opener.range().end + comment.len());
    let finding = Finding::new(Mistake::ForeignComment, opener.range());
    Some(finding.replace(opener.start..end, format!("#{}", typed.text())).safe_if(is_clear))
}

/// A line that ends as a sentence does.
fn final_punctuation(tokens: &[Token]) -> Option<Finding> {
    let [.., before, last] = tokens else { return None };
    let is_sentence = before.ends_operand() && [".", "?"].contains(&last.text);
    is_sentence.then(|| Finding::new(Mistake::FinalPunctuation, last.range()).write("").costing(1))
}

fn wrong_quotes(line: &BadLine) -> Vec<Finding> {
    let quotes: Vec<_> = line.tokens.iter().filter(|token| QUOTES.contains(&token.text)).collect();
    let pairs = quotes.as_chunks().0.iter().map(|[open, close]| {
        let is_plain = !line.text(open.start..close.start).contains(['{', '\\', '"']);
        let finding = Finding::new(Mistake::WrongQuotes, open.range()).write("\"");
        finding.replace(close.range(), "\"").safe_if(is_plain)
    });
    pairs.collect()
}

/// Python's `f"{name}"`.
fn format_prefix(pair: &[Token]) -> Option<Finding> {
    let (prefix, text) = (pair[0], pair[1]);
    if !prefix.is("f") || text.kind != TokenKind::Quoted || prefix.range().end != text.start {
        return None;
    }
    let pieces = text.text.split('{').map(|piece| match piece.split_once('}') {
        Some((name, _)) if is_name(name) => format!("${piece}"),
        _ => piece.to_owned(),
    });
    let finding = Finding::new(Mistake::Unexpected(None), prefix.range());
    let written = pieces.collect::<Vec<_>>().join("{");
    Some(finding.replace(prefix.start..text.range().end, written).costing(1).safe_if(false))
}

fn symbol(line: &BadLine, token: Token) -> Option<Finding> {
    if token.kind == TokenKind::Symbol && visible(token.text) != token.text {
        return Some(Finding::new(Mistake::HiddenCharacter, token.range()).write(""));
    }
    let ascii: String = token.text.chars().map(ascii_for).collect();
    if token.kind == TokenKind::Symbol && ascii != token.text {
        return Some(Finding::new(Mistake::FullWidth, token.range()).write(ascii));
    }
    let ours = words::look_up(token.text, &FOREIGN_OPERATORS)?;
    let text = line.folded.text();
    let pad = |neighbour: Option<char>| {
        let touches = neighbour
            .is_some_and(|character| !character.is_whitespace() && !"([".contains(character));
        if touches && ours.starts_with(char::is_alphabetic) { " " } else { "" }
    };
    let before = pad(text[..token.start].chars().next_back());
    let after = pad(text[token.range().end..]
        .chars()
        .next()
        .map(|next| if "([".contains(next) { '_' } else { next }));
    // Outside a condition, `=>` is more likely the arrow of an anonymous function.
    let is_clear = !token.is("=>") || line.statements().any(has_condition);
    let finding = Finding::new(Mistake::ForeignOperator, token.range());
    Some(finding.write([before, ours, after].concat()).safe_if(is_clear))
}

/// `90.0`, `9O` and `2s`.
fn numeral(line: &BadLine, token: Token) -> Option<Finding> {
    let digits = token.text.find(|c: char| !c.is_ascii_digit());
    let (number, rest) = token.text.split_at(digits.filter(|_| token.kind == TokenKind::Numeral)?);
    let finding = Finding::new(Mistake::NotAnInteger(None), token.range()).costing(1);
    if rest.strip_prefix('.').is_some_and(|zeros| zeros.bytes().all(|byte| byte == b'0')) {
        // A number that is divided, stored or passed on may be meant to give fractions, and `1.000`
        // may be a thousand.
        let is_computed_with = line
            .tokens
            .iter()
            .any(|other| other.text.contains(['/', '=', '(', '[']) || other.is("RETURN"));
        Some(finding.write(number).safe_if(!is_computed_with && rest != ".000"))
    } else if rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'O') {
        Some(finding.write(token.text.replace('O', "0")))
    } else {
        words::is_filler(rest).then(|| finding.write(number).safe_if(false))
    }
}

/// Offers each word of the language that may stand here, and that this one is like.
fn respell(line: &BadLine, statement: &[Token], index: usize, found: &mut Vec<Finding>) {
    let (token, form) = (statement[index], Form::of_statement(statement));
    let is_call = statement
        .get(index + 1)
        .is_some_and(|next| next.is("(") && next.start == token.range().end);
    // `f($a) {` lacks its `DEF`, and is no `IF`.
    let is_function = is_call && (index > 0 || token.text.len() <= 2);
    let names = line.context.names;
    if names.is_tank(token.text) || names.is_function(token.text) || is_function {
        return;
    }
    if let Some(angle) = words::turn_towards(token.text)
        && index > 0
        && statement[index - 1].is("TURN")
    {
        let line = Intent::Line(LineKind::Order);
        let field = FieldOf { line, name: msg!("angle"), kind: FieldKind::Angle };
        let finding = Finding::new(Mistake::NotAnInteger(Some(field)), token.range());
        found.push(finding.write(angle.to_string()).costing(1));
    }
    // `TURN90` and `WAIT2` lack a blank.
    let word = token.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &token.text[word.len()..];
    let mut offer = |mistake, like: &dyn Fn(&str) -> Vec<NearWord>, is_safe: bool| {
        let readings = like(token.text);
        if readings.first().is_some_and(|&(meant, _)| token.is(meant)) {
            return;
        }
        let finding = Finding::new(mistake, token.range());
        for (meant, typos) in readings {
            let is_clear = is_safe && (typos == 1 || meant.len() > 6);
            found.push(finding.clone().write(meant).costing(typos).safe_if(is_clear));
        }
        if let Some(&(meant, 0)) = like(word).first() {
            found.push(finding.write(format!("{meant} {number}")).costing(1));
        }
    };
    if index == 0 && is_action(token.text) {
        return;
    } else if index == 0 {
        // `Battles` alone may as well be a title.
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
        // In `EF f($a) {`, an `IF` would call a function that does not exist.
        let defines = line.position.depth == 0
            && token_is(statement, 2, "(")
            && statement[1].kind == TokenKind::Word
            && !names.is_callable(statement[1].text);
        let keywords = |word: &str| {
            let mut readings = words::keywords_like(word);
            let may_define = defines && readings.contains(&("DEF", 1));
            readings.retain(|&reading| !may_define || reading != ("IF", 1));
            readings
        };
        return offer(Mistake::UnknownKeyword, &keywords, !is_capitalised);
    }
    if form.is_none() {
        // With no battle in sight, `lets go` is more likely prose than an order.
        let is_order = line.context.likely.is_some()
            || line.position.depth > 0
            || statement[0].kind != TokenKind::Word
            || !token.text.starts_with(char::is_lowercase);
        // In `move forward` it is the tank that is missing, and the first word is the action.
        let before = statement[index - 1].text;
        if !is_action(before) || names.is_tank(before) {
            offer(Mistake::UnknownAction, &words::actions_like, is_order);
        }
        offer(Mistake::UnknownMove, &words::moves_like, true);
    }
    let is_sentence = statement.iter().all(|token| token.kind == TokenKind::Word);
    let is_other_word = words::is_one_of(token.text, &["FOR", "XOR", "NOR", "NAND"]);
    let operators =
        ["AND", "OR", "NOT", "IN"].into_iter().filter(|_| !is_sentence && !is_other_word);
    let form =
        form.or_else(|| Form::of_keyword(words::keywords_like(statement[0].text).first()?.0));
    let known: Vec<_> = form.into_iter().flat_map(Form::clauses).chain(operators).collect();
    let synonyms: &[(_, &[_])] = match form.map(Form::keyword) {
        Some("FOR") => &[("IN", &["from", "of"]), ("STEP", &["by"])],
        Some("IF" | "ELSE" | "WHILE" | "EXPECT") => &[("%", &["mod"]), ("==", &["is", "equals"])],
        _ => &[("%", &["mod"])],
    };
    offer(Mistake::Unexpected(form), &|word| words::near(word, known.clone(), synonyms), true);
}
