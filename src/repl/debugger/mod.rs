//! The debugger: runs a file from stop to stop, forwards and backwards.
//!
//! The stops of a run are numbered from 1, and scripts are deterministic. So every move is the same:
//! clone the latest snapshot before the goal, run on from there, and copy what is to be seen at the
//! stop that is wanted. Inside a bot no snapshot can be taken, and none is needed for long.

mod breakpoints;
mod probe;
mod subject;
mod trace;

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub(super) use breakpoints::Breakpoint;
use breakpoints::value_in;
use probe::{Gate, Probe};
pub(super) use probe::{Goal, Position, Reason};
use subject::Subject;
use web_time::Instant;

use super::snapshots::Snapshots;
use crate::diagnostic::{Diagnostic, Failure};
use crate::interpreter::{Interpreter, Value};
use crate::session::{Listener, Options, SteppedScript};
use crate::source::{INTERRUPTED, RememberingLoader};
use crate::syntax::Expr;

/// How long a step back may have to run again.
const SNAPSHOT_INTERVAL: Duration = Duration::from_millis(40);
/// Of a deeper recursion, only the innermost calls and the outermost are shown.
const SHOWN_CALLS: usize = 12;

pub(super) struct Debugger {
    /// The options as the user gave them, except that no file is read twice.
    pub(super) options: Options,
    pub(super) files: Arc<RememberingLoader>,
    path: PathBuf,
    runner: Runner,
    pub(super) position: Position,
    /// What is to be seen at the position. It is shared while a line is being edited.
    pub(super) state: Rc<Interpreter>,
    pub(super) breakpoints: Vec<Breakpoint>,
}

/// Runs the subject to any stop.
struct Runner {
    subject: Subject,
    probe: Rc<RefCell<Probe>>,
    snapshots: Snapshots<SteppedScript>,
    /// The latest stop that was shown and can be resumed, with its number.
    recent: Option<(usize, SteppedScript)>,
}

impl Debugger {
    /// Pauses before the file's first line. A bot plays the `opponent`.
    pub(super) fn open(
        path: &Path,
        opponent: Option<&str>,
        options: &Options,
    ) -> Result<Self, Failure> {
        let files = Arc::new(RememberingLoader::new(options.loader.clone()));
        let options = Options { loader: files.clone(), ..options.clone() };
        let probe = Rc::new(RefCell::new(Probe::new(&options)));
        let subject = Subject::open(path, opponent, &options, &probe)?;
        let mut runner =
            Runner { subject, probe, snapshots: Snapshots::new(SNAPSHOT_INTERVAL), recent: None };
        let position = runner.run(0, Goal::Stop(1), &mut (), true)?;
        let position = position.ok_or_else(|| Failure::new(INTERRUPTED))?;
        let state = Rc::new(Interpreter::at(&position.inspection));
        Ok(Self {
            options,
            files,
            path: path.into(),
            runner,
            position,
            state,
            breakpoints: Vec::new(),
        })
    }

    /// Tells `listener` what happens on the way. Gives `false` if Ctrl-C came before it got anywhere.
    pub(super) fn go(&mut self, mut goal: Goal, listener: &mut dyn Listener) -> io::Result<bool> {
        let stops_at_breakpoints = !matches!(goal, Goal::Stop(_) | Goal::Case(_));
        let breakpoints = if stops_at_breakpoints { self.breakpoints.clone() } else { Vec::new() };
        self.runner.probe.borrow_mut().breakpoints = breakpoints;
        loop {
            let Some(position) = self.runner.run(self.position.number, goal, listener, true)?
            else {
                return Ok(false);
            };
            // A bot's error has reached the script, and no test has taken it.
            if let Reason::Failure { is_final, .. } = &mut self.position.reason
                && self.runner.probe.borrow().has_ended_with_error_of(self.position.number)
                && position.number > self.position.number
            {
                *is_final = true;
                return Ok(true);
            }
            self.state = Rc::new(Interpreter::at(&position.inspection));
            self.position = position;
            let Reason::BadCondition(index, _) = self.position.reason else { return Ok(true) };
            // The condition may have failed only because it reads a variable that has been taken.
            goal = self.runner.probe.borrow().goal();
            self.complete()?;
            self.position.reason =
                match self.breakpoints[index].holds_in(&self.state, &self.options) {
                    Ok(true) => Reason::Breakpoint,
                    Ok(false) => continue,
                    Err(error) => Reason::BadCondition(index, error),
                };
            return Ok(true);
        }
    }

