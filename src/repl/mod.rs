//! The REPL: the language of files, one entry at a time, with a way back.
//!
//! An entry is one top-level statement, however many lines it takes, or one loaded file. It takes
//! effect whole or not at all, so the entries in force are always a valid script: `:save` writes
//! that script, and `:undo` plays it again. Only [`terminal`] knows where lines come from.

mod assist;
mod attempt;
mod checkpoints;
mod commands;
mod commentary;
mod draft;
mod entering;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod timeline;
mod tips;

use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use assist::Assistant;
use commands::OwnFiles;
use commentary::Allowance;
use draft::Draft;
pub(crate) use screen::{Screen, Stream};
pub(crate) use terminal::converse;
use timeline::Timeline;
use tips::Situation;

use crate::diagnostic::{Code, SourceFile};
use crate::interpreter::{BattleCase, Game};
use crate::report::Board;
use crate::runner::{Options, Session};
use crate::syntax::{Awaiting, Dialect, Keywords};

pub(crate) struct Repl {
    options: Options,
    screen: Screen,
    /// What diagnostics call the typed lines.
    source: Arc<SourceFile>,
    /// The latest state of the timeline, plus the lines of the draft.
    session: Session,
    timeline: Timeline,
    /// The lines of an unfinished message or block.
    draft: Draft,
    /// What may still be said about the input at hand.
    allowance: Allowance,
    draws_board: bool,
    /// The board that the user has seen, or need not see.
    known_board: Option<Board>,
    known_situations: HashSet<Situation>,
    latest_code: Option<Code>,
    own_files: OwnFiles,
}

/// Whether the user wants to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Stay,
    Quit,
}

impl Repl {
    pub(crate) fn new(options: Options, screen: Screen) -> Self {
        let options = options.with_warnings();
        let session = Session::new(options.clone(), Dialect::Prompt);
        Self {
            screen,
            source: SourceFile::named("<repl>"),
            timeline: Timeline::new(&options, session.interpreter()),
            session,
            draft: Draft::default(),
            allowance: Allowance::new(&options),
            draws_board: true,
            known_board: None,
            known_situations: HashSet::new(),
            latest_code: None,
            own_files: OwnFiles::default(),
            options,
        }
    }

    fn prompt(&self) -> String {
        match (self.session.awaiting(), self.open_battle(), self.open_game()) {
            (Awaiting::EndOfMessage, ..) => "message> ".to_owned(),
            (Awaiting::EndOfBlock, ..) => "...> ".to_owned(),
            (_, Some(battle), _) => format!("battle t={}> ", battle.engine.clock()),
            (_, _, Some(_)) => "tournament> ".to_owned(),
            _ => "rbc> ".to_owned(),
        }
    }

    /// Helps with the next line.
    fn assistant(&self) -> Assistant {
        Assistant::new(
            self.session.interpreter().clone(),
            self.session.awaiting(),
            self.draft.text(),
        )
    }

    /// What is left to show once the input pauses: the board if it has changed, and any tip.
    fn afterword(&self) -> String {
        let is_news = |board: &Board| self.draws_board && self.known_board.as_ref() != Some(board);
        let board = self.board().filter(is_news).map(|board| board.draw(self.screen.palette()));
        let tip = self.situation().filter(|it| it.needs_tip(&self.known_situations));
        board.into_iter().chain(tip.map(|it| self.screen.as_note(it.tip()))).collect()
    }

    fn note_afterword_as_seen(&mut self) {
        self.known_board = self.board();
        self.known_situations.extend(self.situation());
    }

    fn show_afterword(&mut self) -> io::Result<()> {
        self.screen.show(&self.afterword())?;
        self.note_afterword_as_seen();
        Ok(())
    }

    /// Ctrl-C at the prompt.
    fn cancel(&mut self) -> io::Result<()> {
        let unfinished = match self.session.awaiting() {
            Awaiting::Nothing => return Ok(()),
            Awaiting::EndOfMessage => "message",
            Awaiting::EndOfBlock => "block",
        };
        self.drop_draft();
        self.screen.note(&format!("the unfinished {unfinished} is dropped"))
    }

    /// Closes an open case and shows its result, as the end of a file does.
    fn finish(&mut self) -> io::Result<()> {
        if self.session.awaiting() == Awaiting::EndOfMessage && self.draft.len() > 1 {
            self.enter(b"END")?;
        }
        self.cancel()?;
        let (_, finished) = self.attempt(Session::finish)?;
        finished.and_then(|_| self.tell_omissions())
    }

    fn board(&self) -> Option<Board> {
        self.session.interpreter().cases.battle().map(Board::of)
    }

    fn open_game(&self) -> Option<Game> {
        self.session.interpreter().cases.open_game()
    }

    fn open_battle(&self) -> Option<&BattleCase> {
        self.session.interpreter().cases.battle().filter(|_| self.open_game() == Some(Game::Battle))
    }

    /// Whether a header has promised lines that are still to come.
    fn is_in_counted_case(&self) -> bool {
        self.session.interpreter().cases.context().keywords == Keywords::Free
    }

    fn is_interrupted(&self) -> bool {
        self.options.settings.interrupt.load(Ordering::Relaxed)
    }
}
