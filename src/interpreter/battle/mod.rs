//! A battle as a script sees it: tanks have names, and mistakes have places.

mod fast_orders;
mod imagination;

use std::io;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use imagination::ImaginedLine;
use imagination::Original;

use super::bot_turn::{BotOutput, BotTurn};
use super::event::{BattleKind, BattleView, Detail, ScriptEvent};
use super::outcome::{BattleOutcome, Case};
use super::sink::{RunError, Sink};
use super::value::cost;
use super::warnings;
use crate::cases::battle_rules::{self, Clock, PlacedTank};
use crate::cases::{Admission, Duel};
use crate::diagnostic::{Code, Diagnostic, Locate, Span, grouped};
use crate::language::tr;
use crate::solvers::battle::{
    Action, Battle, Crossing, DUEL_TANKS, DuelResult, Event, EventTracker, Heading, Hit, Observer,
    TankId,
};
use crate::syntax::fast::WordTable;
use crate::syntax::{Spanned, TankLine, reads_back};

/// The most shots that are remembered: those in flight, and those that have hit.
const SHOT_LIMIT: usize = 1_000_000;

/// While no orders are given, all tanks and shots come to rest within this many seconds.
const LONGEST_MOTION: u32 = 18;

/// What playing a battle costs, in the units of [`cost`].
mod work {
    pub(super) const NEW_TANK: usize = 2500;
    pub(super) const ACTION: usize = 60;
    pub(super) const SECOND: usize = 300;
    pub(super) const SECOND_OF_TANK: usize = 100;
    pub(super) const EVENT: usize = 400;
    pub(super) const WARNING: usize = 4000;
}

#[derive(Clone, Debug)]
pub(crate) struct BattleCase {
    pub(crate) case: Case,
    pub(crate) engine: Battle,
    /// `None` unless the battle is a duel.
    duel: Option<Duel>,
    /// Empty unless events are tracked.
    pub(crate) hits: Vec<Hit<Span>>,
    events: Option<EventTracker<Span>>,
    detail: Detail,
    /// The field before the orders of the present second, which is what bots see. A counted battle
    /// can have no bots, and keeps none.
    second_start: Option<Battle>,
    /// The tanks that were handed to bots, and what their `BOT` lines call those.
    bots: Vec<(TankId, Arc<str>)>,
    /// Where the script has set it. The engine may have to catch up.
    clock: Clock,
    /// The name of each tank, by [`TankId`].
    names: Vec<Arc<str>>,
    placements: Vec<PlacedTank>,
    short_names: Rc<WordTable<TankId>>,
    /// The battle as each `IMAGINE` that is running found it.
    originals: Vec<Original>,
    /// `None` unless an `IMAGINE` is running under a debugger.
    imagined_lines: Option<Vec<ImaginedLine>>,
    /// The work that the script has not been charged with yet.
    pub(super) new_work: u64,
}

impl BattleCase {
    pub(crate) fn new(case: Case, detail: Detail, kind: BattleKind) -> Self {
        let (second_start, duel) = match kind {
            BattleKind::Counted => (None, None),
            BattleKind::Open => (Some(Battle::default()), None),
            BattleKind::Duel => (Some(Battle::default()), Some(Duel::default())),
        };
        Self {
            case,
            engine: Battle::default(),
            duel,
            hits: Vec::new(),
            events: (detail != Detail::Results).then(EventTracker::new),
            detail,
            second_start,
            bots: Vec::new(),
            clock: Clock::default(),
            names: Vec::new(),
            placements: Vec::new(),
            short_names: Rc::default(),
            originals: Vec::new(),
            imagined_lines: None,
            new_work: 0,
        }
    }

    /// A battle of the same tanks for a bot to act on, which has no field until it
    /// [copies one](Self::copy_field). The copy is never a duel, so a bot sees the same everywhere.
    pub(super) fn for_bot(&self) -> Self {
        Self {
            clock: Clock::at(self.engine.clock()),
            names: self.names.clone(),
            short_names: self.short_names.clone(),
            ..Self::new(self.case.clone(), Detail::Results, BattleKind::Counted)
        }
    }

