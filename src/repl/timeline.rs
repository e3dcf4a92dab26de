//! A running script whose entries can be taken back.
//!
//! Scripts are deterministic, so an earlier state is reached by replaying the entries since a
//! snapshot. The lines after the last entry are the draft: they have run, and may still fail.

use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use web_time::Instant;

use super::duel::PlayerDuel;
use super::progress::{Progress, ProgressTracker};
use super::script::{KeptLine, KeptLineKind, KeptScript};
use super::snapshots::{MAX_INTERVAL, Snapshots};
use crate::diagnostic::{BorrowedLine, Failure, SourceFile};
use crate::interpreter::{BattleCase, Interpreter};
use crate::language::tr;
use crate::session::{Both, Listener, Options, ScriptState, Session};
use crate::source::INTERRUPTED;
use crate::syntax::{Awaiting, Dialect, Expr};

pub(super) struct Entry {
    /// The index of the script line that stands for it in messages.
    title: usize,
    /// The number of script lines up to its end.
    end: usize,
    /// The number of its last line among those typed at the prompt.
    last_line: u64,
    pub(super) progress: Option<Progress>,
}

pub(super) struct Timeline {
    options: Options,
    /// The session is shared only while a line is being edited.
    session: Rc<Session>,
    script: KeptScript,
    entries: Vec<Entry>,
    snapshots: Snapshots<ScriptState>,
    /// The tracker has heard the entries and the draft.
    tracker: ProgressTracker,
    /// The first entry is the file from the command line, not yet split into its statements.
    pub(super) starts_with_file: bool,
}

impl Timeline {
    pub(super) fn new(options: Options) -> Self {
        Self {
            session: Rc::new(Session::new(options.clone(), Dialect::Prompt)),
            script: KeptScript::new(options.settings.interrupt.clone()),
            entries: Vec::new(),
            snapshots: Snapshots::new(MAX_INTERVAL),
            tracker: ProgressTracker::default(),
            starts_with_file: false,
            options,
        }
    }

    pub(super) fn session(&self) -> &Rc<Session> {
        &self.session
    }

    pub(super) fn state(&self) -> &Interpreter {
        &self.session.state().interpreter
    }

    pub(super) fn awaiting(&self) -> Awaiting {
        self.session.awaiting()
    }

    pub(super) fn open_battle(&self) -> Option<&BattleCase> {
        self.state().cases.open_battle()
    }

    /// Whether a header has promised lines that are still to come.
    pub(super) fn is_in_counted_case(&self) -> bool {
        self.state().cases.is_counting()
    }

    pub(super) fn script(&self) -> &KeptScript {
        &self.script
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn title(&self, entry: &Entry) -> String {
        self.script.lines()[entry.title].text().lines().next().unwrap_or_default().trim().to_owned()
    }

    /// The number of script lines in the first `entries` entries.
    pub(super) fn end_of(&self, entries: usize) -> usize {
        self.entries[..entries].last().map_or(0, |entry| entry.end)
    }

    /// The number of script lines in all the entries.
    pub(super) fn kept_lines(&self) -> usize {
        self.end_of(self.entries.len())
    }

    pub(super) fn draft(&self) -> &[KeptLine] {
        &self.script.lines()[self.kept_lines()..]
    }

    pub(super) fn next_line_number(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.last_line) + self.draft().len() as u64 + 1
    }

    pub(super) fn progress(&self) -> Option<&Progress> {
        self.entries.last()?.progress.as_ref()
    }

