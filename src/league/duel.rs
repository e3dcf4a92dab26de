//! One duel between two bots, which a fault loses.

use std::io;
use std::sync::Arc;

use super::entrant::NoTurn;
use super::played_game::GameRecord;
use super::running_bot::{RunningBot, SIDE_NAMES};
use super::stop::Stop;
use super::tally::GameResult;
use crate::diagnostic::{Extent, Line, Locate, SourceFile};
use crate::interpreter::{
    BattleCase, BattleKind, Case, Detail, Halt, Random, Scheduler, ScriptEvent, Settings, Sink,
};
use crate::report::Recording;
use crate::solvers::battle::{DUEL_TANKS, DuelStart};

/// Keeps the events of a duel, if they are wanted.
struct Events(Option<Recording>);

/// Plays a duel in which the first bot has the first tank. `settings.seed` gives the start.
///
/// With [`Detail::Events`] the duel is recorded. A recording has no outcome if a fault ended it.
pub(super) fn play(
    bots: [RunningBot; 2],
    settings: &Settings,
) -> Result<(GameResult, Option<GameRecord>), Stop> {
    let (mut battle, mut events) = open(settings);
    let mut scheduler = Scheduler::new();
    for (tank, bot) in DUEL_TANKS.into_iter().zip(bots) {
        scheduler.add(tank, bot);
    }
    let mut result = GameResult::default();
    let outcome = match scheduler.play_out(&mut battle, &mut events) {
        Ok(()) => {
            Some(battle.close(&mut events).expect("the duel is legal, and nothing is written"))
        }
        Err(Halt::Drivers(errors)) => {
            for (tank, error) in errors {
                match error {
                    NoTurn::Fault(fault) => result.faults[tank.index()] = Some(fault),
                    NoTurn::Stop(stop) => return Err(stop),
                }
            }
            None
        }
        Err(Halt::Meter(..) | Halt::Battle(_)) => {
            unreachable!("work is unlimited, and nothing is written")
        }
    };
    for (bot, fault) in scheduler.take_drivers().into_iter().zip(&result.faults) {
        if fault.is_none() {
            bot.finish(None);
        }
    }
    match outcome.as_ref().and_then(|outcome| outcome.duel) {
        Some(duel) => result.add(duel.verdict()),
        None => result.forfeit(1),
    }
    let clock = battle.engine.clock();
    let recording = events.0.map(|recording| Box::new(Recording { clock, outcome, ..recording }));
    Ok((result, recording.map(GameRecord::Duel)))
}

fn open(settings: &Settings) -> (BattleCase, Events) {
    let line = Arc::new(Line::new(SourceFile::named("league"), 0, String::new()));
    let nowhere = line.span(Extent::default());
    let case = Case { number: 1, opener: nowhere.clone() };
    let is_recorded = settings.detail == Detail::Events;
    let mut events = Events(is_recorded.then(|| Recording::new(case.clone(), BattleKind::Duel)));
    let mut battle = BattleCase::new(case, settings.detail, BattleKind::Duel);
    let number = Random::seeded(settings.seed).up_to(u32::MAX.into());
    let DuelStart(places) = DuelStart::numbered(number.try_into().expect("it is within range"));
    for (name, (at, heading)) in SIDE_NAMES.into_iter().zip(places) {
        battle
            .add_tank(name, at, heading, nowhere.clone(), &mut events)
            .expect("the duel is legal, and nothing is written");
    }
    (battle, events)
}

impl Sink for Events {
    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let Some(recording) = &mut self.0 {
            recording.note(event);
        }
        Ok(())
    }
}
