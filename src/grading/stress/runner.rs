//! Gives a program its input, and records what it does.

use std::time::Duration;

use super::pace::Pace;
use super::settings::StressSettings;
use crate::contest::case::{AmbiguityPolicy, ContestCase, input_ended_by, lines_of};
use crate::contest::comparison::{Comparison, Difference, OtherReadings};
use crate::contest::reference;
use crate::grading::program::{Exit, Limits, Program, ProgramRun, Stop, Stopwatch};
use crate::syntax::Terminator;

/// Output is endless once it is this much longer than twice the right answer.
const SPARE_OUTPUT: usize = 1 << 20;
const KEPT_OF_ENDLESS: usize = 1 << 12;
/// Into how many runs a batch that timed out is split.
const PIECES: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum StressProgress {
    Searching { elapsed: Duration, cases: usize },
    Trying { done: usize, files: usize },
    Diagnosing,
    Shrinking { lines: usize },
}

/// The address sanitizer's report ends with a long dump of memory, which starts with these words.
const SANITIZER_DUMP: &str = "Shadow bytes around";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ProgramFault {
    WrongAnswer(Difference),
    Crash(Exit),
    TimeOut,
    EndlessOutput,
}

impl ProgramFault {
    /// All wrong answers count as one fault. So do all exit statuses, since a program that sets
    /// none ends with any.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::WrongAnswer(_), Self::WrongAnswer(_)) => true,
            (Self::Crash(one), Self::Crash(other)) if one.is_own_status() => other.is_own_status(),
            _ => self == other,
        }
    }
}

/// One run of the program.
#[derive(Clone)]
pub(crate) struct Evidence {
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) stdout: String,
    /// The end of the standard error.
    pub(crate) stderr: String,
    pub(crate) fault: Option<ProgramFault>,
    /// Whether the lenient comparison accepts the output, however the program ended.
    pub(super) has_right_output: bool,
}

impl Evidence {
    /// Whether the output is right but for empty lines at its end.
    pub(super) fn has_extra_empty_line(&self) -> bool {
        self.stdout.lines().count() > self.expected.lines().count() && self.has_right_output
    }
}

/// A run on known cases, ready to be held against models.
#[derive(Clone)]
pub(super) struct Observation<C> {
    pub(super) cases: Vec<C>,
    pub(super) terminator: Terminator,
    /// Input that is not legal was written for a program that misreads the format, and has no answer.
    pub(super) is_legal: bool,
    pub(super) evidence: Evidence,
    /// The output with LF line ends, and without the blanks that end it or its lines.
    pub(super) output: String,
    /// The program crashed or had to be stopped.
    pub(super) is_cut_short: bool,
    /// The program ran to its end, but not with as many lines as a right answer has.
    pub(super) may_be_out_of_step: bool,
}

impl<C> Observation<C> {
    pub(super) fn new(
        cases: Vec<C>,
        terminator: Terminator,
        is_legal: bool,
        evidence: Evidence,
    ) -> Self {
        let output = Comparison::Lenient.lines(&evidence.stdout).join("\n");
        let is_cut_short = !matches!(evidence.fault, None | Some(ProgramFault::WrongAnswer(_)));
        let has_due_lines = is_legal && filled_lines(&output) == filled_lines(&evidence.expected);
        let may_be_out_of_step = !is_cut_short && !has_due_lines;
        Self { cases, terminator, is_legal, evidence, output, is_cut_short, may_be_out_of_step }
    }

    pub(super) fn fails(&self) -> bool {
        self.evidence.fault.is_some()
    }

    pub(super) fn has_timed_out(&self) -> bool {
        self.evidence.fault == Some(ProgramFault::TimeOut)
    }

    pub(super) fn is_wrong_answer(&self) -> bool {
        self.fails() && !self.is_cut_short
    }

    /// Whether both fail, and shrinking may trade one for the other.
    pub(super) fn fails_like(&self, other: &Self) -> bool {
        let faults = self.evidence.fault.as_ref().zip(other.evidence.fault.as_ref());
        faults.is_some_and(|(one, other)| one.is_like(other))
    }
}

pub(super) fn filled_lines(text: &str) -> usize {
    text.lines().filter(|line| !line.is_empty()).count()
}

pub(super) struct ProgramRunner<'a> {
    pub(super) program: &'a Program,
    pub(super) settings: StressSettings,
    pub(super) progress: &'a dyn Fn(StressProgress),
    pub(super) pace: Pace,
    /// The program's time in all runs so far.
    spent: Duration,
    pub(super) stopwatch: Stopwatch,
    /// Once the program has hung, runs are given up sooner.
    pub(super) uses_short_timeout: bool,
    pub(super) has_printed: bool,
    /// Whether any run has not been cut short.
    pub(super) has_finished: bool,
    /// A way of ending that has been reported, and is overlooked from then on.
    pub(super) tolerated: Option<ProgramFault>,
}

