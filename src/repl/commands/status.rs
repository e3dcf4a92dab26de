//! `:status`: the state of the latest case, and what the script has defined.

use unicode_width::UnicodeWidthStr;

use super::request::{CommandResult, Request};
use crate::diagnostic::visible;
use crate::interpreter::{BattleCase, Interpreter};
use crate::language::{padded, tr, trn};
use crate::repl::debugger::Debugger;
use crate::repl::duel::PlayerDuel;
use crate::repl::state::Repl;
use crate::report::write_standings;
use crate::syntax::Function;

pub(super) fn status(repl: &mut Repl, _: &Request) -> CommandResult {
    repl.debugger.iter_mut().try_for_each(Debugger::complete)?;
    let Interpreter { cases, machine } = repl.state();
    let is_open = cases.open_game().is_some();
    let is_latest = |battle: &&BattleCase| {
        cases
            .tournament()
            .is_none_or(|tournament| tournament.outcome().case.number() < battle.case.number())
    };
    let duel = repl.duel();
    let mut text = match (cases.battle().filter(is_latest), cases.tournament()) {
        (Some(battle), _) if is_open => open_battle(battle, duel),
        (Some(battle), _) => {
            let heading =
                tr!("the last battle, which ended at {second} s", second = battle.engine.clock());
            section(
                &heading,
                tanks(battle).chain([tr!("result: {result}", result = result(battle, duel))]),
            )
        }
        (None, Some(tournament)) => {
            let mut table = Vec::new();
            write_standings(&mut table, &tournament.outcome())?;
            let heading =
                if is_open { tr!("the tournament so far") } else { tr!("the last tournament") };
            format!("{heading}\n{}", String::from_utf8_lossy(&table))
        }
        (None, None) => format!("{}\n", tr!("no battle or tournament has begun")),
    };
    text += &variables(repl.state());
    text += &section(tr!("functions"), machine.functions().map(Function::signature));
    Ok(repl.screen.lines(&text)?)
}

pub(super) fn variables(state: &Interpreter) -> String {
    let variables = state.machine.variables();
    section(
        tr!("variables"),
        variables.map(|(name, value)| format!("${name} = {}", value.preview())),
    )
}

fn open_battle(battle: &BattleCase, duel: Option<PlayerDuel>) -> String {
    let shots = battle
        .engine
        .shots()
        .map(|(at, way)| tr!("a shot at {at} is flying {direction}", at, direction = way.name()));
    let heading = trn!(
        battle.engine.living().count(),
        "the battle at {second} s, with {count} tank alive",
        "the battle at {second} s, with {count} tanks alive",
        second = battle.engine.clock()
    );
    let outlook = tr!("if no more orders are given: {result}", result = result(battle, duel));
    let score = duel.map(PlayerDuel::score);
    section(&heading, tanks(battle).chain(shots).chain(score).chain([outlook]))
}

fn tanks(battle: &BattleCase) -> impl Iterator<Item = String> {
    let width = battle.names().map(UnicodeWidthStr::width).max().unwrap_or(0);
    battle.named_tanks().map(move |(name, id)| {
        let tank = battle.engine.tank(id);
        let (at, way, degrees) = (tank.at, tank.heading.name(), tank.heading.degrees());
        let state = match battle.hits.iter().find(|hit| hit.tank == id) {
            Some(hit) => tr!("was destroyed at {second} s at {at}", second = hit.time, at = hit.at),
            // A bot's copy of the battle and an imagined one do not keep their hits.
            None if !tank.alive => tr!("is destroyed").to_owned(),
            None if tank.moving => tr!("is at {at}, moving {way} ({degrees})", at, way, degrees),
            None => tr!("is stopped at {at}, facing {way} ({degrees})", at, way, degrees),
        };
        let state = match battle.bot_of(id) {
            Some(bot) => tr!("{state}; its bot is {bot}", state, bot),
            None => state,
        };
        format!("{} {state}", padded(name, width))
    })
}

fn result(battle: &BattleCase, duel: Option<PlayerDuel>) -> String {
    let verdict = match battle.winner() {
        Some(tank) => tr!("{name} wins", name = battle.name(tank)),
        None => tr!("no winner").to_owned(),
    };
    match duel {
        Some(duel) => tr!("{result} ({reason})", result = verdict, reason = duel.reason()),
        None => verdict,
    }
}

/// A heading over its rows, or nothing if there are none.
pub(super) fn section(heading: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: Vec<_> = rows.map(|row| format!("  {}\n", visible(&row))).collect();
    if rows.is_empty() { String::new() } else { format!("{heading}\n{}", rows.concat()) }
}
