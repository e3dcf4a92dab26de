//! Holds counts, times, names and message text against the contests' limits.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::contest::rules::{
    LAST_SECOND, MAX_MESSAGES, MEETINGS, MESSAGE_LENGTH, NAME_LENGTH, ORDERS, PLAYERS, TANKS,
    is_message_byte, is_tank_name,
};
use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Fix, Locate, Safety, Span, quoted};
use crate::language::tr;
use crate::syntax::{ActionSyntax, Data, Game};

/// Checks the two numbers that the header of a case has, or would have.
pub(crate) fn counts(
    game: Game,
    counts: [u64; 2],
    span: &Span,
) -> impl Iterator<Item = Diagnostic> {
    let limits = match game {
        Game::Battle => {
            [(TANKS, tr!("the number of tanks")), (ORDERS, tr!("the number of orders"))]
        }
        Game::Tournament => [
            (PLAYERS, tr!("the number of players")),
            (MEETINGS, tr!("the number of matches for each pair")),
        ],
    };
    counts.into_iter().zip(limits).filter_map(|(count, (range, what))| {
        within(&count, &(*range.start() as u64..=*range.end() as u64), what, || span.clone())
    })
}

pub(crate) fn tank_name(name: &str, span: impl FnOnce() -> Span) -> Option<Diagnostic> {
    (!is_tank_name(name)).then(|| {
        let (name, most) = (quoted(name), NAME_LENGTH.end());
        let message = tr!(
            "the contest allows only names of 1 to {most} ASCII letters, not {name}",
            most,
            name
        );
        error(span(), message, tr!("rename the tank"))
    })
}

pub(crate) fn order_time(time: i64, span: impl FnOnce() -> Span) -> Option<Diagnostic> {
    within(&time, &(0..=LAST_SECOND.into()), tr!("the time of an order"), span)
}

pub(super) fn fields(data: &Data, line: &dyn Locate) -> Option<Diagnostic> {
    match data {
        Data::Tank(tank) => tank_name(&tank.name.value, || line.span(tank.name.extent)),
        Data::Order(order) => {
            let time = order.time?;
            let angle = order.actions.iter().find_map(|action| match action.value {
                ActionSyntax::Turn(angle) => Some(angle),
                _ => None,
            });
            order_time(time.value, || line.span(time.extent)).or_else(|| {
                let angle = angle.filter(|angle| i32::try_from(angle.value).is_err())?;
                let (span, same) = (line.span(angle.extent), angle.value % 360);
                let fix = Fix::replace(Safety::Safe, span.clone(), same.to_string());
                let message = tr!(
                    "a solution reads an angle as a 32-bit `int`, which cannot hold {angle}",
                    angle = angle.value
                );
                Some(
                    error(span, message, &tr!("write {same}, which is the same turn", same))
                        .with_fix(fix),
                )
            })
        }
        _ => None,
    }
}

/// `place` counts the lines of the message from 1.
pub(super) fn message_text(line: &BorrowedLine, place: u64) -> Option<Diagnostic> {
    if place > 1 {
        let message = tr!("the contest allows only one line in a message");
        return (place == 2)
            .then(|| error(line.whole(), message, tr!("join the lines, or make each a message")));
    }
    let Some(at) = line.bytes.iter().position(|&byte| !is_message_byte(byte)) else {
        return within(&line.bytes.len(), &MESSAGE_LENGTH, tr!("the length of a message"), || {
            line.whole()
        });
    };
    let line = line.owned();
    let span =
        line.span((at..at + line.text[at..].chars().next().map_or(0, char::len_utf8)).into());
    let message =
        tr!("the contest does not allow {character} in a message", character = quoted(span.text()));
    Some(error(
        span,
        message,
        tr!("a message contains printable ASCII characters, with no lower-case letters"),
    ))
}

pub(super) fn no_messages(terminator: Span) -> Diagnostic {
    error(
        terminator,
        tr!("the contest promises at least one message in a file"),
        tr!("add a message before the terminator"),
    )
}

pub(super) fn too_many_messages(span: Span) -> Diagnostic {
    error(
        span,
        tr!(
            "the contest allows at most {max_messages} messages in a file",
            max_messages = MAX_MESSAGES
        ),
        tr!("split the file here"),
    )
}

fn within<T: PartialOrd + Display>(
    value: &T,
    range: &RangeInclusive<T>,
    what: &str,
    span: impl FnOnce() -> Span,
) -> Option<Diagnostic> {
    (!range.contains(value)).then(|| {
        let message = tr!(
            "in the contest, {what} is from {least} to {most}, not {value}",
            what,
            least = range.start(),
            most = range.end(),
            value
        );
        error(span(), message, tr!("a correct solution may rely on this limit"))
    })
}

fn error(span: Span, message: impl AsRef<str>, help: &str) -> Diagnostic {
    Diagnostic::error(Code::ContestLimit, span, message).with_help(help)
}
