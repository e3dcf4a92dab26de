//! Shows the results of an entry, and the events that led to them.
//!
//! Remarks wait for the next result or the end of the entry, so that a line which fails does not
//! announce what is then taken back.

use std::collections::HashMap;
use std::io;

use anstyle::{AnsiColor, Style};

use super::duel::PlayerDuel;
use super::screen::Screen;
use crate::diagnostic::{Span, clipped};
use crate::interpreter::{BattleKind, BattleView, Cases, Outcome, ScriptEvent};
use crate::language::{tr, trn};
use crate::report::{Narrator, test_line};
use crate::session::{Listener, Options, ReportCost};
use crate::solvers::battle::{Action, Event, TankId};
use crate::solvers::tournament::Verdict;
use crate::syntax::Side;

/// The most characters in a remark. A hit by thousands of shots would otherwise name them all.
const LONGEST_REMARK: usize = 400;
const HIT: Style = AnsiColor::Red.on_default().bold();

/// Up to a limit, things of one kind are shown; the rest are only counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quota {
    limit: usize,
    seen: usize,
}

impl Quota {
    const fn of(limit: usize) -> Self {
        Self { limit, seen: 0 }
    }

    /// Counts one more, and tells whether it is within the limit.
    pub(super) fn admit(&mut self) -> bool {
        self.seen += 1;
        self.seen <= self.limit
    }

    fn left_out(self) -> usize {
        self.seen.saturating_sub(self.limit)
    }
}

/// How many remarks one input may get, so that a paste or a loop does not hide its results in them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    events: Quota,
    hits: Quota,
    prints: Quota,
    matches: Quota,
    pub(super) warnings: Quota,
}

impl Allowance {
    pub(super) fn new(options: &Options) -> Self {
        let warnings = if options.max_errors == 0 { usize::MAX } else { options.max_errors };
        Self {
            events: Quota::of(8),
            hits: Quota::of(20),
            prints: Quota::of(20),
            matches: Quota::of(10),
            warnings: Quota::of(warnings),
        }
    }

    /// A note for each kind of thing that was left out.
    pub(super) fn omissions(self) -> impl Iterator<Item = String> {
        let events = self.events.left_out() + self.hits.left_out() + self.prints.left_out();
        let (matches, warnings) = (self.matches.left_out(), self.warnings.left_out());
        let notes = [
            (events > 0).then(|| {
                trn!(
                    events,
                    "{count} more event not shown; `:trace` shows the whole battle",
                    "{count} more events not shown; `:trace` shows the whole battle"
                )
            }),
            (matches > 0).then(|| {
                trn!(
                    matches,
                    "{count} more match not shown; `:status` shows the standings",
                    "{count} more matches not shown; `:status` shows the standings"
                )
            }),
            (warnings > 0).then(|| {
                trn!(
                    warnings,
                    "{count} more warning not shown; `--max-errors 0` shows all",
                    "{count} more warnings not shown; `--max-errors 0` shows all"
                )
            }),
        ];
        notes.into_iter().flatten()
    }
}

pub(super) struct Commentary<'a> {
    screen: &'a mut Screen,
    /// What the remarks that were shown have left of the allowance.
    allowance: &'a mut Allowance,
    /// What will be left of the allowance if the waiting remarks are shown too.
    tentative: Allowance,
    waiting: Vec<(Style, String)>,
    /// The tanks that bots drive, and whether each is moving, if that is known.
    driven: HashMap<TankId, Option<bool>>,
    pub(super) has_output: bool,
    is_in_duel: bool,
}

impl<'a> Commentary<'a> {
    pub(super) fn new(screen: &'a mut Screen, allowance: &'a mut Allowance, cases: &Cases) -> Self {
        let driven = cases.open_battle().into_iter().flat_map(|battle| {
            let tanks = battle.engine.living().filter(|&(id, _)| battle.bot_of(id).is_some());
            tanks.map(|(id, tank)| (id, Some(tank.moving)))
        });
        Self {
            screen,
            tentative: *allowance,
            allowance,
            waiting: Vec::new(),
            driven: driven.collect(),
            has_output: false,
            is_in_duel: PlayerDuel::of(cases).is_some_and(|duel| duel.is_open),
        }
    }

    /// Shows the remarks that are waiting, once it is certain that their lines have worked.
    pub(super) fn show_remarks(&mut self) -> io::Result<()> {
        *self.allowance = self.tentative;
        self.waiting.drain(..).try_for_each(|(style, text)| self.screen.remark(style, &text))
    }

