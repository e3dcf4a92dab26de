//! `:status`: the state of the latest case, and what the script has defined.

use unicode_width::UnicodeWidthStr;

use super::request::CommandError;
use crate::diagnostic::{counted, visible};
use crate::interpreter::{BattleCase, Interpreter};
use crate::repl::duel::PlayerDuel;
use crate::repl::state::Repl;
use crate::report::write_standings;
use crate::syntax::Function;

pub(super) fn status(repl: &mut Repl) -> Result<(), CommandError> {
    let Interpreter { cases, machine } = repl.timeline.state();
    let is_open = cases.open_game().is_some();
    let is_latest = |battle: &&BattleCase| {
        cases
            .tournament()
            .is_none_or(|tournament| tournament.outcome().case.number() < battle.case.number())
    };
    let duel = repl.timeline.duel();
    let mut text = match (cases.battle().filter(is_latest), cases.tournament()) {
        (Some(battle), _) if is_open => open_battle(battle, duel),
        (Some(battle), _) => {
            let heading = format!("the last battle, over at {} s", battle.engine.clock());
            section(&heading, tanks(battle).chain([format!("result: {}", result(battle, duel))]))
        }
        (None, Some(tournament)) => {
            let mut table = Vec::new();
            write_standings(&mut table, &tournament.outcome())?;
            let heading = if is_open { "the tournament so far" } else { "the last tournament" };
            format!("{heading}\n{}", String::from_utf8_lossy(&table))
        }
        (None, None) => "no battle or tournament has begun\n".to_owned(),
    };
    let variables = machine.variables();
    text += &section(
        "variables",
        variables.map(|(name, value)| format!("${name} = {}", value.preview())),
    );
    text += &section("functions", machine.functions().map(Function::signature));
    Ok(repl.screen.lines(&text)?)
}

fn open_battle(battle: &BattleCase, duel: Option<PlayerDuel>) -> String {
    let shots =
        battle.engine.shots().map(|(at, way)| format!("a shot at {at} flies {}", way.name()));
    let heading = format!(
        "the battle at {} s, with {} alive",
        battle.engine.clock(),
        counted(battle.engine.living().count(), "tank")
    );
    let outlook = format!("if no further order came: {}", result(battle, duel));
    let score = duel.map(PlayerDuel::score);
    section(&heading, tanks(battle).chain(shots).chain(score).chain([outlook]))
}

fn tanks(battle: &BattleCase) -> impl Iterator<Item = String> {
    let width = battle.names().map(UnicodeWidthStr::width).max().unwrap_or(0);
    battle.named_tanks().map(move |(name, id)| {
        let tank = battle.engine.tank(id);
        let (at, way, degrees) = (tank.at, tank.heading.name(), tank.heading.degrees());
        let state = match battle.hits.iter().find(|hit| hit.tank == id) {
            Some(hit) => format!("was destroyed at {} s at {}", hit.time, hit.at),
            None if tank.moving => format!("is at {at}, driving {way} ({degrees})"),
            None => format!("stands at {at}, facing {way} ({degrees})"),
        };
        let bot = battle.bot_of(id).map(|bot| format!("; its bot is {bot}")).unwrap_or_default();
        format!("{name}{} {state}{bot}", " ".repeat(width - name.width()))
    })
}

fn result(battle: &BattleCase, duel: Option<PlayerDuel>) -> String {
    let verdict = match battle.winner() {
        Some(tank) => format!("{} wins", battle.name(tank)),
        None => "no winner".to_owned(),
    };
    match duel {
        Some(duel) => format!("{verdict} ({})", duel.reason()),
        None => verdict,
    }
}

/// A heading over its rows, or nothing if there are none.
fn section(heading: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: Vec<_> = rows.map(|row| format!("  {}\n", visible(&row))).collect();
    if rows.is_empty() { String::new() } else { format!("{heading}\n{}", rows.concat()) }
}
