//! Holds counts, times, names and message text against the contests' limits.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Locate, Span, quoted};
use crate::judge::rules::{
    LAST_SECOND, MEETINGS, MESSAGE_LENGTH, MOST_MESSAGES, NAME_LENGTH, ORDERS, PLAYERS, Problem,
    TANKS, is_message_byte, is_tank_name,
};
use crate::solvers::tournament::matches_in_round_robin;
use crate::syntax::Data;

pub(super) fn lines_promised(problem: Problem, [first, second]: [u64; 2]) -> u128 {
    match problem {
        Problem::Battle => u128::from(first) + u128::from(second),
        _ => matches_in_round_robin(first, second),
    }
}

pub(super) fn header(problem: Problem, counts: [u64; 2], span: &Span) -> Option<Diagnostic> {
    let limits = match problem {
        Problem::Battle => [(TANKS, "tanks in a battle"), (ORDERS, "orders in a battle")],
        _ => [(PLAYERS, "players in a tournament"), (MEETINGS, "meetings of each pair")],
    };
    counts
        .into_iter()
        .zip(limits)
        .find_map(|(count, (range, what))| within(&count, &range, what, || span.clone()))
}

pub(super) fn fields(data: &Data, line: &dyn Locate) -> Option<Diagnostic> {
    match data {
        Data::Tank(tank) if !is_tank_name(&tank.name.value) => {
            let (name, most) = (quoted(&tank.name.value), NAME_LENGTH.end());
            let message =
                format!("the contest allows only names of 1 to {most} ASCII letters, not {name}");
            Some(error(line.span(tank.name.extent), message, "rename the tank"))
        }
        Data::Order(order) => {
            let time = order.time?;
            within(&time.value, &(0..=LAST_SECOND.into()), "as an order's time", || {
                line.span(time.extent)
            })
        }
        _ => None,
    }
}

/// `place` counts the lines of the message from 1.
pub(super) fn message_text(line: BorrowedLine, place: u64) -> Option<Diagnostic> {
    if place > 1 {
        let message = "the contest allows only one line in a message";
        return (place == 2)
            .then(|| error(line.whole(), message, "join the lines, or make each a message"));
    }
    let Some(at) = line.bytes.iter().position(|&byte| !is_message_byte(byte)) else {
        return within(&line.bytes.len(), &MESSAGE_LENGTH, "characters in a message", || {
            line.whole()
        });
    };
    let line = line.to_line();
    let span =
        line.span((at..at + line.text[at..].chars().next().map_or(0, char::len_utf8)).into());
    let message = format!("the contest does not allow {} in a message", quoted(span.text()));
    Some(error(span, message, "a message holds printable ASCII, with no lower-case letters"))
}

pub(super) fn too_many_messages(span: Span) -> Diagnostic {
    error(
        span,
        format!("the contest allows at most {MOST_MESSAGES} messages in a file"),
        "split the file here",
    )
}

fn within<T: PartialOrd + Display>(
    value: &T,
    range: &RangeInclusive<T>,
    what: &str,
    span: impl FnOnce() -> Span,
) -> Option<Diagnostic> {
    (!range.contains(value)).then(|| {
        let message =
            format!("the contest allows {} to {} {what}, not {value}", range.start(), range.end());
        error(span(), message, "a correct solution may rely on this limit")
    })
}

fn error(span: Span, message: impl AsRef<str>, help: &str) -> Diagnostic {
    Diagnostic::error(Code::ContestLimit, span, message).with_help(help)
}
