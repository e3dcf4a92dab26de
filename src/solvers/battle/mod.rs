//! Robocode: tanks and shots on a 120 × 120 field.

mod duel;
mod engine;
mod event;
mod event_tracker;
mod geometry;
mod shots;
mod tank;

pub(crate) use duel::{CentreRule, DUEL_TANKS, DuelResult, DuelStart, LAST_DUEL_SECOND};
pub(crate) use engine::{Battle, CLOCK_LIMIT, Observer};
pub(crate) use event::{Event, Hit, Shot};
pub(crate) use event_tracker::EventTracker;
pub(crate) use geometry::{CELL, Crossing, Heading, LAST_LINE, Point, Sixths, Turn};
pub(crate) use tank::{Action, Effect, Tank, TankId};
