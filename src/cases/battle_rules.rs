//! The values that tanks and orders may have, and the wording of the mistakes in them.

use crate::diagnostic::{
    Code, Diagnostic, Fix, Locate, Safety, Span, grouped, listed, quoted, suggest,
};
use crate::language::tr;
use crate::solvers::battle::{Action, CELL, CLOCK_LIMIT, Crossing, Heading, LAST_LINE, Turn};
use crate::syntax::{ActionSyntax, FACINGS_HELP, Name, Spanned, TURNS_HELP, TankLine};

/// More tanks than this are not listed in a help.
const MAX_LISTED: usize = 10;

/// The line that placed a tank, and the crossing at which the tank starts.
#[derive(Clone, Debug)]
pub(crate) struct PlacedTank {
    pub(crate) line: Span,
    /// `None` if the analysis cannot tell the crossing from the text.
    pub(crate) at: Option<Crossing>,
}

/// A battle's time, and the order or `WAIT` that set it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    pub(crate) second: u32,
    set_by: Option<Span>,
}

impl Clock {
    pub(crate) fn at(second: u32) -> Self {
        Self { second, set_by: None }
    }

    pub(crate) fn run_to(
        &mut self,
        time: Spanned<i64>,
        line: &dyn Locate,
    ) -> Result<(), Diagnostic> {
        let (span, now) = (|| line.span(time.extent), self.second);
        match u32::try_from(time.value) {
            Ok(second) if second == now => {}
            Ok(second) if second < now => {
                let message = tr!(
                    "this order is for second {second}, but the clock is already at {now}",
                    second,
                    now
                );
                let error = self.explain(Diagnostic::error(Code::TimeBackwards, span(), message));
                return Err(error.with_help(tr!("sort the orders by time")));
            }
            Ok(second @ ..=CLOCK_LIMIT) => *self = Self { second, set_by: Some(span()) },
            _ if time.value < 0 => {
                let error = Diagnostic::error(
                    Code::TimeBackwards,
                    span(),
                    tr!("a time cannot be negative"),
                );
                return Err(error.with_help(tr!("the clock starts at 0")));
            }
            _ => {
                let message = tr!(
                    "the clock cannot exceed its limit of {limit} seconds",
                    limit = grouped(CLOCK_LIMIT)
                );
                return Err(Diagnostic::error(Code::ClockLimit, span(), message)
                    .with_help(tr!("use an earlier time")));
            }
        }
        Ok(())
    }

    pub(crate) fn wait(
        &mut self,
        seconds: Spanned<i64>,
        line: &dyn Locate,
    ) -> Result<(), Diagnostic> {
        if seconds.value < 0 {
            let message = tr!("cannot wait {seconds} seconds", seconds = seconds.value);
            return Err(Diagnostic::error(Code::TimeBackwards, line.span(seconds.extent), message)
                .with_help(tr!("the clock only runs forward")));
        }
        self.run_to(
            Spanned { value: seconds.value.saturating_add(self.second.into()), ..seconds },
            line,
        )
    }

    fn late_tank(&self, name: Span) -> Diagnostic {
        let message = tr!(
            "a tank can only be placed at second 0, but the clock is at {second}",
            second = self.second
        );
        self.explain(Diagnostic::error(Code::LateTank, name, message)).with_help(tr!(
            "place every tank before the clock runs, or close this battle with `END` first"
        ))
    }

    fn explain(&self, error: Diagnostic) -> Diagnostic {
        let label = tr!("this sets the clock to {second}", second = self.second);
        self.set_by.iter().fold(error, |error, span| error.with_related(span.clone(), &label))
    }
}

/// The crossing and the heading that a tank line gives.
pub(crate) fn placement(
    tank: &TankLine,
    line: &dyn Locate,
) -> Result<(Spanned<Crossing>, Heading), Diagnostic> {
    let at = Crossing::new(grid_line("x", tank.x, line)?, grid_line("y", tank.y, line)?);
    let value = at.expect("both lines are on the grid");
    Ok((
        Spanned { value, extent: tank.x.extent.through(tank.y.extent) },
        facing(tank.facing, line)?,
    ))
}

/// Checks that a tank may join the `placed` ones: its name and crossing must be free, and the
/// clock must be at 0.
pub(crate) fn check_new_tank<'a>(
    name: &Name,
    at: Option<Spanned<Crossing>>,
    line: &dyn Locate,
    mut placed: impl Iterator<Item = (&'a str, &'a PlacedTank)> + Clone,
    clock: &Clock,
) -> Result<(), Diagnostic> {
    if let Some((_, first)) = placed.clone().find(|&(other, _)| other == name.value) {
        return Err(duplicate_tank(&name.value, line.span(name.extent), &first.line));
    }
    if clock.second > 0 {
        return Err(clock.late_tank(line.span(name.extent)));
    }
    let Some(at) = at else { return Ok(()) };
    match placed.find(|(_, tank)| tank.at == Some(at.value)) {
        Some((other, tank)) => Err(place_taken(line.span(at.extent), at.value, other, &tank.line)),
        None => Ok(()),
    }
}

