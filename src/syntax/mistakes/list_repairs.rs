//! Repairs and explanations of lists, maps, calls and patterns that are written as in other languages.

use super::bad_line::{BadLine, Finding, token_is};
use super::lists::{Bracket, brackets};
use super::mistake::Mistake;
use super::statement_repairs::starts_like;
use super::words;
use crate::syntax::forms::is_keyword;
use crate::syntax::range_of;
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::vocabulary::is_action;

/// Each edit of a fix costs a pass over its statement when it is shown.
const MAX_COMMAS: usize = 1000;

pub(super) fn find(line: &BadLine, found: &mut Vec<Finding>) {
    let brackets = brackets(&line.tokens);
    found.extend(map_in_braces(line, &brackets));
    found.extend(brackets.iter().filter_map(|bracket| tuple(line, bracket)));
    for statement in line.statements() {
        found.extend(append(line, statement));
        found.extend(pattern(statement));
        found.extend(bare_list(statement));
    }
    found.extend(missing_commas(line));
}

/// The mistakes in brackets that have no repair.
pub(super) fn explain(line: &BadLine) -> Option<Finding> {
    let tokens = &line.tokens;
    let in_bracket = |bracket: &Bracket| {
        let item_range = |index: usize| range_of(&tokens[bracket.items[index].tokens.clone()]);
        let has_key = |index: usize| !bracket.items[index].colons.is_empty();
        let inner = &tokens[bracket.open + 1..bracket.close];
        let first_assignment = || {
            let mut starts = bracket.items.iter().map(|item| item.tokens.start);
            starts.find(|start| token_is(tokens, start + 1, "=")).map(|start| &tokens[start..][..2])
        };
        let (mistake, range) = match (tokens[bracket.open].text, bracket.is_suffix) {
            ("{", _) => return None,
            _ if inner.iter().skip(1).any(|token| token.is("FOR"))
                && inner.iter().any(|token| token.is("IN")) =>
            {
                (Mistake::Comprehension, range_of(inner))
            }
            ("(", true) if is_method(tokens, bracket) => {
                (Mistake::Method, tokens[bracket.open - 1].range())
            }
            ("(", true) => (Mistake::NamedArgument, range_of(first_assignment()?)),
            ("[", true)
                if (0..bracket.items.len()).any(has_key)
                    || inner.iter().any(|token| token.is("STEP"))
                    || line.text(range_of(inner)).contains("..") =>
            {
                (Mistake::Slice, range_of(inner))
            }
            ("[", false) if let Some(pair) = first_assignment() => {
                (Mistake::KeySign, pair[1].range())
            }
            ("[", false) => {
                let is_odd =
                    |&index: &usize| has_key(index) != has_key(0) && !item_range(index).is_empty();
                (Mistake::ItemsAmongKeys, item_range((1..bracket.items.len()).find(is_odd)?))
            }
            _ => return None,
        };
        Some(Finding::new(mistake, range))
    };
    brackets(tokens)
        .iter()
        .find_map(in_bracket)
        .or_else(|| line.statements().find_map(|statement| several_targets(line, statement)))
}

/// `$a, $b = …` and `[$l[0], $l[1]] = …`.
fn several_targets(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let targets = &statement[..statement.iter().position(|token| token.is("="))?];
    let first = targets.first()?;
    let is_list = targets.iter().any(|token| token.is(","))
        && (first.kind == TokenKind::Variable
            || first.is("[")
            || names_in_pattern(targets).is_some());
    let is_valid = || line.parses(&format!("{} = 0", line.text(range_of(targets))));
    (is_list && !is_valid()).then(|| Finding::new(Mistake::AssignedPattern, range_of(targets)))
}

/// `{a: 1}`, with those inside it.
fn map_in_braces(line: &BadLine, brackets: &[Bracket]) -> Option<Finding> {
    let tokens = &line.tokens;
    let is_value = |bracket: &&Bracket| {
        let follows = |texts: &[&str]| {
            bracket.open > 0 && words::is_one_of(tokens[bracket.open - 1].text, texts)
        };
        tokens[bracket.open].is("{")
            && (follows(&["=", "+=", "(", "[", ",", "PRINT", "RETURN"])
                || bracket
                    .items
                    .first()
                    .is_some_and(|item| item.colons.first() == Some(&(item.tokens.start + 1))))
    };
    let maps: Vec<_> = brackets.iter().filter(is_value).collect();
    let mut finding = Finding::new(Mistake::MapLiteral, tokens[maps.first()?.open].range());
    for map in maps {
        let opener = if map.items.is_empty() { "[:" } else { "[" };
        finding = finding
            .replace(tokens[map.open].range(), opener)
            .replace(tokens[map.close].range(), "]")
            .safe_if(map.items.iter().all(|item| !item.colons.is_empty()));
    }
    finding.replacements.sort_by_key(|(range, _)| range.start);
    Some(finding.around_others())
}

fn is_method(tokens: &[Token], arguments: &Bracket) -> bool {
    arguments.open > 2
        && tokens[arguments.open - 2].is(".")
        && !is_action(tokens[arguments.open - 1].text)
}

