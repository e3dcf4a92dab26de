//! The trace as JSON: the results, and before each battle's an object for each of its events.

use std::io::{self, Write};

use serde::Serialize;

use super::event_facts::{EventFacts, EventKind};
use super::json::{Exact, JsonReport, write_json_line};
use super::narrative::Narrator;
use crate::diagnostic::{Diagnostic, Span};
use crate::interpreter::{BattleView, Case, Outcome, ScriptEvent};
use crate::session::{Listener, ReportCost};
use crate::solvers::battle::{Event, Point, Sixths, Tank};

pub(crate) struct JsonTrace<W> {
    results: JsonReport<W>,
    only_case: Option<u64>,
    /// The number of the script's latest case, whether told or not.
    pub(crate) cases: u64,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "event")]
struct EventObject<'a> {
    case: u64,
    event: EventKind,
    time: Exact,
    tank: &'a str,
    x: Option<Exact>,
    y: Option<Exact>,
    file: Option<&'a str>,
    line: Option<u64>,
    text: String,
}

impl<W: Write> JsonTrace<W> {
    /// The trace needs [`Detail::Events`](crate::interpreter::Detail).
    pub(crate) fn new(out: W, only_case: Option<u64>) -> Self {
        Self { results: JsonReport(out), only_case, cases: 0 }
    }

    /// Notes the case, and tells whether what belongs to it, or to none, is wanted.
    fn wants(&mut self, case: Option<&Case>) -> bool {
        let number = case.map(Case::number);
        self.cases = number.unwrap_or(self.cases);
        self.only_case.is_none() || self.only_case == number
    }
}

impl<W: Write> Listener for JsonTrace<W> {
    fn cost(&self) -> ReportCost {
        ReportCost::NARRATIVE
    }

    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        if self.wants(outcome.case()) { self.results.outcome(outcome) } else { Ok(()) }
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        let object = match event {
            ScriptEvent::ClosedQuietly(outcome) => return self.outcome(outcome),
            ScriptEvent::TankPlaced { battle, name, tank, line }
                if self.wants(Some(battle.case)) =>
            {
                EventObject::start(battle, name, tank, line)
            }
            ScriptEvent::Battle(battle, event) if self.wants(Some(battle.case)) => {
                EventObject::of(battle, event)
            }
            _ if self.wants(None) => return self.results.event(event),
            _ => return Ok(()),
        };
        write_json_line(&mut self.results.0, &object)
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.results.diagnostic(diagnostic);
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.flush()
    }
}

impl<'a> EventObject<'a> {
    fn start(battle: BattleView, name: &'a str, tank: Tank, line: &'a Span) -> Self {
        let at = Point::from(tank.at);
        Self {
            case: battle.case.number(),
            event: EventKind::Start,
            time: Exact(Sixths(0)),
            tank: name,
            x: Some(Exact(at.x)),
            y: Some(Exact(at.y)),
            file: Some(&line.line.file.name),
            line: Some(line.line_number()),
            text: Narrator::placement(name, tank),
        }
    }

    fn of(battle: BattleView<'a>, event: &'a Event<Span>) -> Self {
        let EventFacts { kind, tank, at, cause } = EventFacts::of(event);
        Self {
            case: battle.case.number(),
            event: kind,
            time: Exact(event.time()),
            tank: battle.name(tank),
            x: at.map(|point| Exact(point.x)),
            y: at.map(|point| Exact(point.y)),
            file: cause.map(|span| &*span.line.file.name),
            line: cause.map(Span::line_number),
            text: Narrator::new(battle).event(event),
        }
    }
}
