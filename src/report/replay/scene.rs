//! One battle as the page's script reads it; `script/scene.js` declares the same shapes.
//!
//! Times and coordinates are whole numbers of sixths. What an event changes is marked with its
//! `entry` in the log, so the page can also show the field between two orders of one second.

use std::borrow::Cow;

use serde::Serialize;

use super::flight::{self, Flight};
use super::idle::{self, IdlePeriod};
use super::log::Log;
use super::track::{self, TankTrack};
use crate::diagnostic::visible;
use crate::interpreter::BattleOutcome;
use crate::report::narrative::Narrator;
use crate::report::recording::Recording;
use crate::solvers::battle::Sixths;

#[derive(Serialize)]
pub(super) struct Scene<'a> {
    case: u64,
    file: Cow<'a, str>,
    line: u64,
    end: u64,
    tanks: Vec<TankTrack<'a>>,
    shots: Vec<Flight>,
    lulls: Vec<IdlePeriod>,
    #[serde(flatten)]
    log: Log,
    /// `None` while the battle is open.
    result: Option<Conclusion<'a>>,
}

impl<'a> Scene<'a> {
    pub(super) fn of(battle: &'a Recording) -> Self {
        let end = Sixths::new(battle.outcome.as_ref().map_or(battle.clock, |it| it.ended), 0);
        let (tanks, shots) = (track::tracks(battle, end), flight::flights(battle, end));
        Self {
            case: battle.case.number(),
            file: visible(battle.case.file()),
            line: battle.case.line(),
            end: end.0,
            lulls: idle::idle_periods(battle, &tanks, &shots, end),
            tanks,
            shots,
            log: Log::of(battle),
            result: battle.outcome.as_ref().map(Conclusion::of),
        }
    }
}

#[derive(Serialize)]
struct Conclusion<'a> {
    winner: Option<&'a str>,
    /// As `rbc run` prints it.
    text: &'a str,
    reason: String,
}

impl<'a> Conclusion<'a> {
    fn of(outcome: &'a BattleOutcome) -> Self {
        Self { winner: outcome.winner(), text: outcome.result(), reason: Narrator::reason(outcome) }
    }
}
