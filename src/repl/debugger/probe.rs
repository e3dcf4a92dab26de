//! Counts the stops of a run, and picks the one at which it pauses.

use std::cell::RefCell;
use std::io;

use web_time::Instant;

use super::breakpoints::Breakpoint;
use crate::diagnostic::{BorrowedLine, Circumstance, Diagnostic, Severity, SourceFile, Span};
use crate::interpreter::{
    Inspection, Interpreter, Outcome, ScriptEvent, Stop, StopHandler, StopReply,
};
use crate::session::{Listener, Options};
use crate::solvers::battle::TankId;

/// The number of stops between two readings of the clock.
const CLOCK_INTERVAL: usize = 64;

/// Where to go. All but the first also end at an error, and on Ctrl-C.
#[derive(Clone, Copy, Debug)]
pub(in crate::repl) enum Goal {
    /// The stop of this number.
    Stop(usize),
    /// This number of stops further on.
    Steps(usize),
    /// This number of stops further on, not counting those in deeper calls or in other bots.
    Statements(usize, Level),
    /// The first stop after this case has begun. Failed tests are passed over.
    Case(u64),
    End,
}

/// In which bot and how deep in calls a stop is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::repl) struct Level {
    pub(in crate::repl) is_in_bot: bool,
    pub(in crate::repl) tank: Option<TankId>,
    depth: usize,
}

pub(in crate::repl) struct Position {
    pub(in crate::repl) number: usize,
    pub(in crate::repl) reason: Reason,
    pub(in crate::repl) level: Level,
    pub(in crate::repl) inspection: Inspection,
    /// The values that statements have taken out of variables have been fetched.
    pub(super) is_complete: bool,
}

/// Why the run has paused.
pub(in crate::repl) enum Reason {
    Goal,
    Breakpoint,
    /// The condition of the breakpoint with this index cannot be evaluated.
    BadCondition(usize, Diagnostic),
    Interrupt,
    Failure {
        errors: Vec<Diagnostic>,
        /// No `TEST` can take the error, so the script cannot go on.
        is_final: bool,
    },
    End,
}

pub(super) struct Probe {
    options: Options,
    pub(super) breakpoints: Vec<Breakpoint>,
    /// If this is set, only the bot of this tank has stops.
    pub(super) only_tank: Option<TankId>,
    /// The number of the latest stop.
    pub(super) number: usize,
    /// Up to this stop, the run has been shown before.
    origin: usize,
    goal: Goal,
    /// When to pause for a snapshot.
    pub(super) pause_at: Option<Instant>,
    /// An error has had its stop, and is on its way out to the script.
    has_failed: bool,
    /// The run has arrived, or has been given up. It is only being wound down.
    pub(super) is_done: bool,
    /// Between two runs, the stops are those of bots that an expression lets play.
    is_running: bool,
    pub(super) arrival: Option<Position>,
}

/// Lets a listener hear only what lies between the probe's origin and its goal.
pub(super) struct Gate<'a> {
    probe: &'a RefCell<Probe>,
    listener: &'a mut dyn Listener,
    /// The errors that have ended the script.
    pub(super) errors: Vec<Diagnostic>,
}

impl Level {
    fn of(stop: &Stop) -> Self {
        Self { is_in_bot: stop.is_in_bot(), tank: stop.tank(), depth: stop.depth() }
    }

    /// Whether `:next` from here stops at the other level.
    fn reaches(self, other: Self) -> bool {
        match (self.is_in_bot, other.is_in_bot) {
            (true, false) => true,
            (false, true) => false,
            _ => self.tank == other.tank && other.depth <= self.depth,
        }
    }
}

impl Position {
    /// The statement that is next, or the place of the error.
    pub(in crate::repl) fn span(&self) -> &Span {
        &self.inspection.calls.last().expect("there is the top level").span
    }
}

impl Probe {
    /// Whether the latest run got no further than the error at this stop.
    pub(super) fn has_ended_with_error_of(&self, number: usize) -> bool {
        self.has_failed && self.number == number
    }

    /// What is left of the goal after the run so far.
    pub(super) fn goal(&self) -> Goal {
        self.goal
    }

