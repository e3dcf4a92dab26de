//! The trace as JSON: the results, and before each battle's an object for each of its events.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{Exact, JsonReport, write_json_line};
use super::narrative::Narrator;
use crate::diagnostic::{Diagnostic, Span};
use crate::interpreter::{BattleView, Case, Outcome, ScriptEvent};
use crate::session::{Listener, ReportCost};
use crate::solvers::battle::{Event, Point, Sixths};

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
    event: &'static str,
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
                let text = Narrator::placement(name, tank);
                let at = Some(tank.at.into());
                EventObject::new(battle, "start", Sixths(0), name, at, Some(line), text)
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
    fn of(battle: BattleView<'a>, event: &'a Event<Span>) -> Self {
        let (name, tank, at, line) = match event {
            Event::Obeyed { tank, order, after, .. } => {
                ("order", tank, Some(after.at.into()), Some(order))
            }
            Event::Ignored { tank, order, .. } => ("ignored", tank, None, Some(order)),
            Event::StoppedAtWall { tank, at, .. } => ("wall", tank, Some((*at).into()), None),
            Event::DroveOnFromWall { tank, at, turn, .. } => {
                ("wall_turn", tank, Some((*at).into()), Some(turn))
            }
            Event::ShotLeft { at, shot, .. } => ("miss", &shot.by, Some(*at), Some(&shot.order)),
            Event::Hit(hit) => {
                ("hit", &hit.tank, Some(hit.at), hit.shots.first().map(|shot| &shot.order))
            }
            Event::Met { tanks: [tank, _], at, order, .. } => {
                ("meeting", tank, Some(*at), Some(order))
            }
            Event::HandedOver { tank, line, .. } => ("bot", tank, None, Some(line)),
            Event::Printed { tank, line, .. } => ("print", tank, None, Some(line)),
        };
        Self::new(
            battle,
            name,
            event.time(),
            battle.name(*tank),
            at,
            line,
            Narrator(battle).event(event),
        )
    }

    fn new(
        battle: BattleView,
        event: &'static str,
        time: Sixths,
        tank: &'a str,
        at: Option<Point>,
        line: Option<&'a Span>,
        text: String,
    ) -> Self {
        Self {
            case: battle.case.number(),
            event,
            time: Exact(time),
            tank,
            x: at.map(|point| Exact(point.x)),
            y: at.map(|point| Exact(point.y)),
            file: line.map(|span| &*span.line.file.name),
            line: line.map(Span::line_number),
            text,
        }
    }
}