    /// Takes the field as the real battle's second began, with the bot's own tank as it is now.
    pub(super) fn copy_field(&mut self, real: &Self, own: TankId) {
        self.engine.copy_from(real.second_start());
        self.engine.copy_tank_from(&real.engine, own);
    }

    pub(crate) fn second_start(&self) -> &Battle {
        self.second_start.as_ref().expect("a battle with bots is not counted")
    }

    /// Whether the tank is destroyed, or all others are.
    pub(crate) fn is_over_for(&self, tank: TankId) -> bool {
        let is_last = self.names.len() > 1 && self.engine.living().nth(1).is_none();
        is_last || !self.engine.tank(tank).alive
    }

    /// The state of the duel, if the battle is a duel and has its two tanks.
    pub(crate) fn duel(&self) -> Option<Duel> {
        self.duel.filter(|_| self.tank_count() == DUEL_TANKS.len())
    }

    /// The tank that would win if no further order came.
    pub(crate) fn winner(&self) -> Option<TankId> {
        match self.duel() {
            Some(duel) => duel.forecast(&self.engine).winner(),
            None => self.engine.winner(),
        }
    }

    /// Whether the rules of a duel restrict the next line. Inside `IMAGINE` they do not.
    fn obeys_duel_rules(&self) -> bool {
        self.duel.is_some() && !self.is_imagined()
    }

    /// The second to which the script has set the clock.
    pub(super) fn target_second(&self) -> u32 {
        self.clock.second
    }

