//! Runs statements and files, shows what they do, and keeps or rolls back each entry.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::{io, mem};

use super::commentary::{Allowance, Commentary};
use super::debugger::Debugger;
use super::duel::PlayerDuel;
use super::files::{Storage, WrittenFiles};
use super::screen::{Screen, Stream};
use super::script::{KeptLineKind, MAX_BYTES, MAX_LINES, text_of};
use super::shorthand;
use super::timeline::Timeline;
use super::tips::{tip, way_past_fault};
use super::view::View;
use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Failure, Severity, SourceFile, grouped};
use crate::interpreter::Interpreter;
use crate::language::tr;
use crate::session::{Abort, Both, Listener, OnDiagnostic, Options, Session, file_at};
use crate::source::{FileSet, INTERRUPTED};
use crate::syntax::{Awaiting, Game};

pub(crate) struct Repl {
    pub(super) options: Options,
    pub(super) screen: Screen,
    pub(super) timeline: Timeline,
    /// While a debugger is open, it gets the input, and the timeline does not change.
    pub(super) debugger: Option<Debugger>,
    /// The prompt was started for the debugger, and ends with it.
    pub(super) ends_with_debugger: bool,
    /// The user has asked to leave the prompt.
    pub(super) has_quit: bool,
    /// What diagnostics call the typed lines.
    pub(super) source: Arc<SourceFile>,
    /// The file that standard input is redirected from, if any.
    pub(super) input_file: FileSet,
    pub(super) written_files: WrittenFiles,
    pub(super) draws_board: bool,
    /// What the user has seen of the battle, or need not see.
    pub(super) known_view: View,
    /// How many duels `:fight` has started. No undo lowers it, so that each has a new start.
    pub(super) fights: u64,
    pub(super) latest_opponent: Option<String>,
    /// The latest message or block that was finished, for the history.
    pub(super) finished_block: Option<String>,
    shown_tips: HashSet<&'static str>,
    /// How many more remarks and warnings the present input may get.
    pub(super) allowance: Allowance,
}

/// What came of running some lines.
struct Attempt {
    first_error: Option<Diagnostic>,
    /// The lines have an error, or were stopped by Ctrl-C or by the limit on the script's size.
    has_failed: bool,
    /// A result was shown, which a rollback cannot take off the screen.
    has_output: bool,
}

impl Repl {
    pub(crate) fn new(
        options: Options,
        output: Stream,
        errors: Stream,
        storage: Box<dyn Storage>,
    ) -> Self {
        let options = options.with_warnings();
        Self {
            screen: Screen::new(output, errors, options.settings.interrupt.clone()),
            timeline: Timeline::new(options.clone()),
            debugger: None,
            ends_with_debugger: false,
            has_quit: false,
            source: SourceFile::named("<repl>"),
            input_file: FileSet::default(),
            written_files: WrittenFiles::new(storage),
            draws_board: true,
            known_view: View::default(),
            fights: 0,
            latest_opponent: None,
            finished_block: None,
            shown_tips: HashSet::new(),
            allowance: Allowance::new(&options),
            options,
        }
    }

    /// Runs the file from the command line, whose statements can be undone one by one.
    pub(crate) fn start_with(&mut self, path: &Path) -> Result<(), Failure> {
        self.timeline.starts_with_file = self.load(path)?;
        Ok(())
    }

    /// Runs a file as one entry, leaves its last case open, and tells whether it is kept.
    pub(super) fn load(&mut self, path: &Path) -> Result<bool, Failure> {
        let (file, source) = (file_at(path, None, &*self.options.loader), self.source.clone());
        let input = self.options.loader.open(path);
        let (title, number) =
            (format!(":load {}", path.display()), self.timeline.next_line_number());
        let marker = &BorrowedLine::new(&source, number, title.as_bytes());
        self.timeline.mark(marker, KeptLineKind::Load);
        let (attempt, read) =
            self.attempt(|session, to| session.load(&file, &mut input.map_err(Abort::Input)?, to))?;
        self.timeline.mark(marker, KeptLineKind::EndOfFile);
        if read.is_ok() && !attempt.has_failed && !self.options.is_interrupted() {
            self.timeline.commit(number, None);
            self.written_files.note_load(path);
            self.close_decided_duel()?;
            self.show_omissions()?;
            return Ok(true);
        }
        self.timeline.roll_back();
        match read {
            _ if self.options.is_interrupted() => {
                self.screen.note(tr!("nothing from the file was kept"))?;
            }
            Err(Abort::Input(error)) => return Err(Failure::unreadable(path, &error)),
            Err(Abort::Output(error)) => return Err(error.into()),
            Ok(()) => self.screen.note(&tr!(
                "nothing from the file was kept; `:debug {file}` runs it step by step",
                file = path.display()
            ))?,
        }
        Ok(false)
    }

