//! The Run button: a script, a task with its answer, or a bot.

use std::io;
use std::path::Path;

use anstyle::Style;

use super::bot_league;
use super::files::Files;
use super::result::{Point, RunResult};
use super::transcript::Transcript;
use crate::analysis::ANSWER;
use crate::diagnostic::{Diagnostic, Severity};
use crate::interpreter::{Outcome, ScriptEvent};
use crate::language::{tr, trn};
use crate::report::{Audience, Recorder, RecordingLimits, TextReport};
use crate::session::{Both, FileRole, Listener, OnDiagnostic, Options, Preset, Tally};

const MAX_LISTED_TESTS: usize = 200;

/// Prints the results, and records the battles for as long as they are few enough.
struct PageReport {
    text: TextReport<Transcript>,
    recorder: Recorder,
    passed_tests: usize,
    /// The first [`MAX_LISTED_TESTS`] tests.
    tests: Vec<Point>,
}

pub(super) fn run(
    files: &Files,
    name: &str,
    task: Option<&str>,
    out: &mut Transcript,
) -> RunResult {
    let mut options = files.options();
    if let Some(task) = task {
        options.presets.push(Preset::new(ANSWER, name));
        return run_script(files, task, &options, out);
    }
    let FileRole::Bot(game) = FileRole::at(Path::new(name), &options) else {
        return run_script(files, name, &options, out);
    };
    let mut errors = files.check(Path::new(name), &options).diagnostics;
    errors.retain(|error| error.severity() == Severity::Error);
    if errors.is_empty() {
        return bot_league::play(files, name, game, out);
    }
    for error in &errors {
        out.diagnostic(error);
    }
    RunResult::new(false, trn!(errors.len(), "{count} error", "{count} errors"))
}

pub(super) fn run_script(
    files: &Files,
    name: &str,
    options: &Options,
    out: &mut Transcript,
) -> RunResult {
    let mut report = PageReport {
        text: TextReport::new(out.clone(), Audience::Terminal),
        recorder: Recorder::new(None, RecordingLimits::PAGE),
        passed_tests: 0,
        tests: Vec::new(),
    };
    let show = &mut OnDiagnostic(|found: &Diagnostic| out.diagnostic(found));
    let tally = files.run(name, options, &mut Both(&mut report, show));
    let PageReport { mut recorder, passed_tests, tests, .. } = report;
    if let Some(too_large) = recorder.too_large {
        recorder.battles.pop();
        let note = trn!(
            recorder.battles.len(),
            "{too_large}; the replay shows {count} battle",
            "{too_large}; the replay shows {count} battles",
            too_large
        );
        out.line(Style::new().dimmed(), &note);
    }
    let result = match tally {
        Ok(tally) => sum_up(tally, passed_tests),
        Err(_) => {
            RunResult::new(false, tr!("Stopped: the script prints more than the page can show"))
        }
    };
    RunResult { points: tests, ..result }.with_battles(&recorder.battles)
}

fn sum_up(Tally { errors, has_more_errors, failed_tests, .. }: Tally, passed: usize) -> RunResult {
    let summary = match (errors, passed + failed_tests) {
        (0, 0) => tr!("Finished").to_owned(),
        (0, tests) => trn!(
            tests,
            "{passed} of {count} test passed",
            "{passed} of {count} tests passed",
            passed
        ),
        _ if has_more_errors => trn!(errors, "More than {count} error", "More than {count} errors"),
        _ => trn!(errors, "{count} error", "{count} errors"),
    };
    RunResult::new(errors + failed_tests == 0, summary)
}

impl PageReport {
    /// A script that prints without end is stopped.
    fn check_room(&self) -> io::Result<()> {
        if self.text.output().is_cut() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Listener for PageReport {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        if self.recorder.too_large.is_none() && outcome.case().is_some() {
            self.recorder.outcome(outcome)?;
        }
        self.text.outcome(outcome)?;
        self.check_room()
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let ScriptEvent::TestEnded { name, error, .. } = event {
            self.passed_tests += usize::from(error.is_none());
            if self.tests.len() < MAX_LISTED_TESTS {
                let reason = error.map_or("", Diagnostic::message);
                self.tests.push(Point::new(error.is_none(), name, reason));
            }
        }
        if self.recorder.too_large.is_none() {
            // Its error means that the replay is full, which need not stop the script.
            _ = self.recorder.event(event);
        }
        self.check_room()
    }
}
