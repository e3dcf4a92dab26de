//! A battle as a script sees it: tanks have names, and mistakes have places.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::roster::Roster;

use super::{Form, Site, Trust, battle_errors as errors, warnings};
use crate::diagnostic::{Diagnostic, Locate, Span};
use crate::interpreter::{BattleOutcome, Case, Detail, Fault, Happening, Sink};
use crate::solvers::battle::{
    Action, Battle, ClockError, Crossing, Event, Heading, Hit, PlaceError, TankId, Turn, Witness,
};

use crate::syntax::{Deed, Field, Name, TankLine};

#[derive(Clone, Debug)]
pub(crate) struct BattleCase {
    pub(crate) case: Case,
    pub(crate) engine: Battle,
    /// Empty unless there is a witness.
    pub(crate) hits: Vec<Hit<Span>>,
    pub(super) witness: Option<Witness<Span>>,
    pub(super) trust: Trust,
    pub(super) roster: Roster,
    /// A rejected tank still declares its name.
    rejected: HashMap<String, Span>,
    /// An order or `WAIT` that gave the clock's time.
    latest_time: Option<Span>,
    /// A time reported as too early. The clock may be what was wrong, so later ones pass.
    rewound_to: Option<i64>,
}

impl BattleCase {
    pub(super) fn new(case: Case, detail: Detail) -> Self {
        Self {
            case,
            engine: Battle::default(),
            hits: Vec::new(),
            witness: (detail == Detail::Events).then(Witness::new),
            trust: Trust::Sound,
            roster: Roster::default(),
            rejected: HashMap::new(),
            latest_time: None,
            rewound_to: None,
        }
    }

    pub(crate) fn name(&self, tank: TankId) -> &str {
        self.roster.name(tank)
    }

