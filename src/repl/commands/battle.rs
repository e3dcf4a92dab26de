//! `:board`, `:trace` and `:replay`: three views of this or the last battle.

use super::request::{CommandResult, Request, no_battle};
use crate::diagnostic::{Failure, quoted, visible};
use crate::language::tr;
use crate::repl::duel::PlayerDuel;
use crate::repl::files::{Product, path_from};
use crate::repl::state::Repl;
use crate::report::{Recorder, Recording, RecordingLimits, Scene, TraceReport, duel_page};
use crate::source::OutputKind;

pub(super) fn board(repl: &mut Repl, request: &Request) -> CommandResult {
    match request.argument.to_ascii_lowercase().as_str() {
        "" => {
            let view = repl.view();
            repl.screen.show(&view.draw(&repl.screen).ok_or_else(no_battle)?)?;
            repl.known_view = view;
        }
        "on" => {
            repl.draws_board = true;
            repl.screen.note(tr!("the field is now drawn after each change"))?;
        }
        "off" => {
            repl.draws_board = false;
            repl.screen.note(tr!("the field is now drawn only by `:board`"))?;
        }
        _ => {
            let message = tr!("{word} is neither `on` nor `off`", word = quoted(&request.argument));
            return Err(Failure::usage(message, tr!("`:board` alone draws the field now")));
        }
    }
    Ok(())
}

pub(super) fn trace(repl: &mut Repl, _: &Request) -> CommandResult {
    let (recording, mut text) = (record_battle(repl, RecordingLimits::TRACE)?, Vec::new());
    TraceReport::new(&mut text, repl.screen.palette(), None).retell(&recording)?;
    Ok(repl.screen.show(&String::from_utf8_lossy(&text))?)
}

pub(super) fn replay(repl: &mut Repl, request: &Request) -> CommandResult {
    let recording = record_battle(repl, RecordingLimits::PAGE)?;
    let page = duel_page(scene(repl, &recording));
    // A page must not replace a script or a program, even with `!`.
    let path = path_from(&request.argument);
    if let Some(objection) = OutputKind::Page.work_at(&path) {
        return Err(Failure::usage(objection, tr!("choose another name, such as `replay.html`")));
    }
    let inputs = repl.options.loader.opened_files();
    request.write_file(&mut repl.written_files, Product::Page, &page, &inputs)?;
    Ok(repl.screen.note(&tr!("wrote `{path}`; open it in a browser", path = path.display()))?)
}

/// The latest battle for a page to draw, unless there is none or it is too long.
pub(in crate::repl) fn packed_scene(repl: &mut Repl) -> Option<String> {
    let recording = record_battle(repl, RecordingLimits::PAGE).ok()?;
    Some(scene(repl, &recording).packed())
}

fn scene<'a>(repl: &Repl, recording: &'a Recording) -> Scene<'a> {
    let scene = Scene::of(recording);
    match repl.duel().and_then(PlayerDuel::bot) {
        Some(bot) => scene.with_title(|| tr!("a duel with {bot}", bot = visible(bot))),
        None => scene,
    }
}

/// Events are not kept as they happen, so the battle is played again.
fn record_battle(repl: &mut Repl, limits: RecordingLimits) -> Result<Recording, Failure> {
    let case = repl.state().cases.battle().ok_or_else(no_battle)?.case.number();
    let mut recorder = Recorder::new(Some(case), limits);
    let replayed = if let Some(debugger) = &mut repl.debugger {
        debugger.replay_battle(case, &mut recorder)
    } else {
        let start = repl.timeline.start_of_battle().ok_or_else(no_battle)?;
        repl.timeline.replay_from(start, &mut recorder)
    };
    if let Some(too_large) = recorder.too_large {
        return Err(Failure::new(too_large.to_string()));
    }
    replayed?;
    recorder.battles.pop().ok_or_else(no_battle)
}
