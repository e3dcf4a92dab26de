//! The wording of mistakes in tanks and orders.

use crate::diagnostic::{Code, Diagnostic, Span, did_you_mean, grouped, quoted};
use crate::solvers::battle::{CELL, CLOCK_LIMIT, Crossing, LAST_LINE};
use crate::syntax::help;

/// More tanks than this are not listed in a help.
const MOST_LISTED: usize = 10;

pub(super) fn off_grid(axis: &str, value: i64, span: Span) -> Diagnostic {
    let (cell, last) = (i64::from(CELL), i64::from(LAST_LINE));
    let rule = "x and y are multiples of 10 from 0 to 120";
    let (message, help) = if (0..=cell * last).contains(&value) {
        let below = value / cell * cell;
        let hint = if value <= last {
            format!("they count pixels, not cells, so cell {value} is {}", value * cell)
        } else {
            format!("the nearest are {below} and {}", below + cell)
        };
        (format!("{axis} = {value} is not on the grid"), format!("{rule}; {hint}"))
    } else {
        (format!("{axis} = {value} is outside the field"), rule.to_owned())
    };
    Diagnostic::error(Code::OffGrid, span, message).with_help(help)
}

pub(super) fn invalid_facing(degrees: i64, span: Span) -> Diagnostic {
    let rule = help::FACINGS;
    let help = match degrees {
        _ if degrees % 90 == 0 => format!("write {}: {rule}", degrees.rem_euclid(360)),
        _ => rule.to_owned(),
    };
    Diagnostic::error(Code::InvalidAngle, span, format!("a tank cannot start facing {degrees}"))
        .with_help(help)
}

pub(super) fn invalid_turn(degrees: i64, span: Span) -> Diagnostic {
    let message = format!("a turn must be a multiple of 90 degrees, not {degrees}");
    Diagnostic::error(Code::InvalidAngle, span, message).with_help(help::TURNS)
}

pub(super) fn duplicate_tank(name: &str, span: Span, first: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::DuplicateTank,
        span,
        format!("there is already a tank named {}", quoted(name)),
    )
    .with_related(first.clone(), "first declared here")
    .with_help("give each tank its own name, or close the earlier battle with `END`")
}

pub(super) fn place_taken(span: Span, at: Crossing, other: &str, other_line: &Span) -> Diagnostic {
    Diagnostic::error(Code::PlaceTaken, span, format!("{} already stands at {at}", quoted(other)))
        .with_related(other_line.clone(), "placed here")
        .with_help("tanks start on different crossings")
}

pub(super) fn late_tank(span: Span, clock: u32, set_by: Option<&Span>) -> Diagnostic {
    let message = format!("a tank can join only at second 0, and the clock is at {clock}");
    with_clock(Diagnostic::error(Code::LateTank, span, message), clock, set_by)
        .with_help("place every tank before the clock runs, or close this battle with `END` first")
}

pub(super) fn unknown_tank(name: &str, span: Span, known: &[&str]) -> Diagnostic {
    let help = did_you_mean(name, known.iter().copied()).unwrap_or_else(|| match known {
        [only] => format!("the only tank is {}", quoted(only)),
        _ if (2..=MOST_LISTED).contains(&known.len()) => {
            let mut names: Vec<_> = known.iter().map(|name| quoted(name)).collect();
            names.sort();
            format!("the tanks are {}", names.join(", "))
        }
        _ => "place it first, with `name x y facing`".to_owned(),
    });
    Diagnostic::error(Code::UnknownTank, span, format!("no tank is named {}", quoted(name)))
        .with_help(help)
}

pub(super) fn time_backwards(
    span: Span,
    time: i64,
    clock: u32,
    set_by: Option<&Span>,
) -> Diagnostic {
    let message = format!("this order is for second {time}, but the clock is already at {clock}");
    with_clock(Diagnostic::error(Code::TimeBackwards, span, message), clock, set_by)
        .with_help("list the orders in order of time")
}

pub(super) fn negative_time(span: Span) -> Diagnostic {
    Diagnostic::error(Code::TimeBackwards, span, "a time cannot be negative")
        .with_help("the clock starts at 0")
}

pub(super) fn negative_wait(seconds: i64, span: Span) -> Diagnostic {
    Diagnostic::error(Code::TimeBackwards, span, format!("cannot wait {seconds} seconds"))
        .with_help("the clock only runs forward")
}

pub(super) fn clock_limit(span: Span) -> Diagnostic {
    let message = format!("the clock cannot pass its limit of {} seconds", grouped(CLOCK_LIMIT));
    Diagnostic::error(Code::ClockLimit, span, message).with_help("use an earlier time")
}

fn with_clock(error: Diagnostic, clock: u32, set_by: Option<&Span>) -> Diagnostic {
    match set_by {
        Some(span) => {
            error.with_related(span.clone(), format!("the clock is at {clock} from here"))
        }
        None => error,
    }
}
