//! What all kinds of battle events have in common, for the reports that list them in rows.

use serde::Serialize;

use crate::diagnostic::Span;
use crate::solvers::battle::{Event, Point, TankId};

/// The names are the released values of the key `event` in JSON.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum EventKind {
    Start,
    Order,
    Ignored,
    Wall,
    WallTurn,
    Miss,
    Hit,
    Meeting,
    Bot,
    Print,
}

pub(super) struct EventFacts<'a> {
    pub(super) kind: EventKind,
    /// The shooter of a miss, and the first tank of a meeting.
    pub(super) tank: TankId,
    pub(super) at: Option<Point>,
    /// The line that led to the event, perhaps seconds earlier.
    pub(super) cause: Option<&'a Span>,
}

impl<'a> EventFacts<'a> {
    pub(super) fn of(event: &'a Event<Span>) -> Self {
        let (kind, &tank, at, cause) = match event {
            Event::Obeyed { tank, order, after, .. } => {
                (EventKind::Order, tank, Some(after.at.into()), Some(order))
            }
            Event::Ignored { tank, order, .. } => (EventKind::Ignored, tank, None, Some(order)),
            Event::StoppedAtWall { tank, at, .. } => {
                (EventKind::Wall, tank, Some((*at).into()), None)
            }
            Event::DroveOnFromWall { tank, at, turn, .. } => {
                (EventKind::WallTurn, tank, Some((*at).into()), Some(turn))
            }
            Event::ShotLeft { at, shot, .. } => {
                (EventKind::Miss, &shot.by, Some(*at), Some(&shot.order))
            }
            Event::Hit(hit) => {
                (EventKind::Hit, &hit.tank, Some(hit.at), hit.shots.first().map(|shot| &shot.order))
            }
            Event::Met { tanks: [tank, _], at, order, .. } => {
                (EventKind::Meeting, tank, Some(*at), Some(order))
            }
            Event::HandedOver { tank, line, .. } => (EventKind::Bot, tank, None, Some(line)),
            Event::Printed { tank, line, .. } => (EventKind::Print, tank, None, Some(line)),
        };
        Self { kind, tank, at, cause }
    }

    /// The line that is running, unless the event is only a later effect of one.
    pub(super) fn running_line(&self) -> Option<&'a Span> {
        use EventKind::{Bot, Ignored, Order, Print};
        self.cause.filter(|_| matches!(self.kind, Order | Ignored | Bot | Print))
    }
}
