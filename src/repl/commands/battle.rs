//! `:board`, `:trace` and `:replay`: three views of this or the last battle.

use std::io;

use super::{Answer, Refusal, Request};
use crate::diagnostic::{grouped, quoted};
use crate::interpreter::{Happening, Outcome};
use crate::repl::Repl;
use crate::report::{Recording, TraceReport, replay_page};
use crate::runner::Report;

/// A loop can give more orders than memory holds.
const MOST_EVENTS: usize = 1_000_000;

impl Repl {
    pub(super) fn draw(&mut self, request: &Request) -> Answer {
        match request.argument.to_ascii_lowercase().as_str() {
            "" => {
                let board = self.board().ok_or_else(Refusal::no_battle)?;
                self.screen.show(&board.draw(self.screen.palette()))?;
                self.known_board = Some(board);
            }
            "on" => {
                self.draws_board = true;
                self.screen.note("the field is drawn after each entry that changes it")?;
            }
            "off" => {
                self.draws_board = false;
                self.screen.note("the field is drawn only by `:board`")?;
            }
            _ => {
                let message = format!("{} is neither `on` nor `off`", quoted(&request.argument));
                return Err(Refusal::new(message, "`:board` alone draws the field now"));
            }
        }
        Ok(())
    }

    pub(super) fn trace(&mut self, _: &Request) -> Answer {
        let (recording, mut told) = (self.record_battle()?, Vec::new());
        TraceReport::new(&mut told, self.screen.palette(), None).retell(&recording)?;
        Ok(self.screen.show(&String::from_utf8_lossy(&told))?)
    }

    pub(super) fn replay(&mut self, request: &Request) -> Answer {
        let page = replay_page(&[self.record_battle()?]).map_err(Refusal::plain)?;
        let path = self.own_files.write(request, &page)?;
        Ok(self.screen.note(&format!("wrote `{}`; open it in a browser", path.display()))?)
    }

    /// Events are not kept as they happen, so the battle is played again.
    fn record_battle(&self) -> Result<Recording, Refusal> {
        let battle = self.session.interpreter().cases.battle();
        let (battle, start) =
            battle.zip(self.timeline.start_of_battle()).ok_or_else(Refusal::no_battle)?;
        let mut recorder =
            Recorder { recording: Recording::new(battle.case.clone()), has_begun: false };
        self.timeline.retell(start, &mut recorder)?;
        Ok(recorder.recording)
    }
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
