//! Takes input through the session, and keeps or rolls back each entry.

use std::io::{self, Read};
use std::mem;
use std::path::Path;
use std::sync::atomic::Ordering;

use super::attempt::Attempt;
use super::commands::Request;
use super::draft::Draft;
use super::timeline::{Entry, Progress};
use super::{Flow, Repl};
use crate::diagnostic::{BorrowedLine, counted};
use crate::runner::{Abort, file_at};
use crate::syntax::Awaiting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Accepted,
    Failed,
}

impl Repl {
    /// Runs a typed line, or the lines of a paste.
    pub(super) fn enter(&mut self, input: &[u8]) -> io::Result<Flow> {
        self.options.settings.interrupt.store(false, Ordering::Relaxed);
        let lines = split_lines(input);
        let (mut rest, mut failures) = (&lines[..], 0);
        while let Some(line) = rest.split_off_first() {
            let fate = match Request::of(line, self.session.awaiting()) {
                Some(request) => match self.obey(&request)? {
                    Some(Flow::Quit) => return self.tell_omissions().map(|()| Flow::Quit),
                    Some(Flow::Stay) => Fate::Accepted,
                    None => Fate::Failed,
                },
                None => self.enter_line(line, &mut rest)?,
            };
            failures += usize::from(fate == Fate::Failed);
            if self.is_interrupted() || failures == self.options.max_errors && failures > 0 {
                break;
            }
        }
        self.tell_omissions()?;
        if !rest.is_empty() {
            let left = counted(rest.len(), "line");
            self.screen.note(&format!("the paste stops here, with {left} not run"))?;
        } else if failures > 0 && lines.len() > 1 {
            let failed = counted(failures, "statement");
            self.screen.note(&format!("{failed} of the paste failed and changed nothing"))?;
        }
        Ok(Flow::Stay)
    }

    /// Runs a file as one entry, and leaves its last case open.
    pub(crate) fn load(&mut self, path: &Path, input: &mut dyn Read) -> Result<(), Abort> {
        let file = file_at(path, None);
        let attempt = self.attempt(|session, listeners| session.load(&file, input, listeners));
        let (attempt, read) = attempt.map_err(Abort::Output)?;
        if read.is_err() || attempt.first_error.is_some() {
            self.drop_draft();
            read?;
            return self.screen.note("nothing of the file is kept").map_err(Abort::Output);
        }
        let (title, number) = (format!(":load {}", path.display()), self.timeline.last_line() + 1);
        self.draft.enclose(0, BorrowedLine { file: &self.source, number, bytes: title.as_bytes() });
        self.commit(title, number, &attempt);
        self.tell_omissions().map_err(Abort::Output)
    }

    /// Runs a line of the language. If it spoils a pasted block, the `rest` of that goes with it.
    pub(super) fn enter_line(&mut self, line: &[u8], rest: &mut &[&[u8]]) -> io::Result<Fate> {
        let pending = self.draft.len();
        if pending == 0 && line.trim_ascii().is_empty() {
            return Ok(Fate::Accepted);
        }
        let expression = self.session.lone_expression(&self.source, line);
        let number = self.next_line_number();
        let attempt = self.feed(line)?;
        if let Some(error) = &attempt.first_error {
            let is_on_this_line =
                error.line() == number && error.span().line.file.is_same_as(&self.source);
            if pending > 0 && is_on_this_line && rest.is_empty() && !attempt.has_spoken {
                self.drop_last_line(pending)?;
            } else {
                self.drop_entry(pending + 1, rest, &attempt)?;
            }
            return Ok(Fate::Failed);
        }
        if self.session.awaiting() == Awaiting::Nothing {
            let typed = String::from_utf8_lossy(line);
            let title =
                self.draft.first_line().filter(|_| pending > 0).unwrap_or(&typed).trim().to_owned();
            if let Some(expression) = expression {
                let (now, before) = (self.session.interpreter(), self.timeline.state());
                if !now.environment.has_advanced_from(&before.environment) {
                    // It was only a look, which leaves nothing to undo or to save.
                    self.drop_draft();
                    return Ok(Fate::Accepted);
                }
                self.draft.replace_expression(&expression);
            }
            self.commit(title, number, &attempt);
        }
        Ok(Fate::Accepted)
    }

    /// Goes back to the state after the last entry.
    pub(super) fn drop_draft(&mut self) -> Draft {
        self.session.restore(self.timeline.state().clone());
        mem::replace(&mut self.draft, Draft::after(self.timeline.lines().next_back()))
    }

    fn next_line_number(&self) -> u64 {
        self.timeline.last_line() + self.draft.len() as u64 + 1
    }

    fn feed(&mut self, line: &[u8]) -> io::Result<Attempt> {
        let (source, before) = (self.source.clone(), self.next_line_number() - 1);
        let line = [line, b"\n"].concat();
        let (attempt, fed) =
            self.attempt(|session, listeners| session.feed(&source, before, &line, listeners))?;
        fed.map(|_| attempt)
    }

    fn commit(&mut self, title: String, last_line: u64, attempt: &Attempt) {
        let progress = self.session.interpreter().cases.battle().map(|battle| Progress {
            case: battle.case.number(),
            is_open: self.open_battle().is_some(),
            clock: battle.engine.clock(),
            latest_order: attempt.latest_order,
        });
        let lines = mem::take(&mut self.draft).into_lines();
        self.draft = Draft::after(lines.last());
        self.timeline.push(Entry { title, lines, last_line, progress }, self.session.interpreter());
        self.session.take_tally();
    }

    /// A slip in a typed message or block costs only its own line.
    fn drop_last_line(&mut self, good_lines: usize) -> io::Result<()> {
        for line in self.drop_draft().into_lines().iter().take(good_lines) {
            self.feed(line.text.as_bytes())?;
        }
        self.screen.note("that line is dropped, and those before it still stand")
    }

    fn drop_entry(
        &mut self,
        mut lines: usize,
        rest: &mut &[&[u8]],
        attempt: &Attempt,
    ) -> io::Result<()> {
        while self.session.awaiting() != Awaiting::Nothing
            && let Some(line) = rest.split_off_first()
        {
            self.feed(line)?;
            lines += 1;
        }
        self.drop_draft();
        match lines {
            1 if attempt.has_spoken => self.screen.note("all that the line did is taken back"),
            1 => Ok(()),
            _ => self.screen.note(&format!("the whole entry of {lines} lines is dropped")),
        }
    }
}

/// Lines end as they do in a file, and the last needs no line end.
fn split_lines(mut input: &[u8]) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    while let Some(end) = memchr::memchr2(b'\n', b'\r', input) {
        lines.push(&input[..end]);
        input = input[end..].strip_prefix(b"\r\n").unwrap_or(&input[end + 1..]);
    }
    if !input.is_empty() || lines.is_empty() {
        lines.push(input);
    }
    lines
}