    /// The fast path finds a name by its bytes, so it must not know one that a line would read otherwise.
    fn add_short_name(&mut self, name: &str, id: TankId) {
        if reads_back(name) {
            Rc::make_mut(&mut self.short_names).insert(name, id);
        }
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

    pub(crate) fn named_tanks(&self) -> impl Iterator<Item = (&str, TankId)> {
        self.names().zip((0..=u8::MAX).map(TankId))
    }

    pub(super) fn tank_count(&self) -> usize {
        self.names.len()
    }

    pub(super) fn work_of_finding_tank(&self) -> usize {
        self.tank_count() * cost::ITEM
    }

    pub(crate) fn find(&self, name: &str) -> Option<TankId> {
        self.short_names.find(name).or_else(|| self.view().find(name))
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

    /// Runs a tank line.
    pub(super) fn place(
        &mut self,
        tank: &TankLine,
        span: Span,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        self.count_work(work::NEW_TANK + 2 * self.work_of_finding_tank());
        if self.obeys_duel_rules() {
            Duel::check_new_tank(&self.engine, &span)?;
        }
        let (at, heading) = battle_rules::placement(tank, &span.line)?;
        let placed = self.names.iter().map(AsRef::as_ref).zip(&self.placements);
        battle_rules::check_new_tank(&tank.name, Some(at), &span.line, placed, &self.clock)?;
        Ok(self.add_tank(&tank.name.value, at.value, heading, span, sink)?)
    }

    /// Adds a tank that the rules are known to allow.
    pub(crate) fn add_tank(
        &mut self,
        name: &str,
        at: Crossing,
        heading: Heading,
        line: Span,
        sink: &mut Sink,
    ) -> io::Result<()> {
        let id = self.engine.place(at, heading).expect("the rules allow the tank");
        if let Some(start) = self.second_start.as_mut().filter(|_| self.originals.is_empty()) {
            start.place(at, heading).expect("no tank has moved yet");
        }
        self.add_short_name(name, id);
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
        self.keep_if_imagined(|| ImaginedLine::Tank {
            name: name.into(),
            at,
            heading,
            line: line.clone(),
        });
        self.placements.push(PlacedTank { line, at: Some(at) });
        Ok(())
    }

    pub(super) fn set_clock(
        &mut self,
        time: Spanned<i64>,
        line: &dyn Locate,
    ) -> Result<(), Diagnostic> {
        self.clock.run_to(time, line)?;
        self.check_time_of_duel(time, line)
    }

    pub(super) fn wait(
        &mut self,
        seconds: Spanned<i64>,
        line: &dyn Locate,
    ) -> Result<(), Diagnostic> {
        self.clock.wait(seconds, line)?;
        self.check_time_of_duel(seconds, line)
    }

    /// Checks the second to which `written` has just set the clock.
    fn check_time_of_duel(
        &self,
        written: Spanned<i64>,
        line: &dyn Locate,
    ) -> Result<(), Diagnostic> {
        if !self.obeys_duel_rules() {
            return Ok(());
        }
        Duel::check_time(&self.engine, self.clock.second, line.span(written.extent))
    }

    /// Runs an order of the script.
    #[inline]
    pub(super) fn order(
        &mut self,
        tank: TankId,
        action: Action,
        span: impl Fn() -> Span,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        if let Some(duel) = self.duel.as_mut().filter(|_| self.originals.is_empty())
            && let Admission::TooLate(warning) =
                duel.admit_order(&self.engine, tank, action, &span)?
        {
            sink.warning(warning);
            return Ok(());
        }
        self.obey(tank, action, span, sink)
    }

    /// Carries out an order that the rules are known to allow.
    #[inline]
    fn obey(
        &mut self,
        tank: TankId,
        action: Action,
        span: impl FnOnce() -> Span,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        self.count_work(work::ACTION);
        let is_tracked = self.may_cause_wanted_event(tank, action);
        let Some(events) = self.events.as_mut().filter(|_| is_tracked) else {
            let second = self.engine.clock();
            self.keep_if_imagined(|| ImaginedLine::Order { second, tank, action, line: span() });
            self.engine.order(tank, action);
            return Ok(());
        };
        let fires = action == Action::Shoot && self.engine.tank(tank).alive;
        if fires && events.shots_kept() == SHOT_LIMIT {
            return Err(shot_limit(span(), self.engine.clock()).into());
        }
        events.order(&mut self.engine, tank, action, span());
        Ok(self.pass_events_on(sink)?)
    }

    /// In a counted battle, no warning is about a shot or about an order to a destroyed tank.
    #[inline]
    fn may_cause_wanted_event(&self, tank: TankId, action: Action) -> bool {
        let is_counted = self.second_start.is_none();
        let changes_course = action != Action::Shoot && self.engine.tank(tank).alive;
        self.detail != Detail::Warnings || !is_counted || changes_course
    }

    /// Notes that a bot of this name drives the tank.
    pub(crate) fn hand_over(
        &mut self,
        tank: TankId,
        bot: &str,
        line: &Span,
        sink: &mut Sink,
    ) -> io::Result<()> {
        let (second, bot) = (self.engine.clock(), Arc::<str>::from(bot));
        self.bots.push((tank, bot.clone()));
        self.tell(|| Event::HandedOver { second, tank, bot, line: line.clone() }, sink)
    }

    pub(crate) fn has_bots(&self) -> bool {
        !self.bots.is_empty()
    }

    /// The bot that the tank was handed to, as its `BOT` line names it.
    pub(crate) fn bot_of(&self, tank: TankId) -> Option<&str> {
        self.bots.iter().find(|(driven, _)| *driven == tank).map(|(_, bot)| &**bot)
    }

    /// Carries out what the tank's bot has done in the present second. The turn keeps the rules
    /// of a duel already: it has at most one shot, and the scheduler gives none after the end.
    pub(super) fn carry_out(
        &mut self,
        tank: TankId,
        turn: BotTurn,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        let second = self.engine.clock();
        // The script may have fired the tank's shot, and then handed the tank over.
        let has_fired = self.duel.as_ref().is_some_and(|duel| duel.has_fired(tank));
        turn.output.into_iter().try_for_each(|(output, line)| match output {
            BotOutput::Order(Action::Shoot) if has_fired => Ok(()),
            BotOutput::Order(action) => self.obey(tank, action, || line, sink),
            BotOutput::Print(text) => {
                Ok(self.tell(|| Event::Printed { second, tank, text, line }, sink)?)
            }
        })
    }

    /// Fails for a duel that lacks a tank.
    pub(super) fn check_end(&self) -> Result<(), RunError> {
        if self.duel.is_some() {
            Duel::check_end(&self.engine, &self.case.opener)?;
        }
        Ok(())
    }

    /// Plays the battle to its end without further orders.
    pub(crate) fn close(&mut self, sink: &mut Sink) -> Result<BattleOutcome, RunError> {
        let start = self.engine.clock();
        let duel = match &mut self.events {
            Some(events) => play_out(&mut self.engine, self.duel.as_mut(), events),
            None => play_out(&mut self.engine, self.duel.as_mut(), &mut ()),
        };
        self.count_seconds(1 + self.engine.clock() - start);
        self.pass_events_on(sink)?;
        Ok(BattleOutcome {
            case: self.case.clone(),
            names: self.names.clone(),
            survivors: self.engine.living().collect(),
            hits: self.hits.clone(),
            ended: self.engine.clock(),
            duel,
        })
    }

    /// Runs the engine on to a second that the clock would take.
    pub(super) fn play_to(&mut self, second: u32, sink: &mut Sink) -> io::Result<()> {
        if second == self.engine.clock() {
            return Ok(());
        }
        if !self.engine.is_at_rest() {
            self.count_seconds(second - self.engine.clock());
        }
        // Inside `IMAGINE` the clock may run before a duel has both tanks.
        let duel = self.duel.as_mut().filter(|_| self.names.len() == DUEL_TANKS.len());
        match &mut self.events {
            Some(events) => run_to(second, &mut self.engine, duel, events),
            None => run_to(second, &mut self.engine, duel, &mut ()),
        }
        if let Some(start) = self.second_start.as_mut().filter(|_| self.originals.is_empty()) {
            start.copy_from(&self.engine);
        }
        if self.events.is_none() {
            return Ok(());
        }
        self.pass_events_on(sink)?;
        sink.event(ScriptEvent::ClockRan(second))
    }

    fn count_work(&mut self, work: usize) {
        self.new_work += work as u64;
    }

    fn count_seconds(&mut self, seconds: u32) {
        let second = work::SECOND + self.tank_count() * work::SECOND_OF_TANK;
        // Tracking events is slower, and compares each tank with each other one.
        let factor = if self.events.is_some() { 4 + self.tank_count() / 4 } else { 1 };
        self.count_work(seconds.min(LONGEST_MOTION) as usize * second * factor);
    }

    /// Reports an event that is not the engine's.
    fn tell(&self, event: impl FnOnce() -> Event<Span>, sink: &mut Sink) -> io::Result<()> {
        if self.events.is_none() {
            return Ok(());
        }
        sink.event(ScriptEvent::Battle(self.view(), &event()))
    }

    fn pass_events_on(&mut self, sink: &mut Sink) -> io::Result<()> {
        while let Some(event) = self.events.as_mut().and_then(EventTracker::next_event) {
            self.count_work(work::EVENT);
            let is_usual = match event {
                // Contest data is full of orders to destroyed tanks.
                Event::Ignored { .. } => self.second_start.is_none(),
                // The other warnings are about what contest input must avoid.
                _ => self.has_bots() || self.duel.is_some(),
            };
            if !is_usual && let Some(warning) = warnings::for_event(&event, self.view(), &self.hits)
            {
                self.count_work(work::WARNING);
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

fn run_to(second: u32, engine: &mut Battle, duel: Option<&mut Duel>, observer: &mut impl Observer) {
    if let Some(duel) = duel {
        duel.centre.count_to(second, engine, observer);
        duel.reload();
    }
    engine.run_to(second.into(), observer).expect("the clock would take the time");
}

/// Runs the engine to the end of the battle, and gives the result if the battle is a duel.
fn play_out(
    engine: &mut Battle,
    duel: Option<&mut Duel>,
    observer: &mut impl Observer,
) -> Option<DuelResult> {
    let Some(duel) = duel else {
        engine.close(observer);
        return None;
    };
    Some(duel.centre.play_out(engine, observer))
}

#[cold]
fn shot_limit(span: Span, second: u32) -> Diagnostic {
    let message = tr!(
        "the battle exceeds the limit of {limit} shots in flight, at {second} s",
        limit = grouped(SHOT_LIMIT),
        second
    );
    Diagnostic::error(Code::ShotLimit, span, message).with_help(tr!(
        "is a `WAIT` missing? Orders take no time, and shots fly only while the clock runs"
    ))
}
