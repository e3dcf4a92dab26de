//! The model solution for battles.

mod arena;
mod features;
mod flaw;
mod mistakes;
mod rules;
mod schedule;

use std::sync::LazyLock;

use arena::{Arena, Body};
use flaw::{BattleFlaw, NameRule, Quirk, Schedule, WallRule, WinnerRule};
use rules::{BattleRules, TICKS};

use super::mistake::KnownMistake;
use super::solution::{Modelled, Outlook, Reply, Solution, setting};
use crate::contest::case::BattleInput;
use crate::contest::rules::LAST_SECOND;
use crate::syntax::Terminator;

/// The latest tick that an order can have.
const LATEST_ORDER: i32 = LAST_SECOND.cast_signed() * TICKS;
/// After the last order, this is enough for the slowest shot to cross the field.
const MAX_TICKS_TO_REST: i32 = 60 * TICKS;
/// How long those solutions go on that do not wait for the last shot.
const USUAL_TICKS_TO_REST: i32 = 15 * TICKS;

/// What the battles before have left.
#[derive(Default)]
pub(crate) struct Leftovers {
    tanks: Vec<Body>,
    shots: Vec<Body>,
    /// Each name, with the tank that first had it.
    names: Vec<(String, usize)>,
    tick: i32,
}

impl Modelled for BattleInput {
    type Flaw = BattleFlaw;
    type Memory = Leftovers;

    const HAS_TELLING_ANSWERS: bool = false;

    fn mistakes() -> &'static [KnownMistake<BattleFlaw>] {
        static ALL: LazyLock<Vec<KnownMistake<BattleFlaw>>> = LazyLock::new(mistakes::all);
        &ALL
    }

    fn reply(&self, solution: &mut Solution<Self>) -> Reply {
        let rules = BattleRules::new(&solution.flaws);
        solution.has_quit = rules.has(Quirk::OnlyFirstCase);
        let mut arena = fight(self, &rules, solution);
        let text = result(self, &arena, &solution.flaws);
        remember(&mut arena, &mut solution.memory);
        let is_lost = rules.has(Quirk::LostAtKeywordName) && self.has_keyword_name()
            || rules.has(Quirk::LostAtOneTank) && self.tanks.len() == 1;
        Reply { text, outlook: if is_lost { Outlook::Lost } else { arena.outlook } }
    }

    fn last_reply(solution: &Solution<Self>, _: Terminator) -> Reply {
        let goes_on = BattleRules::new(&solution.flaws).has(Quirk::AnswersTerminator);
        Reply::exact(if goes_on { "NO WINNER!\n" } else { "" })
    }

    fn features(&self) -> Vec<String> {
        features::of(self, &fight(self, &BattleRules::new(&[]), &mut Solution::new([])))
    }
}

/// The battle's result by rbc's reading of the wall rule, and then by each other reading.
pub(crate) fn winners_by_wall_rule(case: &BattleInput) -> [String; 3] {
    [None, Some(WallRule::StopsOnArrival), Some(WallRule::StopsFacingOut)].map(|rule| {
        let reply = case.reply(&mut Solution::new(rule.map(BattleFlaw::Wall)));
        reply.text.trim_end().to_owned()
    })
}

fn fight<'a>(
    case: &BattleInput,
    rules: &'a BattleRules,
    solution: &mut Solution<BattleInput>,
) -> Arena<'a> {
    let Solution { flaws, memory, .. } = solution;
    let mut arena = Arena::new(rules, line_up(case, rules, memory));
    (arena.shots, arena.tick) = (std::mem::take(&mut memory.shots), memory.tick);
    let addressees = addressees(case, rules, flaws, memory);
    let schedule = setting!(flaws, BattleFlaw::Schedules(schedule) => schedule);
    let end = setting!(flaws, BattleFlaw::EndsAt(tick) => tick).unwrap_or(i32::MAX);
    for (tick, order) in schedule::timetable(case, schedule) {
        if arena.is_decided() && rules.has(Quirk::LeavesOrdersUnread) {
            arena.outlook = Outlook::Lost;
        }
        // Such a solution runs its clock to an end of its own, and may never get to this order.
        if schedule == Some(Schedule::OneASecond) && tick > LATEST_ORDER {
            arena.outlook = arena.outlook.max(Outlook::Uncertain);
        }
        arena.run_to(tick.min(end));
        let tank = addressees[order.tank.index()];
        if tank < case.tanks.len() && !arena.is_decided() {
            arena.obey(tank, order);
        }
    }
    let rest = setting!(flaws, BattleFlaw::EndsAfter(ticks) => ticks);
    let end = end.min(arena.tick + rest.unwrap_or(MAX_TICKS_TO_REST));
    while arena.tick < end && !arena.shots.is_empty() && !arena.is_decided() {
        arena.step();
    }
    // Such a wall is the one thing that can still change the result once the shots are gone.
    if rules.wall == WallRule::Destroys || rules.has(Quirk::MotionKept) {
        arena.run_to(end.min(arena.tick + USUAL_TICKS_TO_REST));
    }
    arena
}

