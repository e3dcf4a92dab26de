//! Plays a battle on the engine, and objects to what contest input may not hold.

use super::AmbiguityPolicy;
use crate::solvers::battle::{
    Action, Battle, Crossing, Event, EventTracker, Heading, LAST_LINE, Sixths, TankId,
};

/// Tanks share a place, the clock runs backwards, or the wall rule's reading comes into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IllegalBattle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Casualty {
    pub(crate) tank: TankId,
    pub(crate) time: Sixths,
}

#[derive(Clone)]
pub(crate) struct Referee {
    battle: Battle,
    events: EventTracker<()>,
    ambiguity: AmbiguityPolicy,
    casualties: Vec<Casualty>,
}

impl Referee {
    /// This long after the last order, every shot is gone and every tank has reached the wall.
    pub(crate) const SECONDS_TO_REST: u32 = LAST_LINE as u32 + 1;

    pub(crate) fn new(
        tanks: impl IntoIterator<Item = (Crossing, Heading)>,
        ambiguity: AmbiguityPolicy,
    ) -> Result<Self, IllegalBattle> {
        let mut battle = Battle::default();
        for (at, heading) in tanks {
            battle.place(at, heading).ok_or(IllegalBattle)?;
        }
        Ok(Self { battle, events: EventTracker::new(), ambiguity, casualties: Vec::new() })
    }

    pub(crate) fn battle(&self) -> &Battle {
        &self.battle
    }

    pub(crate) fn order(&mut self, tank: TankId, action: Action) {
        self.events.order(&mut self.battle, tank, action, ());
    }

    pub(crate) fn run_to(&mut self, second: u32) -> Result<(), IllegalBattle> {
        self.battle.run_to(second.into(), &mut self.events).or(Err(IllegalBattle))?;
        while let Some(event) = self.events.next_event() {
            match event {
                Event::Met { .. } => return Err(IllegalBattle),
                // Without this event, every reading of the rule moves every tank alike.
                Event::DroveOnFromWall { .. } if self.ambiguity == AmbiguityPolicy::Avoided => {
                    return Err(IllegalBattle);
                }
                Event::Hit(hit) => {
                    self.casualties.push(Casualty { tank: hit.tank, time: hit.time });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Plays on past the last shot, as many solutions do, so that no tanks meet there either.
    pub(crate) fn finish(mut self) -> Result<Vec<Casualty>, IllegalBattle> {
        self.run_to(self.battle.clock() + Self::SECONDS_TO_REST)?;
        Ok(self.casualties)
    }
}
