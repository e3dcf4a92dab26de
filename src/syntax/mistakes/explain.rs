//! Names the mistake of a line that has no repair.

use super::bad_line::{BadLine, Finding, LONGEST_EXAMINED, token_is};
use super::chunk::{Chunk, chunks};
use super::intent::{intent, looks_like_title};
use super::mistake::Mistake;
use super::statement_repairs::ends_block_in_words;
use super::{fields, list_repairs, token_repairs, words};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::Intent;
use crate::syntax::forms::Form;
use crate::syntax::grammar::parse_line;
use crate::syntax::nesting::{self, NestingError};
use crate::syntax::normalized_line::NormalizedLine;
use crate::syntax::range_of;
use crate::syntax::tokens::{Token, TokenKind};

const COMPARATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// `stuck` is how far pest came.
pub(super) fn explain(line: &BadLine, intent: Intent, chunks: &[Chunk], stuck: usize) -> Finding {
    let variable = line.tokens.first().filter(|token| line.context.names.is_variable(token.text));
    let is_code = !matches!(intent, Intent::Header | Intent::Line(_)) && !looks_like_title(line);
    if let Some(finding) = is_code.then(|| list_repairs::explain(line)).flatten() {
        return finding;
    }
    let found = match intent {
        Intent::Unknown if variable.is_some() => {
            variable.map(|name| Finding::new(Mistake::MissingDollar, name.range()))
        }
        Intent::Unknown if token_is(&line.tokens, 0, "del") && line.count("[") > 0 => {
            Some(Finding::new(Mistake::Deletion, line.whole()))
        }
        Intent::Unknown if line.position.depth == 0 && looks_like_title(line) => {
            let title = Finding::new(Mistake::Title, line.whole());
            Some(title.insert(line.whole().start, "# ").safe_if(false))
        }
        Intent::Unknown => Some(Finding::new(Mistake::NotAStatement, line.whole())),
        Intent::Header => fields::check(line, intent, chunks),
        Intent::Line(_) => unbalanced(line).or_else(|| fields::check(line, intent, chunks)),
        _ => unbalanced(line).or_else(|| in_one_line_block(line)),
    };
    let checks = [foreign_syntax, misplaced_brace, chained_comparison, final_operator];
    found
        .or_else(|| checks.into_iter().find_map(|check| check(line)))
        .unwrap_or_else(|| unexpected(line, stuck))
}

fn unbalanced(line: &BadLine) -> Option<Finding> {
    let (flaw, at) = nesting::check(line.folded.text(), 0).err()?;
    Some(nesting_finding(line, flaw, at))
}

/// Quoted text that is open at the end of its line. It never goes on to the next.
pub(in crate::syntax) fn unclosed_text(
    line: &NormalizedLine,
    tokens: &[Token],
) -> Option<Diagnostic> {
    let text = tokens.last().filter(|last| last.kind == TokenKind::Quoted)?;
    let (flaw, at) = nesting::check(text.text, 0).err()?;
    let at = text.start + at;
    Some(Mistake::Unbalanced(flaw).at(&line.span(at..at + 1), false))
}

/// A comment of another language, which must not be joined to the next line as if it were code.
pub(in crate::syntax) fn foreign_comment(
    line: &NormalizedLine,
    tokens: &[Token],
) -> Option<Diagnostic> {
    let finding = token_repairs::foreign_comment(line, tokens)?;
    matches!(finding.mistake, Mistake::ForeignComment).then(|| finding.to_diagnostic(line, true))
}

pub(super) fn nesting_finding(line: &BadLine, flaw: NestingError, at: usize) -> Finding {
    let length = 1 + usize::from(flaw == NestingError::Escape);
    Finding::new(Mistake::Unbalanced(flaw), at..line.folded.text().ceil_char_boundary(at + length))
}

/// The mistake of a line in a one-line block, named as if it stood alone.
fn in_one_line_block(line: &BadLine) -> Option<Finding> {
    let opens_block = Form::of_statement(line.statements().next()?).is_some_and(Form::takes_block);
    let follows_opener =
        |statement: &&[Token]| line.text(0..statement[0].start).trim_end().ends_with('{');
    line.statements().filter(follows_opener).filter(|_| opens_block).find_map(|statement| {
        let text = line.text(range_of(statement));
        parse_line(text, line.context.keywords).err()?;
        let inner = BadLine { tokens: statement.to_vec(), ..*line };
        let chunks = chunks(line.folded.text(), statement);
        match intent(&inner, &chunks) {
            Intent::Unknown => Some(Finding::new(Mistake::NotAStatement, inner.whole())),
            intent @ Intent::Line(_) => fields::check(line, intent, &chunks),
            _ => None,
        }
    })
}

