//! Repairs of statements that are written as in other languages.

use super::bad_line::{BadLine, Finding, token_is};
use super::mistake::Mistake;
use super::words;
use crate::syntax::forms::{Form, is_keyword};
use crate::syntax::grammar::{Rule, parse};
use crate::syntax::nesting::{self, NestingError};
use crate::syntax::range_of;
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::vocabulary::{is_action, is_operator_word};

/// The cost of a repair that drops text or makes some up. It is tried after all others.
pub(super) const GUESS: usize = 5;

type Detector = fn(&BadLine, &[Token]) -> Option<Finding>;

pub(super) fn find(line: &BadLine, found: &mut Vec<Finding>) {
    let of_line = [unbalanced, path, block_opening, stray_brace, lone_else, block_end, terminator];
    found.extend(of_line.into_iter().filter_map(|detect| detect(line)));
    for mut statement in line.statements() {
        // After a data line a `;` is valid.
        if let [rest @ .., last] = statement
            && last.is(";")
        {
            let finding = Finding::new(Mistake::TrailingSemicolon, last.range());
            found.push(finding.write("").costing(1));
            statement = rest;
        }
        if statement.is_empty() {
            continue;
        }
        let detectors: [Detector; 7] =
            [increment, changed_word, test_name, print, call_without_brackets, lone_value, unit];
        found.extend(detectors.into_iter().filter_map(|detect| detect(line, statement)));
        found.extend(missing_dollars(line, statement));
        found.extend((1..statement.len()).filter_map(|at| equals_sign(statement, at)));
        found.extend(statement.windows(2).filter_map(|pair| gap_before_arguments(line, pair)));
    }
}

/// The keyword that the statement starts with, or may have been meant to.
pub(super) fn starts_like(statement: &[Token], keyword: &str) -> bool {
    let like = words::keywords_like(statement[0].text);
    like.iter().any(|&(meant, typos)| meant == keyword && typos == like[0].1)
}

/// Whether the statement takes a condition, where a comparison is likely.
pub(super) fn has_condition(statement: &[Token]) -> bool {
    let keywords = ["IF", "ELSE", "ELSE IF", "WHILE", "EXPECT"];
    keywords.iter().any(|keyword| starts_like(statement, keyword))
}

fn unbalanced(line: &BadLine) -> Option<Finding> {
    let (flaw, at) = nesting::check(line.folded.text(), 0).err()?;
    let culprit =
        line.folded.text()[at..].chars().take(1 + usize::from(flaw == NestingError::Escape));
    let culprit: String = culprit.collect();
    let finding = Finding::new(Mistake::Unbalanced(flaw), at..at + culprit.len());
    let code = line.text(0..line.whole().end).trim_end();
    let end = code.trim_end_matches(['{', ' ']).len().max(at + 1);
    let finding = match (flaw, culprit.as_str()) {
        (NestingError::Unclosed, "(") => finding.insert(end, ")"),
        (NestingError::Unclosed, "[") => finding.insert(end, "]"),
        (NestingError::Unclosed, _) => finding.insert(code.len(), "\""),
        (NestingError::Unopened, _) => finding.write(""),
        (NestingError::Escape, _) => finding.insert(at, "\\"),
        _ => return None,
    };
    Some(finding.costing(GUESS).safe_if(false))
}

fn path(line: &BadLine) -> Option<Finding> {
    let form = Form::of_statement(&line.tokens)
        .filter(|form| ["INCLUDE", "BOT"].contains(&form.keyword()))?;
    let rest = line.tokens.get(form.parts.len() - 1..)?;
    let (range, is_quoted) = (range_of(rest), rest.first()?.kind == TokenKind::Quoted);
    let typed = line.folded.span(range.clone());
    let written = typed.text();
    let path = written.trim_matches(['"', '<', '>']).replace("\\\\", "/").replace('\\', "/");
    let mistake = match is_quoted {
        true if written.contains('\\') => Mistake::BackslashInPath,
        false if path.contains('.') && !path.contains('\'') => Mistake::Unexpected(Some(form)),
        _ => return None,
    };
    Some(Finding::new(mistake, range).write(format!("\"{path}\"")).costing(1))
}