fn line_up(case: &BattleInput, rules: &BattleRules, memory: &Leftovers) -> Vec<Body> {
    let keeps_motion = rules.has(Quirk::MotionKept) || rules.has(Quirk::MotionKeptAtLastShot);
    let tanks = case.tanks.iter().enumerate().map(|(owner, tank)| {
        let (facing, before) = (tank.heading.degrees().into(), memory.tanks.get(owner));
        Body {
            place: [tank.at.x(), tank.at.y()].map(|position| f64::from(position) * rules.scale),
            facing,
            course: facing,
            is_moving: rules.has(Quirk::StartsMoving)
                || keeps_motion && before.is_some_and(|earlier| earlier.is_moving),
            is_alive: !rules.has(Quirk::DeathsKept)
                || before.is_none_or(|earlier| earlier.is_alive),
            owner,
            since: 0,
            is_passed_over: false,
        }
    });
    tanks.collect()
}

/// For each tank, the one that gets its orders.
fn addressees(
    case: &BattleInput,
    rules: &BattleRules,
    flaws: &[BattleFlaw],
    memory: &mut Leftovers,
) -> Vec<usize> {
    let rule = setting!(flaws, BattleFlaw::Names(rule) => rule);
    let sum = |name: &str| name.bytes().map(u32::from).sum::<u32>();
    let names = || case.tanks.iter().map(|tank| tank.name.as_str());
    let addressee = |(own, name): (usize, &str)| {
        if rules.has(Quirk::NamesKept) {
            let known = memory.names.iter().find(|(known, _)| known == name).map(|entry| entry.1);
            memory.names.extend(known.is_none().then(|| (name.to_owned(), own)));
            return known.unwrap_or(own);
        }
        let Some(rule) = rule else { return own };
        let fits = |known: &str| match rule {
            NameRule::IgnoresCase => known.eq_ignore_ascii_case(name),
            NameRule::First(count, _) => known.bytes().take(count).eq(name.bytes().take(count)),
            NameRule::Prefix => known.starts_with(name),
            NameRule::Sum => sum(known) == sum(name),
        };
        let takes_last = matches!(rule, NameRule::First(_, true));
        if takes_last { names().rposition(fits) } else { names().position(fits) }.unwrap_or(own)
    };
    names().enumerate().map(addressee).collect()
}

fn remember(arena: &mut Arena, memory: &mut Leftovers) {
    let rules = arena.rules;
    let higher = memory.tanks.iter().skip(arena.tanks.len());
    arena.tanks.extend(higher);
    memory.tanks = std::mem::take(&mut arena.tanks);
    if rules.has(Quirk::ShotsKept) {
        memory.shots.append(&mut arena.shots);
    } else if rules.has(Quirk::LastShotsKept) {
        // These shots now belong to no tank, and can hit any.
        let shots = arena.last_fired.iter().map(|&shot| Body { owner: usize::MAX, ..shot });
        memory.shots.extend(shots);
    }
    if rules.has(Quirk::ClockKept) {
        memory.tick = arena.tick.max(memory.tick + USUAL_TICKS_TO_REST).min(MAX_TICKS_TO_REST);
    }
}

fn result(case: &BattleInput, arena: &Arena, flaws: &[BattleFlaw]) -> String {
    let living: Vec<_> = arena.living().collect();
    let hits = arena.strikes.len();
    let winners = match (setting!(flaws, BattleFlaw::Wins(rule) => rule), &living[..]) {
        (Some(WinnerRule::CountsHits), _) if hits + 1 != case.tanks.len() => vec![],
        (Some(WinnerRule::CountsHits | WinnerRule::FirstSurvivor), &[first, ..]) => vec![first],
        (Some(WinnerRule::LastSurvivor), &[.., last]) => vec![last],
        (Some(WinnerRule::LastToDie), []) => {
            let last = arena.strikes.iter().map(|strike| (strike.tick, strike.tank.owner)).max();
            Vec::from_iter(last.map(|(_, tank)| tank))
        }
        (Some(WinnerRule::FirstTankIfNone), []) | (Some(WinnerRule::FirstTankAlways), [_]) => {
            vec![0]
        }
        (Some(WinnerRule::NothingIfNone), [])
        | (Some(WinnerRule::NothingIfSeveral), [_, _, ..]) => {
            return String::new();
        }
        (Some(WinnerRule::AllSurvivors), _) | (_, [_]) => living,
        _ => vec![],
    };
    let rules = arena.rules;
    let end = if rules.has(Quirk::EmptyLineAfter) { "\n\n" } else { "\n" };
    let end = if rules.has(Quirk::NoLineEnd) { "" } else { end };
    if winners.is_empty() {
        let text = setting!(flaws, BattleFlaw::NoWinnerText(text) => text);
        return [text.unwrap_or("NO WINNER!"), end].concat();
    }
    let name = |tank: usize| {
        if rules.has(Quirk::PrintsNumber) {
            (tank + 1).to_string()
        } else {
            case.tanks[tank].name.clone()
        }
    };
    winners.into_iter().map(|tank| name(tank) + end).collect()
}