fn foreign_syntax(line: &BadLine) -> Option<Finding> {
    let tokens = &line.tokens;
    if token_is(tokens, 0, "FOR") && (line.count(";") > 0 || line.text(line.whole()).contains(".."))
    {
        return Some(Finding::new(Mistake::Range, line.whole()));
    }
    tokens.iter().enumerate().find_map(|(at, token)| {
        let before = at.checked_sub(1).map(|at| tokens[at]);
        let follows =
            |texts: &[&str]| before.is_some_and(|previous| words::is_one_of(previous.text, texts));
        let mistake = match token.text {
            "++" | "/=" | "%=" => Mistake::Increment,
            "+=" | "-=" | "*="
                if tokens[0].kind != TokenKind::Variable
                    && before.is_some_and(|previous| previous.kind == TokenKind::Variable)
                    && at > 1
                    && !tokens[at - 2].is("{") =>
            {
                Mistake::ChangeInExpression
            }
            "**" | "//" | "^" | "&" | "|" | "?" => Mistake::ForeignOperator,
            "'" | "‘" | "’" | "“" | "”" => Mistake::WrongQuotes,
            "=" if follows(&["]"])
                && tokens[0].kind == TokenKind::Variable
                && tokens[..at].iter().any(|earlier| earlier.is("TO")) =>
            {
                Mistake::SliceAssignment
            }
            "lambda" if line.count(":") > 0 => Mistake::Lambda,
            _ if follows(&["."])
                && at > 1
                && tokens[at - 2].kind == TokenKind::Variable
                && matches!(
                    token.kind,
                    TokenKind::Variable | TokenKind::Numeral | TokenKind::Quoted
                ) =>
            {
                Mistake::KeyAfterDot
            }
            "{" if follows(&["=", "(", "[", ",", "PRINT", "RETURN"]) => Mistake::MapLiteral,
            "{" if at == 0 && token_is(tokens, 2, ":") => Mistake::MapLiteral,
            text if token.kind == TokenKind::Numeral
                && !text.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                Mistake::NotAnInteger(None)
            }
            _ => return None,
        };
        Some(Finding::new(mistake, token.range()))
    })
}

/// The mistake of a line that starts as only an expression does, such as `2 ** 3`.
pub(super) fn in_lone_expression(line: &BadLine) -> Option<Finding> {
    let is_operator =
        |token: &Token| token.kind == TokenKind::Symbol && !token.is(",") && !token.is(";");
    let is_expression = match &line.tokens[..] {
        [first, ..] if first.kind == TokenKind::Word => false,
        [first, second, ..] => is_operator(first) || is_operator(second),
        _ => true,
    };
    foreign_syntax(line).filter(|_| is_expression && !line.is_counted() && line.count("=") == 0)
}

fn chained_comparison(line: &BadLine) -> Option<Finding> {
    let mut parts =
        line.tokens.split(|token| words::is_one_of(token.text, &["AND", "OR", "(", ")", ",", "{"]));
    let second = parts
        .find_map(|part| part.iter().filter(|token| COMPARATORS.contains(&token.text)).nth(1))?;
    Some(Finding::new(Mistake::ChainedComparison, second.range()))
}

fn final_operator(line: &BadLine) -> Option<Finding> {
    let last = line.tokens.last().filter(|_| line.folded.text().len() <= LONGEST_EXAMINED)?;
    words::is_one_of(last.text, &["+", "-", "*", "/", "%", "AND", "OR"])
        .then(|| Finding::new(Mistake::FinalOperator, last.range()))
}

fn misplaced_brace(line: &BadLine) -> Option<Finding> {
    let (first, last) = (line.tokens.first()?, line.tokens.last()?);
    let last_of = |brace| line.tokens.iter().rfind(|token| token.is(brace));
    let form = Form::of_statement(&line.tokens[usize::from(first.is("}"))..]);
    let takes_block = form.is_some_and(Form::takes_block);
    let (opened, closed) = (line.count("{"), line.count("}") - usize::from(first.is("}")));
    let (mistake, token): (_, &Token) = match () {
        () if words::is_one_of(first.text, &["else", "elif", "elsif"]) => {
            (Mistake::LoneElse, first)
        }
        () if ends_block_in_words(line) => (Mistake::BlockEndInWords, first),
        () if first.is("{") => (Mistake::LoneBrace, first),
        () if first.kind == TokenKind::Word && !takes_block && last.is("{") => {
            (Mistake::UnknownBlock, first)
        }
        () if takes_block && opened == 0 && line.tokens.len() > 1 => (Mistake::MissingBrace, last),
        () if opened > closed + 1 => (Mistake::SeveralOpenBlocks, last),
        () if takes_block && opened > closed && !last.is("{") => {
            (Mistake::TextAfterBrace, last_of("{")?)
        }
        () if closed > opened => (Mistake::TextBeforeCloser, last_of("}")?),
        () => return None,
    };
    Some(Finding::new(mistake, token.range()))
}

/// The last resort: the token at which pest stopped, and the form of its statement.
fn unexpected(line: &BadLine, stuck: usize) -> Finding {
    let text = line.folded.text();
    let statement = line.statements().take_while(|tokens| tokens[0].start <= stuck).last();
    let form = statement.and_then(|statement| {
        Form::of_statement(if statement[0].start == line.whole().start {
            &line.tokens
        } else {
            statement
        })
    });
    match line.tokens.iter().find(|token| token.range().end > stuck) {
        Some(token) if token.kind == TokenKind::Quoted && token.start < stuck => {
            Finding::new(Mistake::InvalidTemplate, stuck..text.ceil_char_boundary(stuck + 1))
        }
        Some(token) if token.start > line.whole().start && !token.is("{") => {
            Finding::new(Mistake::Unexpected(form), token.range())
        }
        // It lies beyond the part of a long line that has tokens.
        None if text[stuck..].trim_start().starts_with(|c| c != '#') => {
            Finding::new(Mistake::Unexpected(form), stuck..text.ceil_char_boundary(stuck + 1))
        }
        _ => Finding::new(Mistake::Malformed(form), statement.map_or(line.whole(), range_of)),
    }
}