impl<'a> ProgramRunner<'a> {
    pub(super) fn new(
        program: &'a Program,
        settings: StressSettings,
        progress: &'a dyn Fn(StressProgress),
    ) -> Self {
        Self {
            program,
            settings,
            progress,
            pace: Pace::new(settings),
            spent: Duration::ZERO,
            stopwatch: Stopwatch::start(),
            uses_short_timeout: false,
            has_printed: false,
            has_finished: false,
            tolerated: None,
        }
    }

    /// The time that limits the work on a failure. The clock counts for less than the program's
    /// own time, so that a busy machine mostly makes a report later and not poorer.
    pub(super) fn effort(&self) -> Duration {
        self.spent + self.stopwatch.elapsed() / 4
    }

    /// The effort after which one more task on a failure, such as shrinking it, must end.
    pub(super) fn deadline(&self) -> Duration {
        self.effort() + self.pace.time_for_failure()
    }

    pub(super) fn run(
        &mut self,
        input: &[u8],
        expected: String,
        others: &OtherReadings,
    ) -> Result<Evidence, Stop> {
        let StressSettings { timeout, comparison, .. } = self.settings;
        let lines = memchr::memchr_iter(b'\n', input).count();
        let time = if self.uses_short_timeout { self.pace.short_timeout(lines) } else { timeout };
        let limits = Limits { time, output: 2 * expected.len() + SPARE_OUTPUT };
        let ProgramRun { status, elapsed, mut stdout, mut stderr, is_endless } =
            self.program.run(input, limits)?;
        stderr.truncate(stderr.find(SANITIZER_DUMP).unwrap_or(stderr.len()));
        if is_endless {
            stdout.truncate(stdout.floor_char_boundary(2 * expected.len() + KEPT_OF_ENDLESS));
        }
        self.spent += elapsed;
        self.has_printed |= !stdout.is_empty();
        let fault = match status {
            _ if is_endless => Some(ProgramFault::EndlessOutput),
            None => Some(ProgramFault::TimeOut),
            Some(status) if !status.success() => Some(ProgramFault::Crash(status)),
            Some(_) => None,
        };
        if status.is_some() {
            self.pace.note_finish(lines, elapsed);
        }
        let difference = |by: Comparison| by.first_difference(&expected, &stdout, others);
        let fault =
            fault.filter(|fault| !self.tolerated.as_ref().is_some_and(|end| end.is_like(fault)));
        self.has_finished |= fault.is_none();
        let fault = fault.or_else(|| difference(comparison).map(ProgramFault::WrongAnswer));
        let has_right_output = fault.is_none() || difference(Comparison::Lenient).is_none();
        let input = String::from_utf8_lossy(input).into_owned();
        Ok(Evidence { input, expected, stdout, stderr, fault, has_right_output })
    }

    pub(super) fn observe<C: ContestCase>(&mut self, cases: &[C]) -> Result<Observation<C>, Stop> {
        self.ask(cases, C::PROBLEM.terminator())
    }

    pub(super) fn ask<C: ContestCase>(
        &mut self,
        cases: &[C],
        terminator: Terminator,
    ) -> Result<Observation<C>, Stop> {
        let input = input_ended_by(cases, terminator);
        let is_legal = terminator == C::PROBLEM.terminator()
            && cases.iter().all(|case| case.is_legal(AmbiguityPolicy::Allowed));
        let expected = if is_legal { reference::answer(&input) } else { String::new() };
        let evidence = self.run(input.as_bytes(), expected, OtherReadings::NONE)?;
        Ok(Observation::new(cases.to_vec(), terminator, is_legal, evidence))
    }

    /// Like [`Self::ask`], but it tells a hang from slowness: a slow program spends as long on
    /// the pieces of the input as on the whole. Cases that it is too slow for are left out.
    pub(super) fn ask_fairly<C: ContestCase>(
        &mut self,
        cases: &[C],
        terminator: Terminator,
    ) -> Result<Vec<Observation<C>>, Stop> {
        let whole = self.ask(cases, terminator)?;
        if !whole.has_timed_out() || cases.len() == 1 || self.uses_short_timeout {
            self.uses_short_timeout |= whole.has_timed_out();
            return Ok(vec![whole]);
        }
        let (start, mut pieces) = (self.spent, Vec::new());
        for piece in cases.chunks(cases.len().div_ceil(PIECES)) {
            pieces.extend(self.ask_fairly(piece, terminator)?);
            if self.uses_short_timeout {
                return Ok(pieces);
            }
            if self.spent > start + self.settings.timeout / 2 {
                self.pace.note_overload(lines_of(cases));
                return Ok(pieces);
            }
        }
        // Either the hang takes several of the cases, or the machine was busy for a moment.
        let whole = self.ask(cases, terminator)?;
        self.uses_short_timeout = whole.has_timed_out();
        pieces.push(whole);
        Ok(pieces)
    }
}
