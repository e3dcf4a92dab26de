//! One duel between two bots, which a fault loses.

use std::sync::Arc;

use super::entrant::NoTurn;
use super::played_game::GameRecord;
use super::running_bot::{RunningBot, SIDE_NAMES};
use super::stop::Stop;
use super::tally::GameResult;
use crate::diagnostic::{Extent, Line, Locate, SourceFile};
use crate::interpreter::{
    BattleCase, BattleKind, Case, Detail, Halt, Random, Scheduler, Settings, Sink,
};
use crate::report::Recording;
use crate::solvers::battle::{DUEL_TANKS, DuelStart};

/// Plays a duel in which the first bot has the first tank. `settings.seed` gives the start.
///
/// With [`Detail::Events`] the duel is recorded. A recording has no outcome if a fault ended it.
pub(super) fn play(
    bots: [RunningBot; 2],
    settings: &Settings,
) -> Result<(GameResult, Option<GameRecord>), Stop> {
    let line = Arc::new(Line::new(SourceFile::named("league"), 0, String::new()));
    let case = Case { number: 1, opener: line.span(Extent::default()) };
    let mut recording = Recording::new(case.clone(), BattleKind::Duel);
    let sink = &mut Sink::for_events(&mut recording);
    let mut battle = open(case, settings, sink);
    let mut scheduler = Scheduler::new();
    for (tank, bot) in DUEL_TANKS.into_iter().zip(bots) {
        scheduler.add(tank, bot);
    }
    let mut result = GameResult::default();
    let outcome = match scheduler.play_out(&mut battle, sink) {
        Ok(()) => Some(battle.close(sink).expect("the duel is legal, and nothing is written")),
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
    let record = (settings.detail == Detail::Events)
        .then(|| GameRecord::Duel(Box::new(Recording { clock, outcome, ..recording })));
    Ok((result, record))
}

fn open(case: Case, settings: &Settings, sink: &mut Sink) -> BattleCase {
    let mut battle = BattleCase::new(case, settings.detail, BattleKind::Duel);
    let number = Random::seeded(settings.seed).up_to(u32::MAX.into());
    let DuelStart(places) = DuelStart::numbered(number.try_into().expect("it is within range"));
    for (name, (at, heading)) in SIDE_NAMES.into_iter().zip(places) {
        battle
            .add_tank(name, at, heading, battle.case.opener.clone(), sink)
            .expect("the duel is legal, and nothing is written");
    }
    battle
}
