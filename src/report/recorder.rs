//! Keeps the battles of a run, and ends the run once they are too large.

use std::{fmt, io};

use super::recording::{FailedTest, Recording};
use crate::diagnostic::{Diagnostic, grouped};
use crate::interpreter::{Case, Outcome, ScriptEvent};
use crate::language::tr;
use crate::session::Listener;

/// Placing a tank counts as an event.
#[derive(Clone, Copy)]
pub(crate) struct RecordingLimits {
    events_in_a_battle: usize,
    events: usize,
    battles: usize,
}

impl RecordingLimits {
    /// More is too long to follow and slow to open. The longest contest battle has 2,000 events.
    pub(crate) const PAGE: Self =
        Self { events_in_a_battle: 10_000, events: 100_000, battles: 1000 };
    /// A loop can give more orders than memory holds.
    pub(crate) const TRACE: Self =
        Self { events_in_a_battle: 1_000_000, events: 1_000_000, battles: 1 };
}

/// The limit that a run has exceeded.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TooLarge {
    LongBattle { case: u64, limit: usize },
    ManyEvents(usize),
    ManyBattles(usize),
}

pub(crate) struct Recorder {
    only_case: Option<u64>,
    limits: RecordingLimits,
    events: usize,
    is_recording: bool,
    cases_before_test: u64,
    /// The wanted battles. The last may still be open.
    pub(crate) battles: Vec<Recording>,
    /// The number of the script's latest case, whether kept or not.
    pub(crate) cases: u64,
    /// Why the run was ended. The runner sees only an error in writing.
    pub(crate) too_large: Option<TooLarge>,
}

impl Recorder {
    /// The recorder needs [`Detail::Events`](crate::interpreter::Detail).
    pub(crate) fn new(only_case: Option<u64>, limits: RecordingLimits) -> Self {
        Self {
            only_case,
            limits,
            events: 0,
            is_recording: false,
            cases_before_test: 0,
            battles: Vec::new(),
            cases: 0,
            too_large: None,
        }
    }

    fn open_battle(&mut self) -> Option<&mut Recording> {
        self.battles.last_mut().filter(|_| self.is_recording)
    }

    fn close(&mut self, outcome: &Outcome) {
        self.cases = outcome.case().map_or(self.cases, Case::number);
        if let Outcome::Battle(result) = outcome
            && let Some(battle) = self.open_battle()
        {
            battle.outcome = Some(result.clone());
            self.is_recording = false;
        }
    }

    /// A failure belongs to the test's latest case.
    fn end_test(&mut self, name: &str, error: Option<&Diagnostic>) {
        self.is_recording = false;
        if let Some(battle) = self.battles.last_mut()
            && battle.case.number() == self.cases
            && self.cases > self.cases_before_test
        {
            battle.failure = error.map(|error| FailedTest {
                name: name.to_owned(),
                message: error.message().to_owned(),
            });
        }
    }

    fn check_limits(&mut self) -> io::Result<()> {
        let (limits, Some(latest)) = (self.limits, self.battles.last()) else { return Ok(()) };
        let too_large = if latest.tanks.len() + latest.events.len() > limits.events_in_a_battle {
            TooLarge::LongBattle { case: latest.case.number(), limit: limits.events_in_a_battle }
        } else if self.events > limits.events {
            TooLarge::ManyEvents(limits.events)
        } else if self.battles.len() > limits.battles {
            TooLarge::ManyBattles(limits.battles)
        } else {
            return Ok(());
        };
        self.too_large = Some(too_large);
        Err(io::Error::other(too_large.to_string()))
    }
}

impl Listener for Recorder {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.close(outcome);
        Ok(())
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        match (event, self.open_battle()) {
            (ScriptEvent::BattleOpened(case, kind), _) => {
                self.cases = case.number();
                self.is_recording = self.only_case.is_none_or(|only| only == self.cases);
                self.battles.extend(self.is_recording.then(|| Recording::new(case.clone(), kind)));
            }
            (ScriptEvent::ClosedQuietly(outcome), _) => self.close(outcome),
            (ScriptEvent::TestBegan, _) => self.cases_before_test = self.cases,
            (ScriptEvent::TestEnded { name, error, .. }, _) => self.end_test(name, error),
            (event, Some(battle)) => self.events += usize::from(battle.note(event)),
            _ => {}
        }
        self.check_limits()
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::LongBattle { case, limit } => tr!(
                "case {case} has more than {limit} events, too many for a useful replay",
                case,
                limit = grouped(limit)
            ),
            Self::ManyEvents(limit) => tr!(
                "the battles have more than {limit} events, too many for a useful replay",
                limit = grouped(limit)
            ),
            Self::ManyBattles(limit) => tr!(
                "there are more than {limit} battles, too many for a useful replay",
                limit = grouped(limit)
            ),
        })
    }
}
