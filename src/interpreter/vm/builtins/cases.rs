//! The functions that read a battle, a tournament or a message.

use super::Invocation;
use crate::interpreter::battle::BattleCase;
use crate::interpreter::outcome::NO_WINNER;
use crate::interpreter::tournament::TournamentCase;
use crate::interpreter::value::{Value, cost};
use crate::interpreter::vm::commands::{PLAYER_NAME, TANK_NAME, rps_move};
use crate::interpreter::vm::errors;
use crate::interpreter::vm::execute::InstructionResult;
use crate::solvers::battle::{Tank, TankId};
use crate::solvers::tournament::{Move, Record, Verdict};
use crate::syntax::{Game, Player};

/// The work of playing a copy of the battle to its end, apart from that for each tank.
const FORECAST: usize = 15 * cost::ALLOCATION;
/// The same work for a duel, which is played through its last second.
const DUEL_FORECAST: usize = 4 * FORECAST;
/// The work of looking for shots on the whole field.
const FIELD: usize = 120 * cost::ALLOCATION;

pub(super) fn battle<'a>(call: &Invocation<'a>) -> InstructionResult<&'a BattleCase> {
    Ok(call
        .cases
        .battle()
        .ok_or_else(|| errors::nothing_played(call.builtin, &call.site.span, Game::Battle))?)
}

pub(super) fn tank(call: &mut Invocation) -> InstructionResult<(TankId, Tank)> {
    let battle = battle(call)?;
    call.meter.spend(cost::ALLOCATION + battle.work_of_finding_tank())?;
    let name = call.arguments[0].as_text().ok_or_else(|| call.wrong_type(0, TANK_NAME))?;
    let id = battle.tank_named(&name, || call.span(0))?;
    Ok((id, battle.engine.tank(id)))
}

pub(super) fn living(call: &mut Invocation) -> InstructionResult<Tank> {
    match tank(call)? {
        (_, tank) if tank.alive => Ok(tank),
        (id, _) => {
            Err(errors::destroyed_tank(call.builtin, &call.site.span, battle(call)?.name(id))
                .into())
        }
    }
}

pub(super) fn tanks(call: &mut Invocation) -> InstructionResult<Value> {
    let battle = battle(call)?;
    call.new_list(battle.engine.living(), |(id, _), meter| Value::text(battle.name(id), meter))
}

pub(super) fn foes(call: &mut Invocation) -> InstructionResult<Value> {
    let own = call.cases.own_tank().ok_or_else(|| errors::no_foes(&call.site.span))?;
    let battle = battle(call)?;
    let others = battle.engine.living().filter(|&(id, _)| id != own);
    call.new_list(others, |(id, _), meter| Value::text(battle.name(id), meter))
}

pub(super) fn shots(call: &mut Invocation) -> InstructionResult<Value> {
    call.meter.spend(FIELD)?;
    call.new_list(battle(call)?.engine.shots(), |(at, heading), meter| {
        Value::list(
            vec![Value::count(at.x()), Value::count(at.y()), Value::count(heading.degrees())],
            meter,
        )
    })
}

pub(super) fn winner(call: &mut Invocation) -> InstructionResult<Value> {
    let battle = battle(call)?;
    let forecast = if battle.duel().is_some() { DUEL_FORECAST } else { FORECAST };
    call.meter.spend(forecast + battle.tank_count() * cost::ALLOCATION / 2)?;
    call.new_text(battle.winner().map_or(NO_WINNER, |id| battle.name(id)))
}

pub(super) fn count(call: &mut Invocation, verdict: Verdict) -> InstructionResult<Value> {
    Ok(Value::count(record(call)?.1.count(verdict)))
}

pub(super) fn average(call: &mut Invocation) -> InstructionResult<Value> {
    let (tournament, record) = record(call)?;
    call.meter.spend(5 * cost::ALLOCATION)?;
    call.new_text(tournament.average(record).to_string())
}

pub(super) fn beats(call: &mut Invocation) -> InstructionResult<Value> {
    let beaten = rps_move(call.arguments[0], || call.span(0))?;
    call.new_text(Move::ALL[(beaten as usize + 1) % Move::ALL.len()].name())
}

pub(super) fn message(call: &Invocation) -> InstructionResult<Value> {
    Ok(call.cases.latest_message().ok_or_else(|| errors::no_message(&call.site.span))?.clone())
}

fn record<'a>(call: &mut Invocation<'a>) -> InstructionResult<(&'a TournamentCase, Record)> {
    let nothing_played = || errors::nothing_played(call.builtin, &call.site.span, Game::Tournament);
    let (tournament, name) =
        (call.cases.tournament().ok_or_else(nothing_played)?, call.arguments[0].as_text());
    call.meter.spend(cost::ALLOCATION + name.map_or(0, |name| 2 * name.len()))?;
    let player = match (call.arguments[0], name.as_deref()) {
        (&Value::Integer(number), _) => Player::Number(number),
        (_, Some(name)) => Player::Name(name.into()),
        _ => return Err(call.wrong_type(0, PLAYER_NAME)),
    };
    Ok((tournament, tournament.record(&player, &call.span(0))?))
}
