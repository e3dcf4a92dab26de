//! Says what is wrong with a line that does not parse.
//!
//! First it looks for small changes after which the line does parse. Those are the fixes, and the
//! repaired line stands in for the bad one, so that the analysis finds its other mistakes too.
//! Failing that, it names the mistake and guesses what kind of line was meant.
//!
//! Nothing here can make a line valid: it runs only after the grammar has refused it.

mod bad_line;
mod block_comment;
mod bytes;
mod chinese;
mod chunk;
mod data_repairs;
mod explain;
mod fields;
mod intent;
mod joined_lines;
mod list_repairs;
mod lists;
mod mistake;
mod repair;
mod statement_repairs;
mod token_repairs;
mod words;

use bad_line::{BadLine, Finding};
pub(super) use block_comment::BlockComment;
pub(crate) use bytes::binary_file;
pub(crate) use bytes::invalid_text;
pub(super) use bytes::{invalid_code, line_too_long, statement_too_long};
pub(crate) use chinese::with_english_actions;
pub(super) use explain::{foreign_comment, unclosed_text};
use mistake::Mistake;
pub(crate) use mistake::{FACINGS_HELP, MOVES_HELP, TURNS_HELP};
pub(super) use token_repairs::start_of_foreign_comment;
pub(crate) use words::{keywords_like, turn_towards};

use super::ast::{Intent, Statement, StatementKind};
use super::blocks::{Braces, Position};
use super::grammar::{Context, Dialect, parse_line};
use super::nesting::NestingError;
use super::normalized_line::NormalizedLine;
use crate::diagnostic::{Diagnostic, Edit, Fix, Safety};
use crate::language::tr;

/// Why a line is no statement.
pub(super) enum Rejection {
    /// The line parses, or was never tried, and this is wrong with it.
    Error(Diagnostic),
    /// The line nests too deep at this offset.
    TooDeep(NestingError, usize),
    /// pest came this far.
    StuckAt(usize),
}

/// What stands in for a bad line.
pub(super) enum StandIn {
    /// The line parses now. `adds_brace` says that its `{` is a guess, so that no `}` may come.
    Repaired {
        line: NormalizedLine,
        safety: Safety,
        adds_brace: bool,
    },
    Broken(Statement, Braces),
}

pub(super) fn diagnose(
    folded: &NormalizedLine,
    context: Context,
    position: Position,
    dialect: Dialect,
    rejection: Rejection,
    errors: &mut Vec<Diagnostic>,
) -> StandIn {
    let line = BadLine::new(folded, context, position);
    let stuck = match rejection {
        Rejection::StuckAt(stuck) => stuck,
        Rejection::TooDeep(flaw, at) => {
            errors.push(explain::nesting_finding(&line, flaw, at).to_diagnostic(folded, true));
            return broken(&line, None);
        }
        Rejection::Error(error) => {
            errors.push(error);
            return broken(&line, None);
        }
    };
    let repair = repair::repair(&line);
    let is_guess = |attempt: &repair::Repair| {
        attempt.findings.iter().any(|finding| finding.cost >= statement_repairs::GUESS)
    };
    if repair.as_ref().map_or(true, is_guess)
        && let Some(finding) = joined_lines::find(&line)
    {
        errors.push(finding.to_diagnostic(folded, true));
        return broken(&line, Some(Intent::Several));
    }
    let partial = match repair {
        Ok(repair::Repair { findings, repaired }) => {
            let is_brace = |finding: &Finding| matches!(finding.mistake, Mistake::MissingBrace);
            let adds_brace = findings.iter().any(is_brace);
            // A `:` leaves no doubt about its own line, only about where the block ends.
            let doubts =
                findings.iter().filter(|finding| !(is_brace(finding) && line.ends_with(":")));
            let safety = doubts.map(|finding| finding.safety).min().unwrap_or(Safety::Safe);
            let is_alone = findings.len() == 1;
            errors.extend(findings.into_iter().map(|finding| {
                // `it works` parses as `IF works {`, but only thanks to the guessed brace.
                let is_clear = finding.cost == 0 || safety == Safety::Safe;
                finding.safe_if(is_clear).to_diagnostic(folded, is_alone)
            }));
            return StandIn::Repaired { line: repaired, safety, adds_brace };
        }
        Err(_)
            if dialect == Dialect::Prompt
                && position.depth == 0
                && let Some(finding) = explain::in_lone_expression(&line) =>
        {
            errors.push(finding.to_diagnostic(folded, true));
            return broken(&line, Some(Intent::Statement));
        }
        Err(partial) => partial,
    };

    // In prose, a `!` is no operator. In a statement, the certain repairs are mistakes too.
    let is_prose =
        intent::intent(&line, &chunk::chunks(folded.text(), &line.tokens)) == Intent::Unknown;
    let (line, stuck, findings) = if is_prose || partial.findings.is_empty() {
        (line, stuck, &[][..])
    } else {
        let stuck = parse_line(partial.repaired.text(), context.keywords).err().unwrap_or(0);
        (BadLine::new(&partial.repaired, context, position), stuck, &partial.findings[..])
    };
    let chunks = chunk::chunks(line.folded.text(), &line.tokens);
    let last = explain::explain(&line, intent::intent(&line, &chunks), &chunks, stuck);
    errors.extend(findings.iter().map(|finding| finding.to_diagnostic(folded, false)));
    let error = last.to_diagnostic(line.folded, findings.is_empty());
    errors.push(match position.end_of_if {
        Some(brace) if parse_line(&format!("}} {}", folded.text()), context.keywords).is_ok() => {
            let edits = vec![Edit::remove(brace), Edit::insert_before(error.span(), "} ")];
            error
                .with_help(tr!("move the `}` down to this line"))
                .suggesting(Fix { edits, safety: Safety::Safe })
        }
        _ => error,
    });
    broken(&line, None)
}

fn broken(line: &BadLine, intent: Option<Intent>) -> StandIn {
    let chunks = chunk::chunks(line.folded.text(), &line.tokens);
    let intent = intent.unwrap_or_else(|| intent::intent(line, &chunks));
    let kind = StatementKind::Broken(intent::broken(line, intent, &chunks));
    StandIn::Broken(
        Statement::new(line.folded.span(line.whole()), kind),
        intent::braces(line, intent),
    )
}