    /// The remarks that wait are those of a case that the test dropped, and tell why it failed.
    fn test(&mut self, name: &str, has_passed: bool) -> io::Result<()> {
        self.show_remarks()?;
        self.has_output = true;
        self.screen.show(&test_line(name, has_passed, self.screen.palette()))
    }

    fn battle_event(&mut self, battle: BattleView, event: &Event<Span>) {
        if self.is_idle_order_of_bot(event) {
            return;
        }
        let (quota, style) = match event {
            // Each of these has a warning that says more.
            Event::Met { .. } | Event::DroveOnFromWall { .. } => return,
            Event::ShotLeft { .. } if self.is_in_duel => return,
            Event::Printed { .. } => (&mut self.tentative.prints, Style::new()),
            Event::Hit(_) => (&mut self.tentative.hits, HIT),
            _ => (&mut self.tentative.events, Style::new()),
        };
        if quota.admit() {
            let text = tr!(
                "{second} s: {effect}",
                second = event.time(),
                effect = Narrator::new(battle).event(event)
            );
            self.waiting.push((style, clipped(&text, LONGEST_REMARK).into_owned()));
        }
    }

    /// Bots repeat `MOVE` and `TURN 0` every second, which would hide what they really do.
    fn is_idle_order_of_bot(&mut self, event: &Event<Span>) -> bool {
        let (tank, action, is_moving) = match *event {
            Event::HandedOver { tank, .. } => {
                self.driven.insert(tank, None);
                return false;
            }
            Event::StoppedAtWall { tank, .. } => (tank, None, false),
            Event::Obeyed { tank, action, after, .. } => (tank, Some(action), after.moving),
            _ => return false,
        };
        let Some(known) = self.driven.get_mut(&tank) else { return false };
        let was_moving = known.replace(is_moving);
        match action {
            Some(Action::Move | Action::Stop) => was_moving == Some(is_moving),
            Some(Action::Turn(turn)) => {
                *known = was_moving;
                turn.degrees() == 0
            }
            Some(Action::Shoot) | None => false,
        }
    }
}

impl Listener for Commentary<'_> {
    fn cost(&self) -> ReportCost {
        ReportCost::PROMPT
    }

    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        let reason = match outcome {
            Outcome::Battle(duel) if duel.is_duel() => {
                Some(tr!("the duel is over: {reason}", reason = Narrator::reason(duel)))
            }
            Outcome::Battle(battle) => {
                Some(tr!("the battle is over: {reason}", reason = Narrator::reason(battle)))
            }
            Outcome::Message(message) if message.is_cracked => {
                Some(tr!("the most likely shift is {shift}", shift = message.cipher.shift))
            }
            _ => None,
        };
        self.waiting.extend(reason.map(|text| (Style::new(), text)));
        self.show_remarks()?;
        self.has_output = true;
        self.screen.lines(&outcome.to_string())
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        match event {
            ScriptEvent::BattleOpened(_, kind) => {
                self.driven.clear();
                self.is_in_duel = kind == BattleKind::Duel;
            }
            ScriptEvent::TankPlaced { name, tank, .. } => {
                if self.tentative.events.admit() {
                    self.waiting.push((Style::new(), Narrator::placement(name, tank)));
                }
            }
            ScriptEvent::Battle(battle, event) => self.battle_event(battle, event),
            ScriptEvent::MatchPlayed(sides, verdict) => {
                if self.tentative.matches.admit() {
                    self.waiting.push((Style::new(), match_result(sides, verdict)));
                }
            }
            ScriptEvent::ClockRan(_)
            | ScriptEvent::Printing(..)
            | ScriptEvent::Ending(_)
            | ScriptEvent::TestBegan => {}
            ScriptEvent::TestEnded { name, error, .. } => self.test(name, error.is_none())?,
            ScriptEvent::ClosedQuietly(_) => {
                self.tentative = *self.allowance;
                self.waiting.clear();
            }
        }
        Ok(())
    }
}

fn match_result([first, second]: &[Side; 2], verdict: Verdict) -> String {
    let (winner, loser) = match verdict {
        Verdict::Draw => return tr!("a draw: both show {shown}", shown = first.shows.value.noun()),
        Verdict::Win => (first, second),
        Verdict::Loss => (second, first),
    };
    tr!(
        "{winner} beats {loser}: {winning} beats {losing}",
        winner = winner.player.value,
        loser = loser.player.value,
        winning = winner.shows.value.noun(),
        losing = loser.shows.value.noun()
    )
}
