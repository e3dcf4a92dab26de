//! The prompt inside a page, which reads the keys and draws the field itself.

use std::io::Write;
use std::mem;

use anstyle::Style;

use super::assist::{Assistant, Completion};
use super::commands;
use super::duel::PlayerDuel;
use super::files::Storage;
use super::input;
use super::screen::Stream;
use super::state::Repl;
use super::view::headlines;
use crate::diagnostic::{Failure, Palette, clipped, visible_lines};
use crate::language::tr;
use crate::session::Options;
use crate::solvers::battle::{Heading, Tank};

/// The characters of a paste that are shown again.
const ECHOED: usize = 4000;

pub(crate) struct EmbeddedPrompt(Repl);

/// One second of a duel, as a key or a button gives it.
#[derive(Clone, Copy)]
pub(crate) enum Manoeuvre {
    Drive(Heading),
    /// A tank that drives keeps its course.
    Shoot(Heading),
    Stop,
    Wait,
}

impl EmbeddedPrompt {
    pub(crate) fn new(
        options: Options,
        output: &(impl Write + Clone + 'static),
        storage: Box<dyn Storage>,
    ) -> Self {
        let stream = || Stream { writer: Box::new(output.clone()), palette: Palette::Colour };
        let mut repl = Repl::new(options, stream(), stream(), storage);
        repl.draws_board = false;
        Self(repl)
    }

    pub(crate) fn prompt(&self) -> String {
        self.0.prompt()
    }

    /// Shows a line or a paste after the prompt, and runs it.
    pub(crate) fn enter(&mut self, text: &str) -> Result<(), Failure> {
        let Self(repl) = self;
        let typed = visible_lines(&clipped(text.trim_end(), ECHOED)).into_owned();
        let typed = Assistant::new(repl).highlight(&typed);
        let prompt = repl.screen.palette().paint(Style::new().bold(), repl.prompt());
        repl.screen.show(&format!("{prompt}{typed}\n"))?;
        input::enter(repl, text.as_bytes())?;
        if mem::take(&mut repl.has_quit) {
            repl.screen.note(tr!("this prompt cannot be closed; `:reset` starts again"))?;
        }
        Ok(repl.show_board_and_tip()?)
    }

    /// Drops an unfinished message or block.
    pub(crate) fn cancel(&mut self) -> Result<(), Failure> {
        Ok(self.0.cancel()?)
    }

    /// Enters the line that the player would type. Outside a duel it does nothing.
    pub(crate) fn steer(&mut self, manoeuvre: Manoeuvre) -> Result<(), Failure> {
        let Some(duel) = self.open_duel() else { return Ok(()) };
        self.enter(&manoeuvre.line(duel.player()))
    }

    pub(crate) fn can_steer(&self) -> bool {
        self.open_duel().is_some()
    }

    /// How the duel stands or has ended. It is empty unless the latest battle is a duel.
    pub(crate) fn standing(&self) -> Vec<String> {
        self.0.duel().map(headlines).unwrap_or_default()
    }

    pub(crate) fn complete(&self, before: &str) -> Completion {
        Assistant::new(&self.0).complete(before)
    }

    /// The open or the last battle, unless it is too long for a page.
    pub(crate) fn packed_scene(&mut self) -> Option<String> {
        commands::packed_scene(&mut self.0)
    }

    fn open_duel(&self) -> Option<PlayerDuel<'_>> {
        self.0.duel().filter(|duel| duel.is_open && self.0.timeline.draft().is_empty())
    }
}

impl Manoeuvre {
    fn line(self, Tank { heading, moving, .. }: Tank) -> String {
        let turn = |from: Heading, to: Heading| match (360 + to.degrees() - from.degrees()) % 360 {
            0 => "",
            90 => "TURN 90; ",
            180 => "TURN 180; ",
            _ => "TURN -90; ",
        };
        let actions = match self {
            Self::Drive(way) => [turn(heading, way), if moving { "" } else { "MOVE; " }, ""],
            Self::Shoot(way) => {
                [turn(heading, way), "SHOOT; ", if moving { turn(way, heading) } else { "" }]
            }
            Self::Stop => ["STOP; ", "", ""],
            Self::Wait => [""; 3],
        };
        actions.concat() + "WAIT"
    }
}