    pub(super) fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            breakpoints: Vec::new(),
            only_tank: None,
            number: 0,
            origin: 0,
            goal: Goal::End,
            pause_at: None,
            has_failed: false,
            is_done: true,
            is_running: false,
            arrival: None,
        }
    }

    /// Prepares a run that goes on from the stop `number`.
    pub(super) fn start(&mut self, number: usize, origin: usize, goal: Goal) {
        (self.number, self.origin, self.goal) = (number, origin, goal);
        (self.has_failed, self.is_done, self.arrival) = (false, false, None);
        self.is_running = true;
    }

    /// Where the run has come to. `ended` is the script's state if it could not go on.
    pub(super) fn finish(
        &mut self,
        ended: Option<&Interpreter>,
        errors: Vec<Diagnostic>,
    ) -> Option<Position> {
        self.is_running = false;
        if std::mem::replace(&mut self.is_done, true) {
            return self.arrival.take();
        }
        let Interpreter { cases, machine } = ended?;
        let nowhere = || BorrowedLine::new(&SourceFile::named(""), 1, b"").whole();
        let span = errors.first().map_or_else(nowhere, |error| error.span().clone());
        Some(Position {
            number: self.number + 1,
            reason: if errors.is_empty() {
                Reason::End
            } else {
                Reason::Failure { errors, is_final: true }
            },
            level: Level::default(),
            inspection: Inspection::at_end(machine, cases, &span),
            is_complete: true,
        })
    }

    fn reason_to_pause(&mut self, stop: &Stop, is_interrupted: bool) -> Option<Reason> {
        let failure = || {
            // Only the script knows whether a bot's error is inside a test.
            let is_final = !stop.is_in_test() && !stop.is_in_bot();
            stop.error.map(|error| Reason::Failure { errors: vec![error.clone()], is_final })
        };
        let has_arrived = match &mut self.goal {
            Goal::Stop(number) => {
                return (self.number == *number).then(|| failure().unwrap_or(Reason::Goal));
            }
            _ if self.number <= self.origin => return None,
            Goal::Case(case) if !stop.is_in_bot() && stop.cases.begun() >= *case => true,
            Goal::Case(_) if stop.is_in_test() || stop.is_in_bot() => false,
            _ if stop.error.is_some() => return failure(),
            Goal::Steps(left) => count_down(left),
            Goal::Statements(left, level) if level.reaches(Level::of(stop)) => {
                *level = Level::of(stop);
                count_down(left)
            }
            Goal::Statements(..) | Goal::Case(_) | Goal::End => false,
        };
        if has_arrived {
            return Some(Reason::Goal);
        }
        self.breakpoint_at(stop).or(is_interrupted.then_some(Reason::Interrupt))
    }

    fn breakpoint_at(&self, stop: &Stop) -> Option<Reason> {
        let index = self.breakpoints.iter().position(|breakpoint| breakpoint.is_at(stop.span))?;
        match self.breakpoints[index].holds_at(stop, &self.options) {
            Ok(holds) => holds.then_some(Reason::Breakpoint),
            Err(_) if self.options.is_interrupted() => None,
            Err(error) => Some(Reason::BadCondition(index, error)),
        }
    }

    fn is_snapshot_due(&self, stop: &Stop) -> bool {
        self.number.is_multiple_of(CLOCK_INTERVAL)
            && stop.can_resume()
            && self.pause_at.is_some_and(|time| Instant::now() >= time)
    }
}

fn count_down(left: &mut usize) -> bool {
    *left -= 1;
    *left == 0
}

impl StopHandler for Probe {
    fn stop(&mut self, stop: &Stop) -> StopReply {
        let is_ignored = self.only_tank.is_some_and(|only| stop.tank() != Some(only));
        if self.is_done || is_ignored || self.has_failed {
            return StopReply { number: 0, pauses: self.is_done && self.is_running };
        }
        self.number += 1;
        self.has_failed = stop.error.is_some();
        // The flag is read once, so that a Ctrl-C which ends the run also gives it its reason.
        let is_interrupted = self.options.is_interrupted();
        if let Some(reason) = self.reason_to_pause(stop, is_interrupted) {
            let (number, level, inspection) = (self.number, Level::of(stop), Inspection::at(stop));
            self.arrival = Some(Position { number, reason, level, inspection, is_complete: false });
            self.is_done = true;
        }
        self.is_done |= is_interrupted;
        StopReply { number: self.number, pauses: self.is_done || self.is_snapshot_due(stop) }
    }
}

impl<'a> Gate<'a> {
    pub(super) fn new(probe: &'a RefCell<Probe>, listener: &'a mut dyn Listener) -> Self {
        Self { probe, listener, errors: Vec::new() }
    }

    fn is_open(&self) -> bool {
        let probe = self.probe.borrow();
        !probe.is_done && probe.number >= probe.origin
    }
}

impl Listener for Gate<'_> {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        if self.is_open() { self.listener.outcome(outcome) } else { Ok(()) }
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let ScriptEvent::TestEnded { .. } = event {
            self.probe.borrow_mut().has_failed = false;
        }
        if self.is_open() { self.listener.event(event) } else { Ok(()) }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        match diagnostic.severity() {
            Severity::Warning if self.is_open() => self.listener.diagnostic(diagnostic),
            Severity::Error if diagnostic.circumstance() != Some(Circumstance::FailedTest) => {
                self.errors.push(diagnostic.clone());
            }
            Severity::Warning | Severity::Error => {}
        }
    }
}