    /// The file of the present stop, or at the end the one that is debugged.
    pub(super) fn present_file(&self) -> PathBuf {
        let file = &self.position.span().line.file;
        match &file.path {
            Some(path) => path.clone(),
            None if self.position.level.is_in_bot => file.name.clone().into(),
            None => self.path.clone(),
        }
    }

    /// Goes to the line that opens this case. Gives the number of cases if there are fewer.
    pub(super) fn go_to_case(&mut self, case: u64) -> io::Result<Result<(), u64>> {
        self.go(Goal::Case(case), &mut ())?;
        if self.state.cases.begun() < case {
            let has_ended = matches!(self.position.reason, Reason::End);
            return Ok(if has_ended { Err(self.state.cases.begun()) } else { Ok(()) });
        }
        let before =
            |debugger: &Self| Goal::Stop(debugger.position.number.saturating_sub(1).max(1));
        self.go(before(self), &mut ())?;
        // A case with a header begins only at its second line, which shows its kind.
        if self.state.cases.is_counting() {
            self.go(before(self), &mut ())?;
        }
        Ok(Ok(()))
    }

    /// The depths of the calls that are shown, outermost first.
    pub(super) fn shown_calls(&self) -> Vec<usize> {
        let count = self.position.inspection.calls.len();
        [0].into_iter().chain(count.saturating_sub(SHOWN_CALLS - 1).max(1)..count).collect()
    }

    /// Fetches the values that running statements have taken out of their variables.
    pub(super) fn complete(&mut self) -> io::Result<()> {
        if self.position.is_complete {
            return Ok(());
        }
        let has_failed = matches!(self.position.reason, Reason::Failure { .. });
        for depth in self.shown_calls() {
            let inspection = &mut self.position.inspection;
            // A failed assignment may also have taken an item out of its variable.
            let is_failed_call = has_failed && depth + 1 == inspection.calls.len();
            let number = inspection.calls[depth].stop_number;
            if number > 0 && (is_failed_call || inspection.is_incomplete_at(depth)) {
                let Some(earlier) = self.runner.run(number, Goal::Stop(number), &mut (), false)?
                else {
                    return Ok(());
                };
                inspection.complete_from(depth, &earlier.inspection);
            }
        }
        self.state = Rc::new(Interpreter::at(&self.position.inspection));
        self.position.is_complete = true;
        Ok(())
    }

    pub(super) fn value_of(&self, expression: &Expr) -> Result<Value, Diagnostic> {
        value_in(&self.state, expression, &self.options)
    }
}

impl Runner {
    /// Runs to the goal, and tells `listener` what happens after the stop `origin`. Snapshots are
    /// taken only on the way to a `new_position`. Gives `None` if Ctrl-C came before `origin`.
    fn run(
        &mut self,
        origin: usize,
        goal: Goal,
        listener: &mut dyn Listener,
        new_position: bool,
    ) -> io::Result<Option<Position>> {
        let latest_start = match goal {
            Goal::Stop(number) => origin.min(number - 1),
            _ => origin,
        };
        let recent = self.recent.as_ref().filter(|(number, _)| *number <= latest_start).cloned();
        let start = recent.into_iter().chain(self.snapshots.latest_up_to(latest_start));
        let (number, mut script) = start.max_by_key(|(number, _)| *number).unzip();
        self.probe.borrow_mut().start(number.unwrap_or(0), origin, goal);
        let mut gate = Gate::new(&self.probe, listener);
        loop {
            let began = Instant::now();
            self.probe.borrow_mut().pause_at =
                new_position.then(|| began + self.snapshots.time_left());
            let ended = self.subject.run(&mut script, &mut gate)?;
            let mut probe = self.probe.borrow_mut();
            let paused = script.as_ref().filter(|_| ended.is_none() && new_position);
            if new_position {
                self.snapshots.count_work(began.elapsed());
            }
            if let Some(script) = paused.filter(|_| self.snapshots.is_due()) {
                let bytes = script.interpreter().machine.memory_in_use();
                self.snapshots.take(probe.number, script, bytes);
            }
            if probe.is_done || ended.is_some() {
                if let Some(script) = paused.filter(|_| probe.arrival.is_some()) {
                    self.recent = Some((probe.number, script.clone()));
                }
                return Ok(probe.finish(ended.as_ref(), gate.errors));
            }
        }
    }
}