/// `$list.append(item)` and `$list.push(item)`.
fn append(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let close = statement.iter().rposition(|token| !token.is(";"))?;
    let call = brackets(statement).into_iter().find(|bracket| bracket.close == close)?;
    let [list @ .., dot, name, open] = &statement[..=call.open] else { return None };
    let is_append = dot.is(".") && (name.is("append") || name.is("push")) && open.is("(");
    let is_list = || line.parses(&format!("{} += 0", line.text(range_of(list))));
    (is_append && call.items.len() == 1 && is_list()).then(|| {
        Finding::new(Mistake::Method, name.range())
            .replace(dot.start..open.range().end, " += [")
            .replace(statement[close].range(), "]")
            .around_others()
    })
}

/// `(1, 2)` as a value.
fn tuple(line: &BadLine, Bracket { open, close, items, is_suffix }: &Bracket) -> Option<Finding> {
    let tokens = &line.tokens;
    let before = tokens[open.checked_sub(1)?];
    let is_value = tokens[*open].is("(")
        && !is_suffix
        && words::is_one_of(before.text, &["=", "(", "[", ",", ":", "==", "!=", "IN", "RETURN"]);
    let finding = Finding::new(Mistake::BareList, range_of(&tokens[*open..=*close]));
    let finding = finding.replace(tokens[*open].range(), "[").replace(tokens[*close].range(), "]");
    (is_value && items.len() > 1).then(|| finding.around_others())
}

/// The names in a list of variables, which may lack their `$` and their brackets.
fn names_in_pattern<'a>(tokens: &[Token<'a>]) -> Option<Vec<&'a str>> {
    let inner = match tokens {
        [open, inner @ .., close] if ["()", "[]"].contains(&&*[open.text, close.text].concat()) => {
            inner
        }
        _ => tokens,
    };
    let names = inner.split(|token| token.is(",")).map(|item| match item {
        [name] if matches!(name.kind, TokenKind::Word | TokenKind::Variable) => {
            Some(name.text.trim_start_matches('$'))
        }
        _ => None,
    });
    names.collect()
}

/// `FOR k, v IN` and `LET ($a, $b) =`.
fn pattern(statement: &[Token]) -> Option<Finding> {
    let declares = starts_like(statement, "LET") || starts_like(statement, "FOR");
    let end =
        statement.iter().position(|token| token.is("=") || token.is("IN")).filter(|_| declares)?;
    let typed = statement.get(1..end)?;
    let names = names_in_pattern(typed).filter(|names| names.len() > 1)?;
    let lacks_dollar = typed.iter().any(|token| token.kind == TokenKind::Word);
    let mistake = if typed[0].is("[") {
        lacks_dollar.then_some(Mistake::MissingDollar)?
    } else {
        Mistake::BarePattern
    };
    Some(Finding::new(mistake, range_of(typed)).write(format!("[${}]", names.join(", $"))))
}

/// `RETURN $a, $b` and `LET $pair = 1, 2`.
fn bare_list(statement: &[Token]) -> Option<Finding> {
    let start = if statement[0].is("RETURN") {
        0
    } else {
        statement.iter().position(|token| token.is("="))?
    };
    let (values, mut depth) = (&statement[start + 1..], 0);
    let comma = values.iter().position(|token| {
        depth += token.nesting();
        depth == 0 && token.is(",")
    })?;
    // `1,000` is one number, and `a = 1, b = 2` is two statements.
    let is_number = values.get(comma + 1).is_none_or(|next| {
        next.kind == TokenKind::Numeral
            && next.text.len() == 3
            && next.start == values[comma].range().end
    });
    let range = range_of(values);
    let finding = Finding::new(Mistake::BareList, range.clone())
        .insert(range.start, "[")
        .insert(range.end, "]");
    (!is_number && !values.iter().any(|token| token.is("=")))
        .then(|| finding.around_others().costing(2).safe_if(false))
}

/// All the commas that a statement lacks are one mistake. At the end of a line there is no doubt of it.
pub(super) fn missing_commas(line: &BadLine) -> Option<Finding> {
    let (mut depth, mut finding) = (0, None);
    for (index, pair) in line.tokens.windows(2).enumerate() {
        let (before, after) = (pair[0], pair[1]);
        depth += before.nesting();
        let is_text_of_expect =
            line.tokens[0].is("EXPECT") && index > 0 && after.kind == TokenKind::Quoted;
        let are_operands =
            (before.ends_operand() && after.starts_operand()) || (before.is("'") && after.is("'"));
        if !(are_operands && (depth > 0 || is_text_of_expect)) {
            continue;
        }
        let ends_line = line.folded.span(before.start..after.range().end).crosses_lines();
        let is_foreign = |token: Token| is_keyword(token.text) || token.is("lambda");
        let is_apart = after.start > before.range().end && !after.is("(") && !after.is("'");
        let is_index = after.is("[") && !before.is("]");
        if ends_line || (is_apart && !is_index && !is_foreign(before) && !is_foreign(after)) {
            let first =
                || Finding::new(Mistake::MissingComma, before.range()).around_others().costing(3);
            let commas = finding.unwrap_or_else(first).insert(before.range().end, ",");
            finding = Some(commas.safe_if(ends_line));
        }
    }
    finding.filter(|commas| commas.replacements.len() <= MAX_COMMAS)
}
