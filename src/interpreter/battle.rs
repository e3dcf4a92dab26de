//! A battle as a script sees it: tanks have names, and mistakes have places.

use std::io;
use std::sync::Arc;

use super::outcome::{BattleOutcome, Case};
use super::sink::{BattleView, Detail, Fault, ScriptEvent, Sink};
use super::warnings;
use crate::cases::battle_rules::{self, Clock};
use crate::diagnostic::{Code, Diagnostic, Locate, Span, grouped};
use crate::solvers::battle::{Action, Battle, Event, EventTracker, Hit, PlaceError, TankId};
use crate::syntax::fast::{self, LinesTaken, Unread, WordTable};
use crate::syntax::{ActionSyntax, Field, Name, TankLine};

/// The most shots that are remembered: those in flight, and those that have hit.
const SHOT_LIMIT: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct BattleCase {
    pub(crate) case: Case,
    pub(crate) engine: Battle,
    /// Empty unless events are tracked.
    pub(crate) hits: Vec<Hit<Span>>,
    events: Option<EventTracker<Span>>,
    is_counted: bool,
    clock: Clock,
    /// Each tank's name and line, by [`TankId`].
    names: Vec<Arc<str>>,
    lines: Vec<Span>,
    short_names: Box<WordTable<TankId>>,
    /// The battle as each `IMAGINE` that is running found it.
    originals: Vec<Original>,
}

#[derive(Clone, Debug)]
struct Original {
    engine: Battle,
    events: Option<EventTracker<Span>>,
    clock: Clock,
    tanks: usize,
}

impl BattleCase {
    pub(super) fn new(case: Case, detail: Detail, is_counted: bool) -> Self {
        let (engine, hits, clock, names, lines, short_names, originals) = Default::default();
        let events = (detail == Detail::Events).then(EventTracker::new);
        Self { case, engine, hits, events, is_counted, clock, names, lines, short_names, originals }
    }

    pub(super) fn imagine(&mut self) {
        let (engine, clock, tanks) = (self.engine.clone(), self.clock.clone(), self.names.len());
        self.originals.push(Original { engine, events: self.events.take(), clock, tanks });
    }

    pub(super) fn stop_imagining(&mut self) {
        let Original { engine, events, clock, tanks } =
            self.originals.pop().expect("it is imagined");
        (self.engine, self.events, self.clock) = (engine, events, clock);
        if self.names.len() > tanks {
            self.names.truncate(tanks);
            self.lines.truncate(tanks);
            *self.short_names = WordTable::default();
            for (name, id) in self.names.iter().zip(0..) {
                self.short_names.insert(name, TankId(id));
            }
        }
    }

    pub(super) fn is_imagined(&self) -> bool {
        !self.originals.is_empty()
    }