/// `IF c`, `IF c:` and `IF c THEN`; and `f() {` without its `DEF`.
fn block_opening(line: &BadLine) -> Option<Finding> {
    let (statement, last) = (line.statements().last()?, *line.tokens.last()?);
    if last.is("{") {
        let is_signature = !is_keyword(statement[0].text)
            && line.text(statement[0].range().end..last.start).starts_with('(');
        // A call may lack its `IF` instead, and other languages open blocks with these words.
        let name = statement[0].text;
        let is_clear = !line.context.names.is_callable(name)
            && !words::is_one_of(name, &["switch", "when", "unless", "until", "catch", "with"]);
        let finding = Finding::new(Mistake::MissingDef, statement[0].range()).safe_if(is_clear);
        return is_signature.then(|| finding.insert(statement[0].start, "DEF ").costing(2));
    }
    // `Test 1` is more likely a title than a test.
    let takes_block = |(keyword, _): &words::NearWord| {
        keyword.split(' ').next().and_then(Form::named).is_some_and(Form::takes_block)
            && (*keyword != "TEST"
                || statement.get(1).is_some_and(|token| token.kind == TokenKind::Quoted))
    };
    if last.is("}") || !words::keywords_like(statement[0].text).iter().any(takes_block) {
        return None;
    }
    let is_marker = |token: &&Token| words::is_one_of(token.text, &[":", "then", "do", "times"]);
    let markers = statement[1..].iter().rev().take_while(is_marker).count();
    let start = range_of(&statement[..statement.len() - markers]).end;
    let finding = Finding::new(Mistake::MissingBrace, last.range());
    Some(finding.replace(start..last.range().end, " {").costing(2).safe_if(false))
}

fn stray_brace(line: &BadLine) -> Option<Finding> {
    (line.position.starts_block && line.text(line.whole()) == "{")
        .then(|| Finding::new(Mistake::LoneBrace, line.whole()).write(""))
}

fn lone_else(line: &BadLine) -> Option<Finding> {
    let first = line.tokens.first().filter(|_| line.position.may_close_if)?;
    let finding = Finding::new(Mistake::LoneElse, first.range()).insert(first.start, "} ");
    (starts_like(&line.tokens, "ELSE") || starts_like(&line.tokens, "ELSE IF"))
        .then(|| finding.costing(2).safe_if(false))
}

/// `END IF`, `ENDWHILE` and the like.
pub(super) fn ends_block_in_words(line: &BadLine) -> bool {
    let joined = line.text(line.whole()).replace(' ', "").to_ascii_uppercase();
    joined.strip_prefix("END").and_then(Form::named).is_some_and(Form::takes_block)
}

fn block_end(line: &BadLine) -> Option<Finding> {
    (line.position.depth > 0 && ends_block_in_words(line))
        .then(|| Finding::new(Mistake::BlockEndInWords, line.whole()).write("}").costing(1))
}

fn terminator(line: &BadLine) -> Option<Finding> {
    let joined = line.text(line.whole()).replace([' ', '_', '-'], "");
    let finding = Finding::new(Mistake::SplitTerminator, line.whole());
    joined.eq_ignore_ascii_case("ENDOFINPUT").then(|| finding.write("ENDOFINPUT"))
}

/// `$n++`, `$n /= 2` and `LET $n *= 2`.
fn increment(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let has_let = statement[0].is("LET");
    let parts = &statement[usize::from(has_let)..];
    let sign = match parts {
        [.., one, two] if one.is("-") && two.is("-") => parts.len() - 2,
        _ => parts
            .iter()
            .position(|token| ["++", "+=", "-=", "*=", "/=", "%="].contains(&token.text))?,
    };
    let (target, rest) = parts.split_at(sign);
    let is_place = target.get(1).is_none_or(|token| token.is("[") || token.is("."));
    let name = target.first().filter(|token| is_place && !is_keyword(token.text))?;
    let dollar = if name.kind == TokenKind::Word { "$" } else { "" };
    let (place, symbol) = (format!("{dollar}{}", line.text(range_of(target))), &rest[0].text[..1]);
    let value = line.text(range_of(&rest[1..]));
    let (finding, written) = match rest[0].text {
        "++" if rest.len() > 1 => return None,
        "++" | "-" => {
            (Finding::new(Mistake::Increment, range_of(rest)), format!("{place} {symbol}= 1"))
        }
        "/=" | "%=" => {
            let value = if rest.len() == 2 { value.to_owned() } else { format!("({value})") };
            // A call in an index would be made twice.
            let finding =
                Finding::new(Mistake::Increment, rest[0].range()).safe_if(!place.contains('('));
            (finding, format!("{place} = {place} {symbol} {value}"))
        }
        _ if has_let => (
            Finding::new(Mistake::LetBeforeChange, statement[0].range()),
            format!("{place} {symbol}= {value}"),
        ),
        _ => return None,
    };
    Some(finding.replace(range_of(statement), written).costing(1))
}

