//! The functions that read a battle, a tournament or a message.

use super::Invocation;
use crate::interpreter::battle::BattleCase;
use crate::interpreter::outcome::NO_WINNER;
use crate::interpreter::tournament::TournamentCase;
use crate::interpreter::value::{Value, cost};
use crate::interpreter::vm::commands::{PLAYER_NAME, TANK_NAME, rps_move};
use crate::interpreter::vm::errors;
use crate::interpreter::vm::execute::Done;
use crate::solvers::battle::{Tank, TankId};
use crate::solvers::tournament::{Move, Record, Verdict};
use crate::syntax::{Game, Player};

/// The work of playing a copy of the battle to its end, apart from that for each tank.
const FORECAST: usize = 15 * cost::ALLOCATION;
/// The same work for a duel, which is played through its last second.
const DUEL_FORECAST: usize = 4 * FORECAST;
/// The work of looking for shots on the whole field.
const FIELD: usize = 120 * cost::ALLOCATION;

pub(super) fn battle<'a>(it: &Invocation<'a>) -> Done<&'a BattleCase> {
    Ok(it
        .cases
        .battle()
        .ok_or_else(|| errors::nothing_played(it.builtin, &it.site.span, Game::Battle))?)
}

pub(super) fn tank(it: &mut Invocation) -> Done<(TankId, Tank)> {
    let battle = battle(it)?;
    it.meter.spend(cost::ALLOCATION + battle.work_of_finding_tank())?;
    let name = it.arguments[0].as_text().ok_or_else(|| it.wrong_type(0, TANK_NAME))?;
    let id = battle.tank_named(&name, || it.span(0))?;
    Ok((id, battle.engine.tank(id)))
}

pub(super) fn living(it: &mut Invocation) -> Done<Tank> {
    match tank(it)? {
        (_, tank) if tank.alive => Ok(tank),
        (id, _) => {
            Err(errors::destroyed_tank(it.builtin, &it.site.span, battle(it)?.name(id)).into())
        }
    }
}

pub(super) fn tanks(it: &mut Invocation) -> Done<Value> {
    let battle = battle(it)?;
    it.new_list(battle.engine.living(), |(id, _), meter| Value::text(battle.name(id), meter))
}

pub(super) fn foes(it: &mut Invocation) -> Done<Value> {
    let own = it.cases.own_tank().ok_or_else(|| errors::no_foes(&it.site.span))?;
    let battle = battle(it)?;
    let others = battle.engine.living().filter(|&(id, _)| id != own);
    it.new_list(others, |(id, _), meter| Value::text(battle.name(id), meter))
}

pub(super) fn shots(it: &mut Invocation) -> Done<Value> {
    it.meter.spend(FIELD)?;
    it.new_list(battle(it)?.engine.shots(), |(at, heading), meter| {
        Value::list(
            vec![Value::count(at.x()), Value::count(at.y()), Value::count(heading.degrees())],
            meter,
        )
    })
}

pub(super) fn winner(it: &mut Invocation) -> Done<Value> {
    let battle = battle(it)?;
    let forecast = if battle.duel().is_some() { DUEL_FORECAST } else { FORECAST };
    it.meter.spend(forecast + battle.tank_count() * cost::ALLOCATION / 2)?;
    it.new_text(battle.winner().map_or(NO_WINNER, |id| battle.name(id)))
}

pub(super) fn count(it: &mut Invocation, verdict: Verdict) -> Done<Value> {
    Ok(Value::count(record(it)?.1.count(verdict)))
}

pub(super) fn average(it: &mut Invocation) -> Done<Value> {
    let (tournament, record) = record(it)?;
    it.meter.spend(5 * cost::ALLOCATION)?;
    it.new_text(tournament.average(record).to_string())
}

pub(super) fn beats(it: &mut Invocation) -> Done<Value> {
    let beaten = rps_move(it.arguments[0], || it.span(0))?;
    it.new_text(Move::ALL[(beaten as usize + 1) % Move::ALL.len()].name())
}

pub(super) fn message(it: &Invocation) -> Done<Value> {
    Ok(it.cases.latest_message().ok_or_else(|| errors::no_message(&it.site.span))?.clone())
}

fn record<'a>(it: &mut Invocation<'a>) -> Done<(&'a TournamentCase, Record)> {
    let nothing_played = || errors::nothing_played(it.builtin, &it.site.span, Game::Tournament);
    let (tournament, name) =
        (it.cases.tournament().ok_or_else(nothing_played)?, it.arguments[0].as_text());
    it.meter.spend(cost::ALLOCATION + name.map_or(0, |name| 2 * name.len()))?;
    let player = match (it.arguments[0], name.as_deref()) {
        (&Value::Integer(number), _) => Player::Number(number),
        (_, Some(name)) => Player::Name(name.into()),
        _ => return Err(it.wrong_type(0, PLAYER_NAME)),
    };
    Ok((tournament, tournament.record(&player, &it.span(0))?))
}