    pub(crate) fn view(&self) -> BattleView<'_> {
        BattleView { case: &self.case, names: &self.names }
    }

    pub(crate) fn name(&self, tank: TankId) -> &str {
        &self.names[tank.index()]
    }

    /// Every tank's name, in order of declaration.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(AsRef::as_ref)
    }

    pub(crate) fn find(&self, name: &str) -> Option<TankId> {
        let by_search =
            || self.names().zip(0..).find(|(it, _)| *it == name).map(|(_, id)| TankId(id));
        self.short_names.find(name).or_else(by_search)
    }

    pub(crate) fn tank_named(
        &self,
        name: &str,
        span: impl FnOnce() -> Span,
    ) -> Result<TankId, Diagnostic> {
        self.find(name).ok_or_else(|| {
            battle_rules::unknown_tank(name, span(), &self.names().collect::<Vec<_>>())
        })
    }

    pub(super) fn place(
        &mut self,
        tank: &TankLine,
        line: Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let (name, name_span) = (&*tank.name.value, || line.line.span(tank.name.extent));
        let (at, heading) = battle_rules::placement(tank, &line.line)?;
        if let Some(first) = self.find(name) {
            return Err(battle_rules::duplicate_tank(
                name,
                name_span(),
                &self.lines[first.index()],
            )
            .into());
        }
        let id = self.engine.place(at, heading).map_err(|error| match error {
            PlaceError::ClockHasMoved => self.clock.late_tank(name_span()),
            PlaceError::TakenBy(other) => {
                let span = line.line.span(tank.x.extent.through(tank.y.extent));
                battle_rules::place_taken(span, at, self.name(other), &self.lines[other.index()])
            }
        })?;
        self.short_names.insert(name, id);
        self.names.push(name.into());
        if self.events.is_some() {
            let (battle, tank) = (self.view(), self.engine.tank(id));
            sink.event(ScriptEvent::TankPlaced {
                battle,
                name: &self.names[id.index()],
                tank,
                line: &line,
            })?;
        }
        self.lines.push(line);
        Ok(())
    }

    /// Finds an order's tank, and runs the clock to its time.
    pub(super) fn address(
        &mut self,
        time: Option<Field<i64>>,
        name: &Name,
        line: &dyn Locate,
        sink: &mut dyn Sink,
    ) -> Result<TankId, Fault> {
        let tank = self.tank_named(&name.value, || line.span(name.extent))?;
        if let Some(time) = time {
            self.clock.run_to(time, line)?;
            self.catch_up(sink)?;
        }
        Ok(tank)
    }

    pub(super) fn wait(
        &mut self,
        seconds: Field<i64>,
        line: &dyn Locate,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.clock.wait(seconds, line)?;
        Ok(self.catch_up(sink)?)
    }

    pub(super) fn command(
        &mut self,
        tank: TankId,
        written: Field<ActionSyntax<Field<i64>>>,
        line: &dyn Locate,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let action = battle_rules::action(written.value, line)?;
        let Some(events) = &mut self.events else {
            self.engine.order(tank, action);
            return Ok(());
        };
        if action == Action::Shoot && events.shots_kept() == SHOT_LIMIT {
            return Err(shot_limit(line.span(written.extent), self.clock.second).into());
        }
        events.order(&mut self.engine, tank, action, line.span(written.extent));
        Ok(self.pass_events_on(sink)?)
    }

    /// Also gives the time of the order that last ran the clock, if one did.
    pub(super) fn run_orders(
        &mut self,
        unread: Unread,
        most: u64,
    ) -> (LinesTaken, Option<(i64, Span)>) {
        if self.events.is_some() {
            return Default::default();
        }
        let engine = &mut self.engine;
        let taken = fast::order_run(unread.bytes, most, &self.short_names, |time, tank, action| {
            engine.run_to(time.into(), &mut ()).ok().map(|()| engine.order(tank, action))
        });
        let second = self.engine.clock();
        let time = (second != self.clock.second)
            .then(|| (second.into(), unread.first_order_at(second, &taken)));
        if let Some((value, span)) = &time {
            self.clock
                .run_to(Field { value: *value, extent: span.extent }, &span.line)
                .expect("the engine took the time");
        }
        (taken, time)
    }

    pub(super) fn close(&mut self, sink: &mut dyn Sink) -> io::Result<BattleOutcome> {
        match &mut self.events {
            Some(events) => self.engine.close(events),
            None => self.engine.close(&mut ()),
        }
        self.pass_events_on(sink)?;
        Ok(BattleOutcome {
            case: self.case.clone(),
            names: self.names.clone(),
            survivors: self.engine.living().collect(),
            hits: self.hits.clone(),
            ended: self.engine.clock(),
        })
    }

    /// Runs the engine to the clock's time.
    fn catch_up(&mut self, sink: &mut dyn Sink) -> io::Result<()> {
        let second = self.clock.second;
        if second == self.engine.clock() {
            return Ok(());
        }
        let Some(events) = &mut self.events else {
            self.engine.run_to(second.into(), &mut ()).expect("the clock took the time");
            return Ok(());
        };
        self.engine.run_to(second.into(), events).expect("the clock took the time");
        self.pass_events_on(sink)?;
        sink.event(ScriptEvent::ClockRan(second))
    }

    fn pass_events_on(&mut self, sink: &mut dyn Sink) -> io::Result<()> {
        while let Some(event) = self.events.as_mut().and_then(EventTracker::next_event) {
            // Contest data is full of orders to destroyed tanks.
            let is_usual = self.is_counted && matches!(event, Event::Ignored { .. });
            if !is_usual && let Some(warning) = warnings::for_event(&event, self.view(), &self.hits)
            {
                sink.warning(warning);
            }
            sink.event(ScriptEvent::Battle(self.view(), &event))?;
            if let Event::Hit(hit) = event {
                self.hits.push(hit);
            }
        }
        Ok(())
    }
}

#[cold]
fn shot_limit(span: Span, second: u32) -> Diagnostic {
    let message = format!(
        "the battle passes the limit of {} shots at once, at {second} s",
        grouped(SHOT_LIMIT)
    );
    Diagnostic::error(Code::ShotLimit, span, message).with_help(
        "is a `WAIT` missing? Orders take no time, and shots fly only while the clock runs",
    )
}