/// `n += 2`, `list[0] = 1` and `LET $list[0] = 1`.
fn changed_word(_: &BadLine, statement: &[Token]) -> Option<Finding> {
    let is_change = |token: &Token| ["+=", "-=", "*="].contains(&token.text);
    let is_item = |next: &Token| {
        (next.is("[") || next.is("."))
            && statement.iter().any(|token| token.is("=") || is_change(token))
    };
    match statement {
        [first, name, next, ..]
            if first.is("LET") && name.kind == TokenKind::Variable && is_item(next) =>
        {
            Some(
                Finding::new(Mistake::LetBeforeChange, first.range())
                    .replace(first.start..name.start, ""),
            )
        }
        [name, next, ..]
            if name.kind == TokenKind::Word
                && !is_keyword(name.text)
                && (is_change(next) || is_item(next)) =>
        {
            Some(
                Finding::new(Mistake::MissingDollar, name.range())
                    .write(format!("${}", name.text))
                    .costing(1),
            )
        }
        _ => None,
    }
}

/// `TEST two words {`.
fn test_name(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let words = &statement[1..];
    let is_prose =
        words.iter().all(|token| matches!(token.kind, TokenKind::Word | TokenKind::Numeral));
    let finding = Finding::new(Mistake::UnquotedTestName, range_of(words));
    (statement[0].is("TEST") && words.len() > 1 && is_prose && line.count("{") > 0).then(|| {
        finding.write(format!("\"{}\"", line.folded.span(range_of(words)).text())).costing(1)
    })
}

fn missing_dollars(line: &BadLine, statement: &[Token]) -> Vec<Finding> {
    let is_assignment = token_is(statement, 1, "=") && !is_keyword(statement[0].text);
    let is_signature = |at| token_is(statement, at, "(") && (line.ends_with("{") || at == 2);
    let (candidates, cost) = match statement {
        _ if is_assignment => (&statement[..1], 0),
        _ if is_signature(2) && starts_like(statement, "DEF") => (&statement[3..], 0),
        _ if is_signature(1) && !is_keyword(statement[0].text) => (&statement[2..], 1),
        [_, _, next, ..] if next.is(",") => return Vec::new(),
        [_, _, ..] if starts_like(statement, "LET") || starts_like(statement, "FOR") => {
            (&statement[1..2], usize::from(!is_keyword(statement[0].text)))
        }
        _ => return Vec::new(),
    };
    let candidates = candidates.split(|token| token.is(")")).next().unwrap_or_default();
    let findings = candidates.split(|token| token.is(",")).filter_map(|tokens| {
        let word = match tokens {
            [word] => word,
            // As in C's `int n`.
            [kind, word] if starts_like(&[*kind], "LET") => word,
            _ => return None,
        };
        // In a block, the variable may be one that the lines above have declared.
        let is_new = line.position.depth == 0 && !line.context.names.is_variable(word.text);
        let declaration =
            if is_assignment && is_new && word.start == line.whole().start { "LET " } else { "" };
        let finding = Finding::new(Mistake::MissingDollar, range_of(tokens));
        (word.kind == TokenKind::Word)
            .then(|| finding.write(format!("{declaration}${}", word.text)).costing(cost))
    });
    findings.collect()
}

fn equals_sign(statement: &[Token], at: usize) -> Option<Finding> {
    let (sign, finding) = (statement[at], |mistake| Finding::new(mistake, statement[at].range()));
    let is_declaration = at == 2 && starts_like(statement, "LET");
    let assigns = is_declaration || (at == 1 && !is_keyword(statement[0].text));
    let is_first = !statement[..at].iter().any(|token| token.text.ends_with('='));
    if is_first
        && sign.is("=")
        && (statement[0].is("LET")
            || statement[0].kind == TokenKind::Variable
            || statement[0].is("["))
    {
        return None;
    }
    if assigns {
        let is_safe = is_declaration || sign.is(":=");
        let finding = finding(Mistake::ComparisonAsAssignment).write("=").safe_if(is_safe);
        return (sign.is("==") || sign.is(":=")).then(|| finding.costing(2));
    }
    // In `f(n = 1)` the sign names an argument, and in `[n = 1]` a key.
    let follows_name = at > 1
        && statement[at - 1].kind == TokenKind::Word
        && words::is_one_of(statement[at - 2].text, &["(", "[", ","]);
    match at {
        _ if !sign.is("=") || follows_name => None,
        2 if statement[0].is("FOR") => {
            Some(finding(Mistake::Unexpected(None)).write("IN").costing(1))
        }
        // Outside a condition it may be meant to assign, as in `LET $a = $b = 0`.
        _ => {
            let finding = finding(Mistake::AssignmentAsComparison).write("==").costing(1);
            Some(finding.safe_if(has_condition(statement)))
        }
    }
}