    /// Runs a line of the language. If the line spoils a pasted block, the `rest` of that block is
    /// dropped with it.
    pub(super) fn run_line(&mut self, line: &[u8], rest: &mut &[&[u8]]) -> io::Result<()> {
        let Ok(text) = str::from_utf8(line) else { return self.run_in_full(line, rest) };
        let follows_duel = self.timeline.has_just_closed_duel();
        if follows_duel && text.trim().eq_ignore_ascii_case("END") {
            return self.screen.note(tr!("the duel is already over"));
        }
        let is_of_block = !self.timeline.draft().is_empty() || text.contains('{');
        let earlier_errors = self.screen.error_count;
        match shorthand::in_full(text, &self.timeline, &self.source) {
            Ok(full) => self.run_in_full(full.as_bytes(), rest),
            // The rest of a pasted block must be dropped too, as after any syntax error.
            Err(_) if is_of_block && !rest.is_empty() => self.run_in_full(line, rest),
            Err(error) => self.screen.diagnostic(&error),
        }?;
        let lacks_battle = self.screen.error_count > earlier_errors
            && matches!(self.screen.latest_code, Some(Code::NoOpenCase | Code::MissingField));
        if follows_duel && lacks_battle {
            self.screen
                .note(tr!("the duel is over: `:fight` starts a rematch, and `:undo` goes back"))?;
        }
        Ok(())
    }

    /// Runs whole statements as one entry, and tells whether it is kept. Messages call the entry by
    /// the line at the index `title`.
    pub(super) fn run_entry(&mut self, lines: &[String], title: usize) -> io::Result<bool> {
        let attempt = self.feed(lines.join("\n").as_bytes())?;
        if attempt.has_failed {
            self.timeline.roll_back();
            self.screen.note(tr!("nothing has changed"))?;
        } else {
            self.timeline.commit(self.timeline.next_line_number() - 1, None);
            self.timeline.skip_to_title(title);
        }
        Ok(!attempt.has_failed)
    }

    /// `line` holds several lines if it was written out from one with both actions and a `WAIT`.
    fn run_in_full(&mut self, line: &[u8], rest: &mut &[&[u8]]) -> io::Result<()> {
        let pending = self.timeline.draft().len();
        if pending == 0 && line.trim_ascii().is_empty() {
            return Ok(());
        }
        if self.timeline.session().is_cut_short_by(&self.source, line) {
            return self.drop_open_brackets(line, rest);
        }
        let in_brackets = self.timeline.session().lines_in_brackets();
        let mut expression = self.timeline.session().lone_expression(&self.source, line);
        let was_in_duel = self.timeline.open_duel().is_some();
        let before = self.timeline.state().machine.consumption();
        let number = self.timeline.next_line_number();
        let attempt = self.feed(line)?;
        // If the mistake is in the statement that was just typed, the draft's earlier lines stay.
        let good_lines = (attempt.first_error.as_ref())
            .filter(|_| rest.is_empty() && !attempt.has_output && !self.options.is_interrupted())
            .filter(|error| error.span().line.file.is_same_as(&self.source))
            .and_then(|error| match number.saturating_sub(error.line()) {
                0 => Some(pending),
                above => (above <= in_brackets as u64).then(|| pending - in_brackets),
            })
            .filter(|&lines| lines > 0);
        let is_finished = self.timeline.awaiting() == Awaiting::Nothing;
        if pending > 0 && (is_finished || attempt.has_failed) && good_lines.is_none() {
            let text = text_of(self.timeline.draft());
            if in_brackets == pending && !attempt.has_failed {
                expression = self.timeline.session().lone_expression(&self.source, text.as_bytes());
            }
            self.finished_block = Some(text);
        }
        if let Some(good_lines) = good_lines {
            self.drop_last_lines(
                good_lines,
                if good_lines == pending {
                    tr!("that line is discarded, and the lines before it are kept")
                } else {
                    tr!("that statement is discarded, and the lines before it are kept")
                },
            )?;
        } else if attempt.has_failed {
            self.drop_entry(pending + 1, rest, attempt.has_output)?;
            let cases = &self.timeline.state().cases;
            if attempt.first_error.is_some_and(|error| cases.is_fault_of_bot(&error)) {
                self.screen.note(&way_past_fault(&self.timeline))?;
            }
        } else if expression.is_some() && self.timeline.state().machine.consumption() == before {
            self.timeline.forget_draft();
        } else if is_finished {
            // The `END` joins the entry that decides the duel, so that one undo takes back both.
            if was_in_duel
                && expression.is_none()
                && self.is_duel_decided()
                && self.feed(b"END")?.has_failed
            {
                self.timeline.roll_back();
                return Ok(());
            }
            self.timeline.commit(self.timeline.next_line_number() - 1, expression.as_ref());
            self.close_decided_duel()?;
        }
        Ok(())
    }

