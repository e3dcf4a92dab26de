//! What the paths of tanks and shots are made of.

use serde::Serialize;

use crate::diagnostic::Span;
use crate::report::recording::Recording;
use crate::solvers::battle::{Event, Point, Sixths};

/// Where something is at a time.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Waypoint {
    pub(super) time: u64,
    x: u64,
    y: u64,
}

impl Waypoint {
    pub(super) fn new(time: Sixths, at: Point) -> Self {
        Self { time: time.0, x: at.x.0, y: at.y.0 }
    }

    pub(super) fn is_at_place_of(self, other: Self) -> bool {
        (self.x, self.y) == (other.x, other.y)
    }
}

/// The events with their entries in the log, which opens with one entry for each tank.
pub(super) fn numbered_events(battle: &Recording) -> impl Iterator<Item = (usize, &Event<Span>)> {
    (battle.tanks.len()..).zip(&battle.events)
}