pub(crate) fn grid_line(
    axis: &str,
    field: Spanned<i64>,
    line: &dyn Locate,
) -> Result<u8, Diagnostic> {
    Crossing::line_at(field.value)
        .ok_or_else(|| off_grid(axis, field.value, line.span(field.extent)))
}

pub(crate) fn facing(field: Spanned<i64>, line: &dyn Locate) -> Result<Heading, Diagnostic> {
    Heading::from_degrees(field.value).ok_or_else(|| {
        let (degrees, span) = (field.value, line.span(field.extent));
        let message = tr!("a tank cannot start facing {degrees}", degrees);
        let error = Diagnostic::error(Code::InvalidAngle, span, message).with_help(FACINGS_HELP);
        match degrees.rem_euclid(360) {
            same if same % 90 == 0 => renumber(error, degrees, same, Safety::Safe),
            _ => error,
        }
    })
}

#[inline]
pub(crate) fn action(
    written: ActionSyntax<Spanned<i64>>,
    line: &dyn Locate,
) -> Result<Action, Diagnostic> {
    Ok(match written {
        ActionSyntax::Move => Action::Move,
        ActionSyntax::Stop => Action::Stop,
        ActionSyntax::Shoot => Action::Shoot,
        ActionSyntax::Turn(angle) => {
            Action::Turn(Turn::from_degrees(angle.value).ok_or_else(|| {
                let message = tr!(
                    "a turn must be a multiple of 90 degrees, not {angle}",
                    angle = angle.value
                );
                Diagnostic::error(Code::InvalidAngle, line.span(angle.extent), message)
                    .with_help(TURNS_HELP)
            })?)
        }
    })
}

fn off_grid(axis: &str, value: i64, span: Span) -> Diagnostic {
    let (cell, last) = (i64::from(CELL), i64::from(LAST_LINE));
    let rule = tr!("x and y are multiples of 10 from 0 to 120");
    if !(0..=cell * last).contains(&value) {
        let message = tr!("{axis} = {value} is outside the field", axis, value);
        return Diagnostic::error(Code::OffGrid, span, message).with_help(rule);
    }
    let error = Diagnostic::error(
        Code::OffGrid,
        span,
        tr!("{axis} = {value} is not on the grid", axis, value),
    );
    let below = value / cell * cell;
    error.with_help(if value <= last {
        tr!(
            "x and y are multiples of 10 from 0 to 120; they count pixels, not cells, so cell \
            {value} is {pixels}",
            value,
            pixels = value * cell
        )
    } else {
        tr!(
            "x and y are multiples of 10 from 0 to 120; the nearest are {below} and {above}",
            below,
            above = below + cell
        )
    })
}

/// Offers the right number, if the wrong one is written and not computed.
fn renumber(error: Diagnostic, wrong: i64, right: i64, safety: Safety) -> Diagnostic {
    if error.span().text().parse() != Ok(wrong) {
        return error;
    }
    let fix = Fix::replace(safety, error.span().clone(), right.to_string());
    error.suggesting_in_part(fix)
}

fn duplicate_tank(name: &str, span: Span, first: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::DuplicateTank,
        span,
        tr!("there is already a tank named {name}", name = quoted(name)),
    )
    .with_related(first.clone(), tr!("first placed here"))
    .with_help(tr!("give each tank its own name, or close the earlier battle with `END`"))
}

fn place_taken(span: Span, at: Crossing, other: &str, other_line: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::PlaceTaken,
        span,
        tr!("{tank} is already at {at}", tank = quoted(other), at),
    )
    .with_related(other_line.clone(), tr!("placed here"))
    .with_help(tr!("each tank must start at a different position"))
}

pub(crate) fn unknown_tank(name: &str, span: Span, known: &[&str]) -> Diagnostic {
    let error = Diagnostic::error(
        Code::UnknownTank,
        span,
        tr!("no tank is named {name}", name = quoted(name)),
    );
    match (suggest(name, known.iter().map(|&tank| (tank, ()))), known) {
        // Only the whole script can tell that it is no tank of its own.
        (Some(meant), _) => error.respelling(name, &meant).with_safety(Safety::Unsafe),
        (None, [only]) => error.with_help(tr!("the only tank is {tank}", tank = quoted(only))),
        (None, _) if (2..=MAX_LISTED).contains(&known.len()) => error.with_help(tr!(
            "the tanks are {tanks}",
            tanks = listed(known.iter().map(|tank| quoted(tank)))
        )),
        (None, _) => error.with_help(tr!("place it first, with `name x y facing`")),
    }
}
