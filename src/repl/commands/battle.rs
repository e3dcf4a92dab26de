//! `:board`, `:trace` and `:replay`: three views of this or the last battle.

use std::io;

use super::request::{Failure, Request};
use crate::diagnostic::{grouped, quoted};
use crate::interpreter::{Happening, Outcome};
use crate::repl::state::Repl;
use crate::report::{Recording, TraceReport, replay_page};
use crate::runner::Report;

/// A loop can give more orders than memory holds.
const MOST_EVENTS: usize = 1_000_000;

pub(super) fn board(repl: &mut Repl, request: &Request) -> Result<(), Failure> {
    match request.argument.to_ascii_lowercase().as_str() {
        "" => {
            let board = repl.board().ok_or_else(Failure::no_battle)?;
            repl.screen.show(&board.draw(repl.screen.palette()))?;
            repl.known_board = Some(board);
        }
        "on" => {
            repl.draws_board = true;
            repl.screen.note("the field is drawn after each entry that changes it")?;
        }
        "off" => {
            repl.draws_board = false;
            repl.screen.note("the field is drawn only by `:board`")?;
        }
        _ => {
            let message = format!("{} is neither `on` nor `off`", quoted(&request.argument));
            return Err(Failure::new(message, "`:board` alone draws the field now"));
        }
    }
    Ok(())
}

pub(super) fn trace(repl: &mut Repl) -> Result<(), Failure> {
    let (recording, mut text) = (record_battle(repl)?, Vec::new());
    TraceReport::new(&mut text, repl.screen.palette(), None).retell(&recording)?;
    Ok(repl.screen.show(&String::from_utf8_lossy(&text))?)
}

pub(super) fn replay(repl: &mut Repl, request: &Request) -> Result<(), Failure> {
    let page = replay_page(&[record_battle(repl)?]).map_err(Failure::plain)?;
    // A page must not replace a script, even with `!`.
    let inputs = repl.options.loader.opened_files();
    let path = request.write_file(&mut repl.written_files, &page, &inputs)?;
    Ok(repl.screen.note(&format!("wrote `{}`; open it in a browser", path.display()))?)
}

/// Events are not kept as they happen, so the battle is played again.
fn record_battle(repl: &Repl) -> Result<Recording, Failure> {
    let battle = repl.timeline.state().cases.battle();
    let (battle, start) =
        battle.zip(repl.timeline.start_of_battle()).ok_or_else(Failure::no_battle)?;
    let mut recorder =
        Recorder { recording: Recording::new(battle.case.clone()), has_begun: false };
    repl.timeline.replay_from(start, &mut recorder).map_err(Failure::replay)?;
    Ok(recorder.recording)
}

/// Records the last battle of a script, whose case it knows beforehand.
struct Recorder {
    recording: Recording,
    has_begun: bool,
}

impl Report for Recorder {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        if self.has_begun {
            self.recording.note_outcome(&outcome);
        }
        Ok(())
    }

    fn happening(&mut self, happening: Happening) -> io::Result<()> {
        if let Happening::BattleOpened(case) = happening {
            self.has_begun = case.number() == self.recording.case.number();
        }
        if self.has_begun {
            self.recording.note(happening);
        }
        if self.recording.events.len() > MOST_EVENTS {
            let limit = grouped(MOST_EVENTS);
            return Err(io::Error::other(format!("the battle has more than {limit} events")));
        }
        Ok(())
    }
}
