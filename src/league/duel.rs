//! One duel between two bots.

use std::io;
use std::sync::Arc;

use super::entrant::{BotFault, NoTurn};
use super::running_bot::{SIDE_NAMES, Starter};
use super::stop::{Stop, check_interrupt};
use super::tally::GameResult;
use crate::diagnostic::{Extent, Line, Locate, SourceFile};
use crate::interpreter::{BattleCase, BotTurn, Case, Detail, Random, ScriptEvent, Settings, Sink};
use crate::report::Recording;
use crate::solvers::battle::{CentreRule, DuelStart, LAST_DUEL_SECOND, TankId};
use crate::solvers::tournament::Verdict;
use crate::syntax::{Field, Game, TankLine};

const CANNOT_FAIL: &str = "the tanks and orders are legal, and nothing is written";

/// How a duel went. The first bot has the first tank.
pub(crate) struct DuelRecord {
    /// It has no outcome if a fault ended the duel.
    pub(crate) recording: Recording,
    pub(crate) centre: CentreRule,
}

/// Keeps the events of a battle, if it is to.
struct Events(Option<Recording>);

/// `settings.seed` gives the start and the random numbers of each side. With
/// [`Detail::Events`] the duel is recorded.
pub(super) fn play(
    starters: [&Starter; 2],
    settings: &Settings,
) -> Result<(GameResult, Option<DuelRecord>), Stop> {
    let (mut battle, mut events) = open(settings);
    let (mut faults, mut bots, mut centre) = ([None, None], [None, None], CentreRule::default());
    for (side, starter) in starters.into_iter().enumerate() {
        bots[side] =
            NoTurn::keep_fault(starter.start(Game::Battle, side, settings), &mut faults[side])?;
    }
    for second in 0..=LAST_DUEL_SECOND {
        battle.play_to(second, &mut events).expect(CANNOT_FAIL);
        centre.add_second(&battle.engine);
        if battle.is_over_for(TankId(0)) {
            break;
        }
        for ((bot, fault), tank) in bots.iter_mut().zip(&mut faults).zip([0, 1].map(TankId)) {
            let mut turn = BotTurn::default();
            let driven = bot.as_mut().map_or(Ok(()), |it| it.drive(&battle, tank, &mut turn));
            battle.carry_out(tank, turn, &mut events).expect(CANNOT_FAIL);
            NoTurn::keep_fault(driven, fault)?;
        }
        if faults.iter().any(Option::is_some) {
            break;
        }
        check_interrupt()?;
    }
    for (bot, fault) in bots.into_iter().zip(&faults) {
        if let (Some(bot), None) = (bot, fault) {
            bot.finish(None);
        }
    }
    let outcome =
        faults.iter().all(Option::is_none).then(|| battle.close(&mut events).expect(CANNOT_FAIL));
    let result = result(outcome.is_some().then(|| centre.verdict(&battle.engine)), faults);
    let recording = events.0.map(|it| Recording { outcome, clock: battle.engine.clock(), ..it });
    Ok((result, recording.map(|recording| DuelRecord { recording, centre })))
}

/// `verdict` is the first bot's, unless a fault has ended the duel.
fn result(verdict: Option<Verdict>, faults: [Option<BotFault>; 2]) -> GameResult {
    let mut result = GameResult { faults, ..GameResult::default() };
    match verdict {
        Some(verdict) => result.add(verdict),
        None => result.forfeit(1),
    }
    result
}

fn open(settings: &Settings) -> (BattleCase, Events) {
    let line = Arc::new(Line::new(SourceFile::named("league"), 0, String::new()));
    let case = Case { number: 1, opener: line.span(Extent::default()) };
    let mut events =
        Events((settings.detail == Detail::Events).then(|| Recording::new(case.clone())));
    let mut battle = BattleCase::new(case, settings.detail, false);
    let number = Random::seeded(settings.seed).up_to(u32::MAX.into());
    let DuelStart(places) = DuelStart::numbered(number.try_into().expect("it is within range"));
    for (name, (at, heading)) in SIDE_NAMES.into_iter().zip(places) {
        let [x, y, facing] = [at.x().into(), at.y().into(), heading.degrees().into()].map(field);
        let tank = TankLine { name: field(name.into()), x, y, facing };
        battle.place(&tank, line.span(Extent::default()), &mut events).expect(CANNOT_FAIL);
    }
    (battle, events)
}

fn field<T>(value: T) -> Field<T> {
    Field { value, extent: Extent::default() }
}

impl Sink for Events {
    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let Some(recording) = &mut self.0 {
            recording.note(event);
        }
        Ok(())
    }
}
