//! Robocode: tanks and shots on a 120 × 120 field.

mod engine;
mod event;
mod geometry;
mod shots;
mod tank;
mod witness;

pub(crate) use engine::{Battle, CLOCK_LIMIT, ClockError, PlaceError};
pub(crate) use event::{Event, Hit, Shot};
pub(crate) use geometry::{CELL, Crossing, Heading, LAST_LINE, Point, Sixths, Turn};
pub(crate) use tank::{Action, Effect, Tank, TankId};
pub(crate) use witness::Witness;