    fn is_duel_decided(&self) -> bool {
        self.timeline.duel().is_some_and(PlayerDuel::is_due_to_close)
    }

    /// Closes a decided duel after a file or a call, whose entry can take no further line.
    fn close_decided_duel(&mut self) -> io::Result<()> {
        if self.is_duel_decided() {
            self.run_in_full(b"END", &mut &[][..])?;
        }
        Ok(())
    }

    /// Drops an unfinished message or block, which is what Ctrl-C does at the prompt.
    pub(super) fn cancel(&mut self) -> io::Result<()> {
        let note = match self.timeline.awaiting() {
            Awaiting::Nothing => return Ok(()),
            Awaiting::EndOfMessage => tr!("the unfinished message is discarded"),
            Awaiting::EndOfBlock => tr!("the unfinished block is discarded"),
            Awaiting::ClosingBracket => tr!("the unfinished entry is discarded"),
        };
        self.timeline.roll_back();
        self.screen.note(note)
    }

    /// Leaves the debugger, or else the prompt.
    pub(super) fn quit(&mut self) -> io::Result<()> {
        self.has_quit = self.debugger.take().is_none() || self.ends_with_debugger;
        if self.has_quit { Ok(()) } else { self.screen.note(tr!("you have left the debugger")) }
    }