    /// Every tank's name, in order of declaration.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.roster.names().map(AsRef::as_ref)
    }

    pub(crate) fn find(&self, name: &str) -> Option<TankId> {
        self.roster.find(name)
    }

    pub(crate) fn unknown_tank(&self, name: &str, span: Span) -> Diagnostic {
        errors::unknown_tank(
            name,
            span,
            &self.names().chain(self.rejected.keys().map(String::as_str)).collect::<Vec<_>>(),
        )
    }

    pub(super) fn has_tanks(&self) -> bool {
        self.names().next().is_some() || !self.rejected.is_empty()
    }

    pub(super) fn place(
        &mut self,
        tank: &TankLine,
        site: Site,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let (name, line) = (&*tank.name.value, site.span());
        let id = match self.try_to_place(tank, &line.line) {
            Ok(Some(id)) => id,
            refused => {
                self.reject(name, line);
                return refused.map(drop).map_err(Fault::from);
            }
        };
        let name = Arc::from(name);
        if self.witness.is_some() {
            sink.happening(Happening::TankPlaced {
                name: &name,
                tank: self.engine.tank(id),
                line: &line,
            })?;
        }
        self.roster.add(id, name, line);
        Ok(())
    }

    fn try_to_place(
        &mut self,
        tank: &TankLine,
        line: &dyn Locate,
    ) -> Result<Option<TankId>, Diagnostic> {
        let TankLine { name, x, y, facing } = tank;
        let grid_line = |axis, field: &Field<i64>| {
            Crossing::line_at(field.value)
                .ok_or_else(|| errors::off_grid(axis, field.value, line.span(field.extent)))
        };
        let at = Crossing::new(grid_line("x", x)?, grid_line("y", y)?)
            .expect("both lines are on the grid");
        let heading = Heading::from_degrees(facing.value)
            .ok_or_else(|| errors::invalid_facing(facing.value, line.span(facing.extent)))?;
        if self.trust == Trust::Blind {
            return Ok(None);
        }
        let placed = self.find(&name.value).map(|id| self.roster.line(id));
        if let Some(first) = placed.or_else(|| self.rejected.get(&*name.value)) {
            return Err(errors::duplicate_tank(&name.value, line.span(name.extent), first));
        }
        self.engine.place(at, heading).map(Some).map_err(|error| match error {
            PlaceError::ClockHasMoved => errors::late_tank(
                line.span(name.extent),
                self.engine.clock(),
                self.latest_time.as_ref(),
            ),
            PlaceError::TakenBy(other) => {
                let span = line.span(x.extent.through(y.extent));
                errors::place_taken(span, at, self.name(other), self.roster.line(other))
            }
        })
    }

    pub(super) fn reject(&mut self, name: &str, line: Span) {
        self.rejected.entry(name.to_owned()).or_insert(line);
    }

    /// Fails for a name that no tank has, unless an earlier error may be why.
    pub(super) fn check_unknown(&self, name: &Name, line: &dyn Locate) -> Result<(), Diagnostic> {
        if self.trust <= Trust::Partial || self.rejected.contains_key(&*name.value) {
            return Ok(());
        }
        Err(self.unknown_tank(&name.value, line.span(name.extent)))
    }

    pub(super) fn run_to(
        &mut self,
        time: Field<i64>,
        line: &dyn Locate,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let (before, span) = (self.engine.clock(), || line.span(time.extent));
        let result = match &mut self.witness {
            Some(witness) => self.engine.run_to(time.value, witness),
            None => self.engine.run_to(time.value, &mut ()),
        };
        match result {
            Ok(()) if self.engine.clock() == before => Ok(()),
            Ok(()) => {
                self.note_time(span());
                self.tell(&Form::Open, sink)?;
                if self.witness.is_some() {
                    sink.happening(Happening::ClockRan(self.engine.clock()))?;
                }
                Ok(())
            }
            Err(ClockError::PastLimit) => Err(errors::clock_limit(span()).into()),
            Err(ClockError::Backwards) if time.value < 0 => {
                Err(errors::negative_time(span()).into())
            }
            Err(ClockError::Backwards) => {
                let was_reported =
                    self.rewound_to.replace(time.value).is_some_and(|to| to <= time.value);
                if was_reported || self.trust == Trust::Blind {
                    return Ok(());
                }
                Err(errors::time_backwards(span(), time.value, before, self.latest_time.as_ref())
                    .into())
            }
        }
    }

    pub(super) fn note_time(&mut self, span: Span) {
        (self.latest_time, self.rewound_to) = (Some(span), None);
    }

    pub(super) fn wait(
        &mut self,
        seconds: Field<i64>,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        if seconds.value < 0 {
            return Err(errors::negative_wait(seconds.value, span.line.span(seconds.extent)).into());
        }
        let value = seconds.value.saturating_add(self.engine.clock().into());
        self.run_to(Field { value, ..seconds }, &span.line, sink)
    }

    /// `tank` is `None` for a rejected tank, whose angles are still checked.
    pub(super) fn command(
        &mut self,
        tank: Option<TankId>,
        deed: Field<Deed<Field<i64>>>,
        line: &dyn Locate,
        form: &Form,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let action = match deed.value {
            Deed::Move => Action::Move,
            Deed::Stop => Action::Stop,
            Deed::Shoot => Action::Shoot,
            Deed::Turn(angle) => Action::Turn(
                Turn::from_degrees(angle.value)
                    .ok_or_else(|| errors::invalid_turn(angle.value, line.span(angle.extent)))?,
            ),
        };
        match (tank, &mut self.witness) {
            (Some(tank), Some(witness)) => {
                witness.order(&mut self.engine, tank, action, line.span(deed.extent));
                self.tell(form, sink)?;
            }
            (Some(tank), None) => self.engine.order(tank, action),
            (None, _) => {}
        }
        Ok(())
    }

    pub(super) fn close(&mut self, sink: &mut dyn Sink) -> io::Result<BattleOutcome> {
        match &mut self.witness {
            Some(witness) => self.engine.close(witness),
            None => self.engine.close(&mut ()),
        }
        self.tell(&Form::Open, sink)?;
        Ok(BattleOutcome {
            case: self.case.clone(),
            names: self.roster.names().cloned().collect(),
            survivors: self.engine.living().map(|(id, _)| id).collect(),
            hits: self.hits.clone(),
            ended: self.engine.clock(),
        })
    }

    /// Hands on what the witness has seen.
    fn tell(&mut self, form: &Form, sink: &mut dyn Sink) -> io::Result<()> {
        while let Some(event) = self.witness.as_mut().and_then(Witness::next_event) {
            // Contest data is full of orders to destroyed tanks.
            let is_usual = matches!((&event, form), (Event::Ignored { .. }, Form::Counted(_)));
            if self.trust == Trust::Sound
                && !is_usual
                && let Some(warning) = warnings::for_event(&event, self)
            {
                sink.diagnostic(warning);
            }
            sink.happening(Happening::Battle(&event))?;
            if let Event::Hit(hit) = event {
                self.hits.push(hit);
            }
        }
        Ok(())
    }
}
