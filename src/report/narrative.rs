//! A battle's events and result in words. The trace, the prompt and the replay all use them.

use crate::diagnostic::{Span, counted, grouped, listed};
use crate::interpreter::{BattleOutcome, BattleView};
use crate::solvers::battle::{Action, DUEL_TANKS, DuelResult, Event, Shot, Tank, TankId};

#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a>(pub(crate) BattleView<'a>);

impl Narrator<'_> {
    pub(crate) fn placement(name: &str, tank: Tank) -> String {
        format!("{name} starts at {} facing {}", tank.at, tank.heading.name())
    }

    /// What an action does to a tank that is then as `after`.
    pub(crate) fn effect(action: Action, after: Tank) -> String {
        let (at, heading) = (after.at, after.heading.name());
        match action {
            Action::Move => format!("drives {heading} from {at}"),
            Action::Stop => format!("stands at {at}"),
            Action::Shoot => format!("a shot is fired {heading} from {at}"),
            Action::Turn(_) if after.moving => format!("now drives {heading} from {at}"),
            Action::Turn(_) => format!("now faces {heading} at {at}"),
        }
    }

    /// What happened, without its time.
    pub(crate) fn event(self, event: &Event<Span>) -> String {
        match *event {
            Event::Obeyed { tank, action, after, .. } => {
                format!("{} {action}: {}", self.name(tank), Self::effect(action, after))
            }
            Event::Ignored { tank, action, .. } => {
                format!("{0} {action}: ignored, as {0} is destroyed", self.name(tank))
            }
            Event::StoppedAtWall { tank, at, .. } => {
                format!("{} stops at the wall at {at}", self.name(tank))
            }
            Event::DroveOnFromWall { tank, at, .. } => {
                format!(
                    "{} drives on from the wall at {at}, having turned in the same second",
                    self.name(tank)
                )
            }
            Event::ShotLeft { at, ref shot, .. } => {
                format!("{} leaves the field at {at}", self.volley(shot, 1))
            }
            Event::Hit(ref hit) => {
                let volleys = hit.shots.chunk_by(|one, other| {
                    (one.by, one.fired) == (other.by, other.fired)
                        && one.order.is_on_line_of(&other.order)
                });
                let shots = listed(volleys.map(|volley| self.volley(&volley[0], volley.len())));
                format!("{} is hit at {} by {shots}", self.name(hit.tank), hit.at)
            }
            Event::HandedOver { tank, ref bot, .. } => {
                format!("{} is driven by the bot {bot}", self.name(tank))
            }
            Event::Printed { tank, ref text, .. } => format!("{} prints: {text}", self.name(tank)),
            Event::Met { tanks: [first, second], at, .. } => {
                format!(
                    "{} and {} meet at {at}, and pass through each other",
                    self.name(first),
                    self.name(second)
                )
            }
        }
    }

    /// Why the battle has the result that it has.
    pub(crate) fn reason(battle: &BattleOutcome) -> String {
        if let Some(duel) = battle.duel {
            return Self::duel_reason(duel, DUEL_TANKS.map(|tank| battle.name(tank)));
        }
        match (battle.survivors.len(), battle.names.len()) {
            (_, 0) => "no tank took part".to_owned(),
            (0, _) => "every tank is destroyed".to_owned(),
            (1, _) => format!("{} is the only tank alive", listed(battle.survivors())),
            (alive, _) => format!(
                "{} are still alive: {}",
                counted(alive, "tank"),
                listed(battle.survivors())
            ),
        }
    }

    /// Why a duel between tanks of these names has the result that it has.
    pub(crate) fn duel_reason(duel: DuelResult, names: [&str; 2]) -> String {
        let [first, second] = duel.centre_sums;
        match duel.survived {
            [false, false] => "both tanks are destroyed".to_owned(),
            [false, true] => format!("{} is destroyed", names[0]),
            [true, false] => format!("{} is destroyed", names[1]),
            [true, true] => format!(
                "both survive, and their distances from the centre add up to {} and {}",
                grouped(first.min(second)),
                grouped(first.max(second))
            ),
        }
    }

    /// `line 7`, or `bots.rbc:7` for a line of another file than the battle's own.
    pub(crate) fn line(self, span: &Span) -> String {
        let line = &span.line;
        if line.number == 0 {
            // What a league does itself stands in no file.
            String::new()
        } else if line.file.is_same_as(&self.0.case.opener.line.file) {
            format!("line {}", span.line_number())
        } else {
            format!("{}:{}", line.file.name, span.line_number())
        }
    }

    /// A shot, and those like it that its line fired in the same second.
    fn volley(self, shot: &Shot<Span>, count: usize) -> String {
        let shots = if count == 1 { "shot".to_owned() } else { counted(count, "shot") };
        let volley = format!("{}'s {shots} of {} s", self.name(shot.by), shot.fired);
        match self.line(&shot.order) {
            line if line.is_empty() => volley,
            line => format!("{volley} ({line})"),
        }
    }

    fn name(&self, tank: TankId) -> &str {
        self.0.name(tank)
    }
}
