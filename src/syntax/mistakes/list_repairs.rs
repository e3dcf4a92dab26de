//! Repairs of lists, maps, slices and patterns that are written as in other languages.

use super::bad_line::{BadLine, Finding, token_is};
use super::lists::{Bracket, brackets, start_of_value};
use super::mistake::Mistake;
use super::statement_repairs::starts_like;
use super::words;
use crate::syntax::forms::is_keyword;
use crate::syntax::range_of;
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::vocabulary::is_action;

/// Each edit of a fix costs a pass over its statement when it is shown.
const MAX_COMMAS: usize = 1000;

/// Methods of other languages, and our functions that do the same.
const METHODS: [(&str, &str); 18] = [
    ("len", "len"),
    ("length", "len"),
    ("size", "len"),
    ("upper", "upper"),
    ("toUpperCase", "upper"),
    ("lower", "lower"),
    ("toLowerCase", "lower"),
    ("split", "split"),
    ("join", "join"),
    ("find", "find"),
    ("index", "find"),
    ("indexOf", "find"),
    ("keys", "keys"),
    ("values", "values"),
    ("items", "items"),
    ("get", "get"),
    ("sort", "sort"),
    ("reverse", "reverse"),
];

pub(super) fn find(line: &BadLine, found: &mut Vec<Finding>) {
    let brackets = brackets(&line.tokens);
    found.extend(map_in_braces(line, &brackets));
    for bracket in &brackets {
        match (line.tokens[bracket.open].text, bracket.is_suffix) {
            ("[", true) => found.extend(slice(line, bracket)),
            ("(", true) => found.extend(method(line, &brackets, bracket)),
            ("(", false) => found.extend(tuple(line, bracket)),
            ("[" | "{", false) => found.extend(key_signs(line, bracket)),
            _ => {}
        }
    }
    for statement in line.statements() {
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
        let (mistake, range) = match (tokens[bracket.open].text, bracket.is_suffix) {
            ("{", _) => return None,
            _ if inner.iter().skip(1).any(|it| it.is("FOR"))
                && inner.iter().any(|it| it.is("IN")) =>
            {
                (Mistake::Comprehension, range_of(inner))
            }
            ("(", true) if is_method(tokens, bracket) => {
                (Mistake::Method, tokens[bracket.open - 1].range())
            }
            ("(", true) => {
                let named =
                    bracket.items.iter().find(|it| token_is(tokens, it.tokens.start + 1, "="))?;
                let mistake = if tokens[0].is("DEF") {
                    Mistake::DefaultValue
                } else {
                    Mistake::NamedArgument
                };
                (mistake, range_of(&tokens[named.tokens.start..][..2]))
            }
            ("[", true) if has_step(inner) => (Mistake::SliceStep, range_of(inner)),
            ("[", true)
                if (0..bracket.items.len()).any(has_key)
                    || line.text(range_of(inner)).contains("..") =>
            {
                (Mistake::Slice, range_of(inner))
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
        .or_else(|| line.statements().find_map(|it| several_targets(line, it)))
}

/// `$a, $b = …` and `[$l[0], $l[1]] = …`.
fn several_targets(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let targets = &statement[..statement.iter().position(|it| it.is("="))?];
    let first = targets.first()?;
    let is_list = targets.iter().any(|it| it.is(","))
        && (first.kind == TokenKind::Variable
            || first.is("[")
            || names_in_pattern(targets).is_some());
    let is_valid = || line.parses(&format!("{} = 0", line.text(range_of(targets))));
    (is_list && !is_valid()).then(|| Finding::new(Mistake::AssignedPattern, range_of(targets)))
}

/// `{a: 1}`, with those inside it.
fn map_in_braces(line: &BadLine, brackets: &[Bracket]) -> Option<Finding> {
    let tokens = &line.tokens;
    let is_value = |it: &&Bracket| {
        let follows =
            |texts: &[&str]| it.open > 0 && words::is_one_of(tokens[it.open - 1].text, texts);
        tokens[it.open].is("{")
            && (follows(&["=", "+=", "(", "[", ",", "PRINT", "RETURN"])
                || it
                    .items
                    .first()
                    .is_some_and(|it| it.colons.first() == Some(&(it.tokens.start + 1))))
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

/// `[a = 1]` and `[a => 1]`.
fn key_signs(line: &BadLine, bracket: &Bracket) -> Option<Finding> {
    let pairs = bracket.items.iter().filter(|_| line.tokens[bracket.open].is("["));
    let mut pairs = pairs
        .filter_map(|item| match line.tokens[item.tokens.clone()] {
            [key, sign, _, ..] if sign.is("=") || sign.is("=>") => Some((key, sign)),
            _ => None,
        })
        .peekable();
    let finding = Finding::new(Mistake::KeySign, pairs.peek()?.1.range()).around_others();
    // After a variable the sign may be meant to compare.
    Some(pairs.fold(finding, |finding, (key, sign)| {
        let colon =
            if line.text(sign.range().end..line.whole().end).starts_with(' ') { ":" } else { ": " };
        finding
            .replace(key.range().end..sign.range().end, colon)
            .safe_if(key.kind != TokenKind::Variable)
    }))
}

/// `$list[1:3]`, which leaves out its end.
fn slice(line: &BadLine, bracket: &Bracket) -> Option<Finding> {
    let [item] = &bracket.items[..] else { return None };
    let [colon] = item.colons[..] else { return None };
    let text = |tokens| line.text(range_of(&line.tokens[tokens]));
    let (first, end) = (text(item.tokens.start..colon), text(colon + 1..item.tokens.end));
    let last = match end.parse::<i64>() {
        Ok(0) => return None,
        Ok(end) => end.checked_sub(1)?.to_string(),
        Err(_) if end.is_empty() => "-1".to_owned(),
        Err(_) => format!("{end} - 1"),
    };
    let finding = Finding::new(Mistake::Slice, range_of(&line.tokens[item.tokens.clone()]));
    let first = if first.is_empty() { "0" } else { first };
    Some(finding.write(format!("{first} TO {last}")).safe_if(end.is_empty()))
}

/// A step of -1 is left to the help that names `reverse`.
fn has_step(slice: &[Token]) -> bool {
    let is_backwards = matches!(slice, [.., sign, one] if sign.is("-") && one.is("1"));
    let colons = slice.iter().filter(|it| it.is(":")).count();
    !is_backwards && (colons == 2 || slice.iter().skip(3).any(|it| it.is("STEP")))
}

fn is_method(tokens: &[Token], arguments: &Bracket) -> bool {
    arguments.open > 2
        && tokens[arguments.open - 2].is(".")
        && !is_action(tokens[arguments.open - 1].text)
}

/// `$list.append(item)` and `$text.upper()`.
fn method(line: &BadLine, brackets: &[Bracket], arguments: &Bracket) -> Option<Finding> {
    let (tokens, &Bracket { open, close, .. }) = (&line.tokens, arguments);
    let dot = is_method(tokens, arguments).then(|| open - 2)?;
    let (start, name) = (start_of_value(tokens, brackets, dot)?, tokens[open - 1]);
    let is_statement = (start == 0 || tokens[start - 1].is("{"))
        && tokens.get(close + 1).is_none_or(|next| next.is("}") || next.is(";"));
    let lacks_dollar = tokens[start].kind == TokenKind::Word && !token_is(tokens, start + 1, "(");
    let owner =
        [if lacks_dollar { "$" } else { "" }, line.text(range_of(&tokens[start..dot]))].concat();
    let (given, count) = (line.text(range_of(&tokens[open + 1..close])), arguments.items.len());
    let written = match (name.text, words::look_up(name.text, &METHODS)) {
        ("append" | "push" | "add", _) if is_statement && count == 1 => {
            format!("{owner} += [{given}]")
        }
        ("extend" | "update", _) if is_statement && count == 1 => format!("{owner} += {given}"),
        ("sort" | "reverse", Some(function)) if is_statement && count == 0 => {
            format!("{owner} = {function}({owner})")
        }
        ("join", _) if tokens[start].kind == TokenKind::Quoted => format!("join({given}, {owner})"),
        ("get", _) if count == 1 => return None,
        (_, Some(function)) if count == 0 && !is_statement => format!("{function}({owner})"),
        (_, Some(function)) if !is_statement => format!("{function}({owner}, {given})"),
        _ => return None,
    };
    let finding = Finding::new(Mistake::Method, name.range());
    let is_known = !lacks_dollar || line.context.names.is_variable(tokens[start].text);
    // The separator of a `join` may be on either side.
    let is_clear = is_known && (name.text != "join" || tokens[start].kind == TokenKind::Quoted);
    // The owner of these is written twice, so a call in its index would be made twice.
    let repeats_call = is_statement && count == 0 && owner.contains('(');
    Some(
        finding
            .replace(range_of(&tokens[start..=close]), written)
            .safe_if(is_clear && !repeats_call),
    )
}

/// `(1, 2)` as a value.
fn tuple(line: &BadLine, Bracket { open, close, items, .. }: &Bracket) -> Option<Finding> {
    let tokens = &line.tokens;
    let before = tokens[open.checked_sub(1)?];
    let is_value =
        words::is_one_of(before.text, &["=", "(", "[", ",", ":", "==", "!=", "IN", "RETURN"]);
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
    let names = inner.split(|it| it.is(",")).map(|item| match item {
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
    let end = statement.iter().position(|it| it.is("=") || it.is("IN")).filter(|_| declares)?;
    let typed = statement.get(1..end)?;
    let names = names_in_pattern(typed).filter(|names| names.len() > 1)?;
    let lacks_dollar = typed.iter().any(|it| it.kind == TokenKind::Word);
    let mistake = if typed[0].is("[") {
        lacks_dollar.then_some(Mistake::MissingDollar)?
    } else {
        Mistake::BarePattern
    };
    Some(Finding::new(mistake, range_of(typed)).write(format!("[${}]", names.join(", $"))))
}

/// `RETURN $a, $b` and `LET $pair = 1, 2`.
fn bare_list(statement: &[Token]) -> Option<Finding> {
    let start =
        if statement[0].is("RETURN") { 0 } else { statement.iter().position(|it| it.is("="))? };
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
    (!is_number && !values.iter().any(|it| it.is("=")))
        .then(|| finding.around_others().costing(2).safe_if(false))
}

/// All that a statement lacks are one mistake. At the end of a line there is no doubt of it.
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
        let is_foreign = |it: Token| is_keyword(it.text) || it.is("lambda");
        let is_apart = after.start > before.range().end && !after.is("(") && !after.is("'");
        let is_index = after.is("[") && !before.is("]");
        if ends_line || (is_apart && !is_index && !is_foreign(before) && !is_foreign(after)) {
            let first =
                || Finding::new(Mistake::MissingComma, before.range()).around_others().costing(3);
            let commas = finding.unwrap_or_else(first).insert(before.range().end, ",");
            finding = Some(commas.safe_if(ends_line));
        }
    }
    finding.filter(|it| it.replacements.len() <= MAX_COMMAS)
}
