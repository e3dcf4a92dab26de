//! The entries in force. Scripts are deterministic, so any earlier state can be played again.

use std::io;

use super::checkpoints::Checkpoints;
use super::draft::ScriptLine;
use crate::diagnostic::Diagnostic;
use crate::interpreter::Interpreter;
use crate::runner::{Listeners, Options, Report, Session};
use crate::syntax::Dialect;

#[derive(Debug)]
pub(super) struct Entry {
    /// Its first line, as it was typed.
    pub(super) title: String,
    pub(super) lines: Vec<ScriptLine>,
    /// The number of its last line among those typed at the prompt.
    pub(super) last_line: u64,
    pub(super) progress: Option<Progress>,
}

/// How far the latest battle had come after an entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub(super) case: u64,
    pub(super) is_open: bool,
    pub(super) clock: u32,
    /// The second of its latest order.
    pub(super) latest_order: Option<u32>,
}

/// Why entries that once ran could not be played again.
#[derive(Debug)]
pub(super) enum Setback {
    /// Ctrl-C, or the limit on memory.
    Stopped(Diagnostic),
    Report(io::Error),
}

#[derive(Debug)]
pub(super) struct Timeline {
    options: Options,
    entries: Vec<Entry>,
    checkpoints: Checkpoints,
}

impl Timeline {
    pub(super) fn new(options: &Options, start: &Interpreter) -> Self {
        let options = Options { warnings: false, ..options.clone() };
        Self { options, entries: Vec::new(), checkpoints: Checkpoints::new(start) }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn lines(&self) -> impl DoubleEndedIterator<Item = &ScriptLine> {
        self.entries.iter().flat_map(|entry| &entry.lines)
    }

    pub(super) fn last_line(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.last_line)
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.entries.last()?.progress
    }

    /// The index of the entry that opened the latest battle.
    pub(super) fn start_of_battle(&self) -> Option<usize> {
        let latest = self.progress()?.case;
        Some(self.entries.partition_point(|entry| entry.progress.is_none_or(|it| it.case < latest)))
    }

    /// The state after the last entry.
    pub(super) fn state(&self) -> &Interpreter {
        self.checkpoints.latest().1
    }

    pub(super) fn push(&mut self, entry: Entry, state: &Interpreter) {
        self.entries.push(entry);
        self.checkpoints.offer(self.entries.len(), self.entries.len(), state);
    }

    /// Keeps the first `length` entries and gives the others. A failure changes nothing.
    pub(super) fn truncate(&mut self, length: usize) -> Result<Vec<Entry>, Setback> {
        self.checkpoints = self.replay(length, length, &mut ())?;
        Ok(self.entries.split_off(length))
    }

    /// Lets the report hear the entries again, from this one or from some before it.
    pub(super) fn retell(&self, from: usize, report: &mut dyn Report) -> Result<(), Setback> {
        self.replay(from, self.entries.len(), report).map(drop)
    }

    fn replay(
        &self,
        from: usize,
        length: usize,
        report: &mut dyn Report,
    ) -> Result<Checkpoints, Setback> {
        let mut checkpoints = self.checkpoints.up_to(from);
        let (start, snapshot) = checkpoints.latest();
        let mut session = Session::new(self.options.clone(), Dialect::Script);
        session.restore(snapshot.clone());
        for (entry, position) in self.entries[start..length].iter().zip(start + 1..) {
            play(&mut session, &entry.lines, report)?;
            checkpoints.offer(position, length, session.interpreter());
        }
        Ok(checkpoints)
    }
}

/// Runs lines that have run before, each as the line of the file that it came from.
fn play(
    session: &mut Session,
    lines: &[ScriptLine],
    report: &mut dyn Report,
) -> Result<(), Setback> {
    lines.iter().try_for_each(|line| {
        let (mut error, text) = (None, format!("{}\n", line.text));
        let mut keep_first = |diagnostic| _ = error.get_or_insert(diagnostic);
        let listeners = &mut Listeners::new(report, &mut keep_first);
        session
            .feed(&line.file, line.number - 1, text.as_bytes(), listeners)
            .map_err(Setback::Report)?;
        error.map_or(Ok(()), |error| Err(Setback::Stopped(error)))
    })
}
