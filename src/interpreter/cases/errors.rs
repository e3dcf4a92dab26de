//! The wording of mistakes in how cases open and close.

use super::Game;
use super::count::Header;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::interpreter::Case;
use crate::syntax::LineKind;

const OPENED_HERE: &str = "opened here";

pub(super) fn empty_header(span: Span) -> Diagnostic {
    Diagnostic::error(Code::InvalidHeader, span, "a case needs at least one tank or player")
        .with_help("the terminator is `0 0`, or `0` alone")
}

pub(super) fn already_open(span: Span, game: Game, case: &Case) -> Diagnostic {
    let message = format!("a case cannot begin while a {} is open", game.noun());
    Diagnostic::error(Code::CaseAlreadyOpen, span, message)
        .with_related(case.opener.clone(), OPENED_HERE)
        .with_help(format!("close the {} with `END` first", game.noun()))
}

pub(super) fn misplaced_terminator(span: Span, game: Game, case: &Case) -> Diagnostic {
    let message = format!("a terminator cannot stand inside an open {}", game.noun());
    Diagnostic::error(Code::MisplacedTerminator, span, message)
        .with_related(case.opener.clone(), "opened here, with no header")
        .with_help("close it with `END`, or give it a header that counts its lines")
}

pub(super) fn nothing_to_end(span: Span, counted: Option<&Header>) -> Diagnostic {
    let error =
        Diagnostic::error(Code::NoOpenCase, span, "no case is open for this `END` to close");
    match counted {
        Some(header) => error
            .with_related(header.span.clone(), "this case closed on its last line")
            .with_help("a case with a header needs no `END`; remove it"),
        None => error.with_help("remove it; a block closes with `}`"),
    }
}

pub(super) fn no_battle(span: Span) -> Diagnostic {
    Diagnostic::error(Code::NoOpenCase, span, "no battle is open")
        .with_help("place a tank first, as in `A 0 0 90`")
}

pub(super) fn wrong_case(span: Span, line: LineKind, game: Game, case: &Case) -> Diagnostic {
    let article = if line == LineKind::Order { "an" } else { "a" };
    let message = format!("{article} {} cannot stand inside a {}", line.noun(), game.noun());
    Diagnostic::error(Code::WrongCase, span, message)
        .with_related(case.opener.clone(), format!("the {} opened here", game.noun()))
}

pub(super) fn not_a_data_line(span: Span, header: &Header) -> Diagnostic {
    let message = "only plain data lines may stand among the lines that a header counts";
    Diagnostic::error(Code::NotADataLine, span, message)
        .with_related(header.span.clone(), "the header")
        .with_help(
            "for a scripted case, open it with `BATTLE` or `TOURNAMENT` and close it with `END`",
        )
}

pub(super) fn missing_time(span: Span, header: &Header) -> Diagnostic {
    Diagnostic::error(Code::MissingTime, span, "an order in a counted battle needs a time")
        .with_label("the time goes before this")
        .with_related(header.span.clone(), "this header makes the battle counted")
        .with_help("start the line with the second at which the order is given")
}