    /// Closes an open case and shows its result, as the end of a file does.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.clear_interrupt();
        if self.timeline.awaiting() == Awaiting::EndOfMessage && self.timeline.draft().len() > 1 {
            self.run_line(b"END", &mut &[][..])?;
        }
        self.cancel()?;
        let (_, finished) = self.attempt(Session::finish)?;
        finished.and_then(|_| self.show_omissions())
    }

    /// The state that the user is looking at, which may be that of the debugger.
    pub(super) fn state(&self) -> &Interpreter {
        self.debugger.as_ref().map_or(self.timeline.state(), |debugger| &debugger.state)
    }

    /// The latest duel of the timeline, unless the debugger is shown.
    pub(super) fn duel(&self) -> Option<PlayerDuel<'_>> {
        self.timeline.duel().filter(|_| self.debugger.is_none())
    }

    pub(super) fn view(&self) -> View {
        View::of(&self.state().cases, self.duel())
    }

    /// Each tip comes once in each language, except in a message, where `:help` would be taken for text.
    fn tip(&self) -> Option<&'static str> {
        let is_in_message = self.timeline.awaiting() == Awaiting::EndOfMessage;
        let tip = tip(&self.timeline).filter(|_| self.debugger.is_none())?;
        (is_in_message || !self.shown_tips.contains(tip)).then_some(tip)
    }

    pub(super) fn prompt(&self) -> String {
        if self.debugger.is_some() {
            return "debug> ".to_owned();
        }
        let cases = &self.timeline.state().cases;
        match (self.timeline.awaiting(), cases.open_game()) {
            (Awaiting::EndOfMessage, _) => tr!("message> ").to_owned(),
            (Awaiting::EndOfBlock | Awaiting::ClosingBracket, _) => "...> ".to_owned(),
            (Awaiting::Nothing, Some(Game::Battle)) => {
                let clock = cases.battle().map_or(0, |battle| battle.engine.clock());
                tr!("battle t={clock}> ", clock)
            }
            (Awaiting::Nothing, Some(Game::Tournament)) => tr!("tournament> ").to_owned(),
            (Awaiting::Nothing, None) => "rbc> ".to_owned(),
        }
    }

    /// What is left to show once the input pauses: the battle if it has changed, and any tip.
    pub(super) fn board_and_tip(&self) -> String {
        let changes = self.view().changes_since(&self.known_view, self.draws_board, &self.screen);
        let tip = self.tip().unwrap_or_default().lines();
        tip.fold(changes, |text, line| text + &self.screen.as_note(line))
    }

    pub(super) fn mark_board_and_tip_shown(&mut self) {
        self.known_view = self.view();
        self.shown_tips.extend(self.tip());
    }

    pub(super) fn show_board_and_tip(&mut self) -> io::Result<()> {
        self.screen.show(&self.board_and_tip())?;
        self.mark_board_and_tip_shown();
        Ok(())
    }

    /// Ends the answer to one input, and renews the allowance for the next.
    pub(super) fn show_omissions(&mut self) -> io::Result<()> {
        let spent = mem::replace(&mut self.allowance, Allowance::new(&self.options));
        spent.omissions().try_for_each(|note| self.screen.note(&note))
    }

    /// Shows every error, and as many warnings as the allowance admits.
    pub(super) fn show_diagnostics(&mut self, diagnostics: &[Diagnostic]) -> io::Result<()> {
        for diagnostic in diagnostics {
            if diagnostic.severity() == Severity::Error || self.allowance.warnings.admit() {
                self.screen.diagnostic(diagnostic)?;
            }
        }
        // Later errors may only follow from the first, so that is the one to explain.
        if let Some(error) = diagnostics.iter().find(|found| found.severity() == Severity::Error) {
            self.screen.latest_code = Some(error.kind());
        }
        Ok(())
    }

    pub(super) fn clear_interrupt(&self) {
        self.options.settings.interrupt.store(false, Ordering::Relaxed);
    }

    fn feed(&mut self, line: &[u8]) -> io::Result<Attempt> {
        let (source, before) = (self.source.clone(), self.timeline.next_line_number() - 1);
        let line = [line, b"\n"].concat();
        let (attempt, fed) =
            self.attempt(|session, to| session.feed(&source, before, &line, to))?;
        fed.map(|_| attempt)
    }

    /// Lets `run` drive the session, and shows what comes of it.
    fn attempt<T>(
        &mut self,
        run: impl FnOnce(&mut Session, &mut dyn Listener) -> T,
    ) -> io::Result<(Attempt, T)> {
        let cases = &self.timeline.state().cases;
        let mut commentary = Commentary::new(&mut self.screen, &mut self.allowance, cases);
        let mut diagnostics = Vec::new();
        let keep = &mut OnDiagnostic(|found: &Diagnostic| diagnostics.push(found.clone()));
        let result = self.timeline.run(&mut Both(&mut commentary, keep), run);
        let first_error =
            diagnostics.iter().find(|diagnostic| diagnostic.severity() == Severity::Error).cloned();
        let is_stopped = self.options.is_interrupted();
        let has_failed = first_error.is_some() || is_stopped;
        if !has_failed {
            commentary.show_remarks()?;
        }
        let has_output = commentary.has_output;
        if self.timeline.script().has_overflowed() {
            let (lines, size) = (grouped(MAX_LINES), MAX_BYTES >> 20);
            self.screen.error(
                &tr!(
                    "the entries together exceed the limit of {lines} lines or {size} MiB",
                    lines,
                    size
                ),
                Some(tr!(
                    "the prompt keeps every line for `:undo`; `rbc run` runs a file of any size"
                )),
            )?;
        } else {
            self.show_diagnostics(&diagnostics)?;
            if is_stopped && first_error.is_none() {
                self.screen.error(INTERRUPTED.text(), None)?;
            }
        }
        Ok((Attempt { first_error, has_failed, has_output }, result))
    }

    /// Reports a bracket that this next line shows to be unclosed. Outside a block, the line still runs.
    fn drop_open_brackets(&mut self, line: &[u8], rest: &mut &[&[u8]]) -> io::Result<()> {
        let pending = self.timeline.draft().len();
        let good_lines = pending - self.timeline.session().lines_in_brackets();
        self.attempt(Session::end_brackets)?.1?;
        if self.timeline.awaiting() == Awaiting::Nothing {
            self.timeline.roll_back();
            self.run_line(line, rest)
        } else if rest.is_empty() && good_lines > 0 {
            self.drop_last_lines(good_lines, tr!("that statement and the next line are discarded, and the lines before them are kept"))
        } else {
            self.feed(line)?;
            self.drop_entry(pending + 1, rest, false)
        }
    }

    /// A mistake in a typed message or block costs only its own line or statement.
    fn drop_last_lines(&mut self, good_lines: usize, note: &str) -> io::Result<()> {
        let good = &self.timeline.draft()[..good_lines];
        let lines: Vec<_> = good.iter().map(|line| &*line.bytes).collect();
        let lines = lines.join(&b'\n');
        self.timeline.roll_back();
        self.feed(&lines)?;
        self.screen.note(note)
    }

    /// Drops a failed entry that has so many `lines`, and the `rest` of it that is still in the paste.
    fn drop_entry(
        &mut self,
        mut lines: usize,
        rest: &mut &[&[u8]],
        has_output: bool,
    ) -> io::Result<()> {
        while self.timeline.awaiting() != Awaiting::Nothing
            && !self.options.is_interrupted()
            && let Some(line) = rest.split_off_first()
        {
            self.feed(line)?;
            lines += 1;
        }
        self.timeline.roll_back();
        match lines {
            1 if has_output => self.screen.note(tr!("everything that the line did is undone")),
            1 => Ok(()),
            _ => self.screen.note(&tr!("the whole entry of {lines} lines is discarded", lines)),
        }
    }
}
