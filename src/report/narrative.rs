//! A battle's events and result in words. The trace, the prompt and the replay all use them.

use super::event_facts::EventFacts;
use super::short_paths::ShortPaths;
use crate::diagnostic::{Span, explained, grouped, listed};
use crate::interpreter::{BattleOutcome, BattleView};
use crate::language::{tr, trn};
use crate::solvers::battle::{Action, DUEL_TANKS, DuelResult, Event, Shot, Tank};

#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a> {
    battle: BattleView<'a>,
    /// Without these, a file is called by its whole path.
    short_paths: Option<&'a ShortPaths<'a>>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(battle: BattleView<'a>) -> Self {
        Self { battle, short_paths: None }
    }

    pub(super) fn with_short_paths(self, paths: &'a ShortPaths<'a>) -> Self {
        Self { short_paths: Some(paths), ..self }
    }

    pub(crate) fn placement(name: &str, tank: Tank) -> String {
        let (at, direction) = (tank.at, tank.heading.name());
        tr!("{name} starts at {at} facing {direction}", name, at, direction)
    }

    /// What an action does to a tank that is then as `after`.
    pub(crate) fn effect(action: Action, after: Tank) -> String {
        let (at, heading) = (after.at, after.heading.name());
        match action {
            Action::Move => tr!("moves {heading} from {at}", heading, at),
            Action::Stop => tr!("stops at {at}", at),
            Action::Shoot => tr!("a shot is fired {heading} from {at}", heading, at),
            Action::Turn(_) if after.moving => tr!("now moves {heading} from {at}", heading, at),
            Action::Turn(_) => tr!("now faces {heading} at {at}", heading, at),
        }
    }

    /// What happened, without its time.
    pub(crate) fn event(self, event: &Event<Span>) -> String {
        let tank = self.battle.name(EventFacts::of(event).tank);
        match *event {
            Event::Obeyed { action, after, .. } => {
                explained(&format!("{tank} {action}"), &Self::effect(action, after))
            }
            Event::Ignored { action, .. } => {
                tr!("{tank} {action}: ignored, because {tank} is destroyed", tank, action)
            }
            Event::StoppedAtWall { at, .. } => tr!("{tank} stops at the wall at {at}", tank, at),
            Event::DroveOnFromWall { at, .. } => tr!(
                "{tank} reaches the wall at {at} and keeps moving, because it turned in the same second",
                tank,
                at
            ),
            Event::ShotLeft { at, ref shot, .. } => {
                tr!("{shot} leaves the field at {at}", shot = self.volley(shot, 1), at)
            }
            Event::Hit(ref hit) => {
                let volleys = hit.shots.chunk_by(|one, other| {
                    (one.by, one.fired) == (other.by, other.fired)
                        && one.order.is_on_line_of(&other.order)
                });
                let shots = listed(volleys.map(|volley| self.volley(&volley[0], volley.len())));
                tr!("{tank} is hit at {at} by {shots}", tank, at = hit.at, shots)
            }
            Event::HandedOver { ref bot, .. } => {
                tr!("{tank} is driven by the bot {bot}", tank, bot)
            }
            Event::Printed { ref text, .. } => tr!("{tank} prints: {text}", tank, text),
            Event::Met { tanks: [_, second], at, .. } => tr!(
                "{first} and {second} meet at {at}, and pass through each other",
                first = tank,
                second = self.battle.name(second),
                at
            ),
        }
    }

    /// Why the battle has the result that it has.
    pub(crate) fn reason(battle: &BattleOutcome) -> String {
        if let Some(duel) = battle.duel {
            return Self::duel_reason(duel, DUEL_TANKS.map(|tank| battle.name(tank)));
        }
        let tanks = listed(battle.survivors());
        match battle.survivors.len() {
            0 if battle.names.is_empty() => tr!("no tank took part").to_owned(),
            0 => tr!("every tank is destroyed").to_owned(),
            1 => tr!("{tank} is the only tank alive", tank = tanks),
            count => tr!("{count} tanks are still alive: {tanks}", count, tanks),
        }
    }

    /// Why a duel between tanks of these names has the result that it has.
    pub(crate) fn duel_reason(duel: DuelResult, names: [&str; 2]) -> String {
        let [first, second] = duel.centre_sums;
        match duel.survived {
            [false, false] => tr!("both tanks are destroyed").to_owned(),
            [false, true] => tr!("{tank} is destroyed", tank = names[0]),
            [true, false] => tr!("{tank} is destroyed", tank = names[1]),
            [true, true] => tr!(
                "both survive; total distance from the centre: {one} {first}, {other} {second} (lower wins)",
                one = names[0],
                first = grouped(first),
                other = names[1],
                second = grouped(second)
            ),
        }
    }

    /// `line 7`, or `bots.rbc:7` for a line of another file than the battle's own.
    pub(crate) fn line(self, span: &Span) -> String {
        let line = &span.line;
        if line.number == 0 {
            // What a league does itself stands in no file.
            String::new()
        } else if line.file.is_same_as(&self.battle.case.opener.line.file) {
            tr!("line {line}", line = span.line_number())
        } else {
            let path = line.file.name.as_str();
            let path = self.short_paths.map_or(path, |paths| paths.shorten(path));
            format!("{path}:{}", span.line_number())
        }
    }

    /// A shot, and those like it that its line fired in the same second.
    fn volley(self, shot: &Shot<Span>, count: usize) -> String {
        let volley = trn!(
            count,
            "{tank}'s shot of {second} s",
            "{tank}'s {count} shots of {second} s",
            tank = self.battle.name(shot.by),
            second = shot.fired
        );
        match self.line(&shot.order) {
            line if line.is_empty() => volley,
            line => tr!("{result} ({reason})", result = volley, reason = line),
        }
    }
}
