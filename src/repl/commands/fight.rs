//! `:fight`: writes and runs the lines that start a duel.

use std::path::Path;

use super::request::{CommandResult, Request, require_no_counted_case};
use super::undo::take_back_to;
use crate::cases::{BuiltInBot, is_bot_path};
use crate::diagnostic::{Failure, closest, listed, quoted};
use crate::language::tr;
use crate::repl::duel::{FIGHT_NAMES, opening_lines};
use crate::repl::files::{Storage, path_from};
use crate::repl::script::{KeptLine, KeptLineKind};
use crate::repl::state::Repl;
use crate::syntax::{as_field, tokens};

const FIRST_OPPONENT: &str = "hunter";

pub(super) fn fight(repl: &mut Repl, request: &Request) -> CommandResult {
    require_no_counted_case(repl)?;
    let bot = match request.argument.as_str() {
        "" => repl.latest_opponent.clone().unwrap_or_else(|| FIRST_OPPONENT.to_owned()),
        argument => bot_named(argument, &*repl.written_files.storage)?,
    };
    let is_open = |repl: &Repl| repl.timeline.state().cases.open_game().is_some();
    if is_open(repl) && !repl.timeline.can_close_case() {
        set_aside_duel(repl)?;
    }
    let closing = is_open(repl).then(|| match repl.timeline.open_duel() {
        Some(_) => {
            ("END QUIET  # given up", tr!("you gave up the previous duel; `:undo` goes back to it"))
        }
        None => ("END", tr!("your previous case was ended first; `:undo` goes back to it")),
    });

    let mut lines: Vec<_> = closing.iter().map(|&(line, _)| line.to_owned()).collect();
    let title = lines.len();
    lines.extend(opening_lines(repl.options.settings.seed, repl.fights));
    lines.push(format!("BOT {} {}", FIGHT_NAMES[1], as_field(&bot)));
    if repl.run_entry(&lines, title)? {
        (repl.fights, repl.latest_opponent) = (repl.fights + 1, Some(bot));
        closing.into_iter().try_for_each(|(_, note)| repl.screen.note(note))?;
    }
    Ok(())
}

/// What a `BOT` line must call the bot.
fn bot_named(argument: &str, storage: &dyn Storage) -> Result<String, Failure> {
    let name = path_from(argument).to_string_lossy().into_owned();
    if let Some(built_in) = BuiltInBot::tank_names().find(|bot| bot.eq_ignore_ascii_case(&name)) {
        return Ok(built_in.to_owned());
    }
    if is_bot_path(&name) {
        return Ok(name);
    }
    let files = [format!("{name}.rbc"), format!("./{name}")];
    if let Some(file) = files.into_iter().find(|file| storage.identity(Path::new(file)).is_some()) {
        return Ok(file);
    }
    let help = if let Some(meant) = closest(&name, BuiltInBot::tank_names()) {
        tr!("did you mean {name}?", name = format!("`:fight {meant}`"))
    } else {
        let bots = listed(BuiltInBot::tank_names().map(quoted));
        tr!("the built-in bots are {bots}; or give a file, such as `mine.rbc`", bots)
    };
    Err(Failure::usage(
        tr!("there is no built-in tank bot named {name}", name = quoted(&name)),
        help,
    ))
}

/// Takes back a duel that cannot be closed, since a bot fails or a tank is missing, and keeps its
/// lines as comments. A duel with other statements than tanks and orders is left alone.
fn set_aside_duel(repl: &mut Repl) -> CommandResult {
    let timeline = &repl.timeline;
    let start = timeline.start_of_battle().filter(|_| timeline.open_battle().is_some());
    let Some(start) = start.filter(|_| !repl.options.is_interrupted()) else {
        return Err(Failure::usage(tr!("the open case cannot be closed"), tr!("`END` shows why")));
    };
    let lines = &timeline.script().lines()[timeline.end_of(start)..];
    let is_of_duel = |line: &KeptLine| {
        let starts_with = |word| tokens(&line.text()).first().is_some_and(|token| token.is(word));
        matches!(line.kind, KeptLineKind::Data | KeptLineKind::Blank)
            || ["DUEL", "BOT", "WAIT"].into_iter().any(starts_with)
    };
    let opener = lines.iter().position(|line| line.text().trim().eq_ignore_ascii_case("DUEL"));
    let Some(opener) =
        opener.filter(|&at| lines[at..].iter().all(is_of_duel) && lines[0].is_typed())
    else {
        let entries = timeline.entries().len() - start;
        return Err(Failure::usage(
            tr!("the open battle cannot be closed"),
            tr!(
                "`END` shows why, `:save FILE` saves the battle, and `:undo {entries}` undoes it",
                entries
            ),
        ));
    };
    // The lines before the opener closed an earlier case, and must do so again.
    let earlier = lines[..opener].iter().map(|line| line.text().into_owned());
    let comments = lines[opener..].iter().map(|line| format!("# {}", line.text()));
    let lines: Vec<_> = earlier.chain(comments).collect();
    take_back_to(repl, start)?;
    repl.run_entry(&lines, opener)?;
    Ok(repl
        .screen
        .note(tr!("that duel cannot be finished, so its lines are kept only as comments"))?)
}