    /// The latest battle, if it is a duel that has both its tanks.
    pub(super) fn duel(&self) -> Option<PlayerDuel<'_>> {
        PlayerDuel::of(&self.state().cases)
    }

    pub(super) fn open_duel(&self) -> Option<PlayerDuel<'_>> {
        self.duel().filter(|duel| duel.is_open)
    }

    /// Whether the latest entry has closed a duel, and nothing is typed since.
    pub(super) fn has_just_closed_duel(&self) -> bool {
        let [.., before, _] = &self.entries[..] else { return false };
        before.progress.as_ref().is_some_and(|progress| progress.is_open)
            && self.duel().is_some_and(|duel| !duel.is_open)
            && self.state().cases.open_game().is_none()
            && self.draft().is_empty()
    }

    /// Whether `END` would work now. Nothing changes.
    pub(super) fn can_close_case(&self) -> bool {
        let mut session = Session::new(self.options.clone(), Dialect::Prompt);
        session.restore(self.session.state().clone());
        let fed = session.feed(&SourceFile::named(""), 0, b"END\n", &mut ());
        fed.is_ok() && session.take_tally().errors == 0
    }

    /// The index of the entry that opened the latest battle.
    pub(super) fn start_of_battle(&self) -> Option<usize> {
        let latest = self.progress()?.case;
        let is_earlier =
            |entry: &Entry| entry.progress.as_ref().is_none_or(|progress| progress.case < latest);
        Some(self.entries.partition_point(is_earlier))
    }

    /// Lets `run` drive the session, and adds the lines that it runs to the draft.
    pub(super) fn run<T>(
        &mut self,
        listener: &mut dyn Listener,
        run: impl FnOnce(&mut Session, &mut dyn Listener) -> T,
    ) -> T {
        let started = Instant::now();
        let keep = &mut Both(&mut self.script, &mut self.tracker);
        let result = run(unshared(&mut self.session), &mut Both(listener, keep));
        self.snapshots.count_work(started.elapsed());
        result
    }

    /// Adds a line to the draft that marks where a loaded file starts or ends.
    pub(super) fn mark(&mut self, line: &BorrowedLine, kind: KeptLineKind) {
        self.script.push(line, kind);
    }

    /// Makes an entry of the draft, which may be one `expression`.
    pub(super) fn commit(&mut self, last_line: u64, expression: Option<&Expr>) {
        if let Some(expression) = expression {
            self.script.mark_expression(self.kept_lines(), expression);
        }
        let (title, end) = (self.kept_lines(), self.script.lines().len());
        if let Some(files) = unshared(&mut self.session).replace_files(None) {
            self.script.keep_files(title, &files);
        }
        let progress = self.tracker.progress(self.state());
        self.entries.push(Entry { title, end, last_line, progress });
        unshared(&mut self.session).take_tally();
        if self.snapshots.is_due() {
            take_snapshot(&mut self.snapshots, end, &self.session);
        }
    }

    /// Lets this later line of the latest entry stand for it in messages.
    pub(super) fn skip_to_title(&mut self, lines: usize) {
        if let Some(entry) = self.entries.last_mut() {
            entry.title += lines;
        }
    }

    /// Drops a draft that only showed a value.
    pub(super) fn forget_draft(&mut self) {
        self.script.truncate(self.kept_lines());
        unshared(&mut self.session).take_tally();
        unshared(&mut self.session).replace_files(None);
        // Right after a counted case any statement changes what the next data line means.
        let last = self.script.lines().last().map(|line| line.kind);
        if matches!(last, Some(KeptLineKind::Header | KeptLineKind::Data))
            && self.state().cases.open_game().is_none()
        {
            self.roll_back();
        }
    }

    /// Drops the draft and all that it did.
    pub(super) fn roll_back(&mut self) {
        self.roll_back_to(self.kept_lines());
    }

    /// Drops the draft, and every entry that ends after the first `lines` script lines.
    pub(super) fn roll_back_to(&mut self, lines: usize) {
        let length = self.entries.partition_point(|entry| entry.end <= lines);
        let interrupt = self.options.settings.interrupt.clone();
        let mut was_interrupted = interrupt.swap(false, Ordering::Relaxed);
        // Frees the values of the failed state first.
        unshared(&mut self.session).restore(ScriptState::new(&self.options.settings, false));
        // There is no other state to stay in, so Ctrl-C cannot stop this.
        while self.go_back(length, &[]).is_err() {
            was_interrupted |= interrupt.swap(false, Ordering::Relaxed);
        }
        interrupt.fetch_or(was_interrupted, Ordering::Relaxed);
    }

    /// Keeps the first `length` entries. If Ctrl-C stops it, nothing changes.
    pub(super) fn truncate(&mut self, length: usize) -> Result<(), Failure> {
        // Further undos then have little to replay.
        self.go_back(length, &[4, 32, 256, 2048])?;
        self.starts_with_file &= length > 0;
        Ok(())
    }

    /// Plays the entries again for `report`, from the latest snapshot before `entry`.
    pub(super) fn replay_from(
        &self,
        entry: usize,
        report: &mut dyn Listener,
    ) -> Result<(), Failure> {
        let (start, mut session) = self.resume(entry);
        self.replay(&mut session, start..self.kept_lines(), report)
    }

    /// Makes an entry of each statement of the file from the command line.
    pub(super) fn split_first_file(&mut self) -> Result<(), Failure> {
        let Some(whole) = self.entries.first().filter(|_| self.starts_with_file) else {
            return Ok(());
        };
        let (_, mut session) = self.resume(0);
        let (mut parts, mut tracker) = (Vec::new(), ProgressTracker::default());
        let (mut title, mut open_includes) = (None, 0);
        // The first and the last line mark the file's edges.
        for index in 1..whole.end - 1 {
            self.replay(&mut session, index..index + 1, &mut tracker)?;
            match self.script.lines()[index].kind {
                KeptLineKind::Blank => continue,
                KeptLineKind::Include => open_includes += 1,
                KeptLineKind::EndOfFile => open_includes -= 1,
                _ => {}
            }
            let first = title.take().unwrap_or(index);
            if open_includes == 0 && session.awaiting() == Awaiting::Nothing {
                let progress = tracker.progress(&session.state().interpreter);
                parts.push(Entry { title: first, end: index + 1, progress, ..*whole });
            } else {
                title = Some(first);
            }
        }
        let title = parts.pop().map_or(whole.title, |last| last.title);
        self.entries[0].title = title;
        self.entries.splice(..0, parts);
        self.starts_with_file = false;
        Ok(())
    }

    /// Keeps the first `length` entries. A snapshot is taken there, and `distances` entries earlier.
    fn go_back(&mut self, length: usize, distances: &[usize]) -> Result<(), Failure> {
        let (mut position, mut session) = self.resume(length);
        let first = self.entries.partition_point(|entry| entry.end <= position);
        for index in first..length {
            let end = self.entries[index].end;
            self.replay(&mut session, position..end, &mut ())?;
            position = end;
            if index + 1 == length || distances.contains(&(length - index - 1)) {
                take_snapshot(&mut self.snapshots, end, &session);
            }
        }
        self.snapshots.truncate(position);
        self.script.truncate(position);
        self.entries.truncate(length);
        session.set_dialect(Dialect::Prompt);
        session.take_tally();
        session.replace_files(None);
        self.tracker.latest_order = self.progress().and_then(|progress| progress.latest_order);
        self.session = Rc::new(session);
        Ok(())
    }

    /// Finds the latest snapshot within the first `entries` entries. Gives the number of script lines
    /// before it, and a session at that point.
    fn resume(&self, entries: usize) -> (usize, Session) {
        let mut session = Session::new(self.options.clone(), Dialect::Prompt);
        let Some((position, state)) = self.snapshots.latest_up_to(self.end_of(entries)) else {
            return (0, session);
        };
        session.restore(state);
        (position, session)
    }

    /// Runs kept lines again. They once kept within the memory limit, which is therefore lifted:
    /// memory may be counted at other moments this time.
    fn replay(
        &self,
        session: &mut Session,
        lines: Range<usize>,
        report: &mut dyn Listener,
    ) -> Result<(), Failure> {
        self.script.lines()[lines].iter().try_for_each(|line| {
            session.without_memory_limit(|session| line.replay(session, report))?;
            if self.options.is_interrupted() {
                return Err(Failure::usage(INTERRUPTED, tr!("nothing has changed")));
            }
            Ok(())
        })
    }
}

fn take_snapshot(snapshots: &mut Snapshots<ScriptState>, position: usize, session: &Session) {
    let state = session.state();
    snapshots.take(position, state, state.interpreter.machine.memory_in_use());
}

fn unshared(session: &mut Rc<Session>) -> &mut Session {
    Rc::get_mut(session).expect("the line editor drops its share when the line is entered")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Diagnostic;
    use crate::session::OnDiagnostic;

    /// Each snapshot costs as much as all the entries before it.
    #[test]
    fn few_entries_are_followed_by_a_snapshot() {
        let (mut timeline, file) = (Timeline::new(Options::new()), SourceFile::named("test"));
        let mut snapshots = 0;
        for number in 1..=2000 {
            let line = format!("p{number} rock q{number} paper\n");
            let fed = timeline
                .run(&mut OnDiagnostic(|error: &Diagnostic| panic!("{error:?}")), |session, to| {
                    session.feed(&file, number - 1, line.as_bytes(), to)
                });
            timeline.commit(fed.unwrap(), None);
            let (position, _) = timeline.resume(timeline.entries.len());
            snapshots += usize::from(position == timeline.entries.len());
        }
        assert!(snapshots < 500, "{snapshots}");
    }
}