/// `PRINT a, $b` and `PRINT two words`.
fn print(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let values =
        statement.get(1..).filter(|values| values.len() > 1 && starts_like(statement, "PRINT"))?;
    let inner = match values {
        [open, inner @ .., close] if open.is("(") && close.is(")") => inner,
        _ => values,
    };
    // `1,000` is one number, and `len $list` may be a call.
    let is_one_value = match inner {
        [one, _, other, ..] if one.kind == TokenKind::Numeral && other.kind == one.kind => {
            other.text.len() == 3 && other.start == one.range().end + 1
        }
        [one, other] => one.kind == TokenKind::Word && other.kind == TokenKind::Variable,
        _ => false,
    };
    if is_one_value {
        return None;
    }
    let mut depth = 0;
    let parts = inner.split(|token| {
        depth += token.nesting();
        depth == 0 && token.is(",")
    });
    let is_punctuation =
        |token: &Token| "!?.:".contains(token.text) && !line.text(0..token.start).ends_with(' ');
    let is_word = |token: &Token| token.kind != TokenKind::Symbol || is_punctuation(token);
    let has_values = inner.iter().any(|token| token.kind == TokenKind::Quoted || token.is(","));
    let as_text = |part: &[Token]| match (part, line.text(range_of(part))) {
        ([only], text) if only.kind == TokenKind::Quoted => {
            text.strip_suffix('"')?.get(1..).map(str::to_owned)
        }
        ([only], text) if only.kind == TokenKind::Word && line.context.names.is_variable(text) => {
            Some(format!("{{${text}}}"))
        }
        // It may be a variable of the block.
        ([only], _) if only.kind == TokenKind::Word && has_values && line.position.depth > 0 => {
            None
        }
        (_, text) if part.iter().all(is_word) && !text.contains(['$', '"']) => {
            Some(text.to_owned())
        }
        (_, text) => Some(format!("{{{text}}}")),
    };
    let mut parts: Vec<_> = parts.collect();
    if parts.len() == 1 && inner.iter().all(is_word) && inner.first()?.kind != TokenKind::Numeral {
        parts = inner.chunk_by(|one, next| one.range().end == next.start).collect();
    }
    let text = parts.iter().map(|part| as_text(part)).collect::<Option<Vec<_>>>()?.join(" ");
    let finding = Finding::new(Mistake::SeveralPrintedValues, range_of(values));
    let replaced = statement[0].range().end..range_of(values).end;
    (parts.len() > 1)
        .then(|| finding.replace(replaced, format!(" \"{text}\"")).costing(GUESS).safe_if(false))
}

fn call_without_brackets(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let (name, arguments) = statement.split_first()?;
    let finding = Finding::new(Mistake::CallWithoutBrackets, name.range());
    let brackets = format!("({})", line.text(range_of(arguments)));
    (line.context.names.is_function(name.text) && !token_is(arguments, 0, "("))
        .then(|| finding.replace(name.range().end..range_of(statement).end, brackets).costing(1))
}

fn gap_before_arguments(line: &BadLine, pair: &[Token]) -> Option<Finding> {
    let (name, gap) = (pair[0].text, pair[0].range().end..pair[1].start);
    let is_name = pair[0].kind == TokenKind::Word
        && !(is_keyword(name) || is_action(name) || is_operator_word(name))
        && !line.context.names.is_tank(name);
    (is_name && pair[1].is("(") && !gap.is_empty())
        .then(|| Finding::new(Mistake::GapBeforeArguments, gap).write("").costing(2))
}

fn lone_value(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let range = range_of(statement);
    let is_value = (statement[0].kind != TokenKind::Word || token_is(statement, 1, "("))
        && !is_keyword(statement[0].text)
        && statement.iter().any(|token| token.kind != TokenKind::Numeral && !token.is("-"))
        && parse(Rule::prompt_line, line.text(range.clone())).is_ok();
    let finding = Finding::new(Mistake::LoneValue, range.clone()).insert(range.start, "PRINT ");
    (is_value && !line.is_counted()).then(|| finding.costing(GUESS).safe_if(false))
}

/// `WAIT 2 seconds`, `REPEAT 3 times` and `END BATTLE`.
fn unit(_: &BadLine, statement: &[Token]) -> Option<Finding> {
    let [.., before, last] = statement else { return None };
    let is_spare = match Form::of_statement(statement)?.keyword() {
        "WAIT" | "REPEAT" => words::is_filler(last.text),
        "END" => words::is_one_of(last.text, &["battle", "tournament", "message"]),
        _ => false,
    };
    let finding = Finding::new(Mistake::Unexpected(None), last.range());
    is_spare.then(|| {
        finding.replace(before.range().end..last.range().end, "").costing(2).safe_if(false)
    })
}
