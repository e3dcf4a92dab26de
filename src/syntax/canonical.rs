//! The one way in which a contest file writes each data line.
//!
//! `check --contest` compares lines with it, and all the input that rbc writes comes from it.

use std::convert::Infallible;
use std::fmt::{self, Display};

use super::data::{ActionSyntax, Data, Terminator};
use crate::solvers::battle::{Action, Crossing, Heading};
use crate::solvers::tournament::Move;

/// A data line in its canonical form. It displays without its line end.
#[derive(Clone, Copy)]
pub(crate) enum Canonical<'a> {
    Header(u64, u64),
    Terminator(Terminator),
    Tank { name: &'a str, x: i64, y: i64, facing: i64 },
    Match([(&'a dyn Display, Move); 2]),
    Order { time: i64, tank: &'a str, action: ActionSyntax<i64> },
}

impl<'a> Canonical<'a> {
    /// `None` for an order that has no time or several actions.
    pub(crate) fn of(data: &'a Data) -> Option<Self> {
        Some(match data {
            Data::Header([first, second]) => Self::Header(first.value, second.value),
            Data::Terminator(terminator) => Self::Terminator(terminator.value),
            Data::Tank(tank) => Self::Tank {
                name: &tank.name.value,
                x: tank.x.value,
                y: tank.y.value,
                facing: tank.facing.value,
            },
            Data::Match(sides) => Self::Match(
                sides.each_ref().map(|side| (&side.player.value as _, side.shows.value)),
            ),
            Data::Order(order) => {
                let [action] = order.actions[..] else { return None };
                let Ok::<_, Infallible>(action) = action.value.try_map(|angle| Ok(angle.value));
                Self::Order { time: order.time?.value, tank: &order.tank.value, action }
            }
        })
    }

    /// Whether the line displays as these bytes.
    pub(crate) fn is_written_as(self, text: &[u8]) -> bool {
        struct Unmatched<'t>(&'t [u8]);
        impl fmt::Write for Unmatched<'_> {
            fn write_str(&mut self, piece: &str) -> fmt::Result {
                let (next, rest) = self.0.split_at_checked(piece.len()).ok_or(fmt::Error)?;
                self.0 = rest;
                // The pieces are too short to be worth a call of `memcmp`.
                next.iter().copied().eq(piece.bytes()).then_some(()).ok_or(fmt::Error)
            }
        }
        let mut rest = Unmatched(text);
        fmt::write(&mut rest, format_args!("{self}")).is_ok() && rest.0.is_empty()
    }

    pub(crate) fn tank(name: &'a str, at: Crossing, heading: Heading) -> Self {
        Self::Tank { name, x: at.x().into(), y: at.y().into(), facing: heading.degrees().into() }
    }

    pub(crate) fn order(time: u32, tank: &'a str, action: Action) -> Self {
        let action = match action {
            Action::Move => ActionSyntax::Move,
            Action::Stop => ActionSyntax::Stop,
            Action::Shoot => ActionSyntax::Shoot,
            Action::Turn(turn) => ActionSyntax::Turn(turn.degrees().into()),
        };
        Self::Order { time: time.into(), tank, action }
    }
}

impl Display for Canonical<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Header(first, second) => write!(f, "{first} {second}"),
            Self::Terminator(Terminator::Zero) => f.write_str("0"),
            Self::Terminator(Terminator::TwoZeros) => f.write_str("0 0"),
            Self::Terminator(Terminator::EndOfInput) => f.write_str("ENDOFINPUT"),
            Self::Tank { name, x, y, facing } => write!(f, "{name} {x} {y} {facing}"),
            Self::Match([(first, shows), (second, answers)]) => {
                write!(f, "{first} {} {second} {}", shows.name(), answers.name())
            }
            Self::Order { time, tank, action } => match action {
                ActionSyntax::Move => write!(f, "{time} {tank} MOVE"),
                ActionSyntax::Stop => write!(f, "{time} {tank} STOP"),
                ActionSyntax::Shoot => write!(f, "{time} {tank} SHOOT"),
                ActionSyntax::Turn(angle) => write!(f, "{time} {tank} TURN {angle}"),
            },
        }
    }
}
