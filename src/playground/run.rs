//! The Run button: a script, a task with its answer, or a bot.

use std::io;
use std::path::Path;

use anstyle::Style;

use super::bot_league;
use super::files::Files;
use super::result::RunResult;
use super::transcript::Transcript;
use crate::analysis::lacks_answer;
use crate::diagnostic::{Diagnostic, counted};
use crate::ide::CheckedScript;
use crate::interpreter::{Outcome, ScriptEvent};
use crate::report::{Audience, Recorder, RecordingLimits, TextReport};
use crate::runner::{Listeners, Options, Preset, Report, Session, Tally, holds_bot};

/// Prints the results, and records the battles for as long as they are few enough.
struct PageReport {
    text: TextReport<Transcript>,
    recorder: Recorder,
    passed_tests: usize,
}

pub(super) fn run(
    files: &Files,
    name: &str,
    task: Option<&str>,
    out: &mut Transcript,
) -> RunResult {
    let mut options = files.options();
    if let Some(task) = task {
        options.presets.push(Preset::new("answer", name));
        return run_script(files, task, &options, out);
    }
    let game = holds_bot(Path::new(name), &options).then(|| {
        CheckedScript::of(&files.source(name), &mut &*files.bytes(name), &options)?.game_of_bot()
    });
    match game.flatten() {
        Some(game) => bot_league::play(files, name, game, out),
        None => run_script(files, name, &options, out),
    }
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
    };
    let mut show = |diagnostic| out.diagnostic(&for_page(diagnostic));
    let listeners = &mut Listeners::new(&mut report, &mut show);
    let tally = Session::run(options, &files.source(name), &mut &*files.bytes(name), listeners);
    let PageReport { mut recorder, passed_tests, .. } = report;
    if let Some(too_large) = recorder.too_large {
        recorder.battles.pop();
        let shown = counted(recorder.battles.len(), "battle");
        out.line(Style::new().dimmed(), &format!("{too_large}; it shows {shown}"));
    }
    let result = match tally {
        Ok(tally) => sum_up(tally, passed_tests),
        Err(_) => RunResult::new(false, "Stopped: it prints more than the page can show"),
    };
    result.with_battles(&recorder.battles)
}

fn sum_up(Tally { errors, has_more_errors, failed_tests, .. }: Tally, passed: usize) -> RunResult {
    let summary = match (errors, passed + failed_tests) {
        (0, 0) => "Finished".to_owned(),
        (0, tests) => format!("{passed} of {} passed", counted(tests, "test")),
        _ if has_more_errors => format!("More than {}", counted(errors, "error")),
        _ => counted(errors, "error"),
    };
    RunResult::new(errors + failed_tests == 0, summary)
}

/// Replaces help that names a flag of the command, which the page has not.
pub(super) fn for_page(diagnostic: Diagnostic) -> Diagnostic {
    if lacks_answer(&diagnostic) {
        diagnostic.with_help(
            "a task needs an answer: write a bot in another file, and choose it beside Run",
        )
    } else {
        diagnostic
    }
}

impl PageReport {
    /// A script that prints without end is stopped.
    fn check_room(&self) -> io::Result<()> {
        if self.text.output().is_cut() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Report for PageReport {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        if self.recorder.too_large.is_none() && outcome.case().is_some() {
            self.recorder.outcome(outcome.clone())?;
        }
        self.text.outcome(outcome)?;
        self.check_room()
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        if let ScriptEvent::TestEnded { has_passed, .. } = event {
            self.passed_tests += usize::from(has_passed);
        }
        if self.recorder.too_large.is_none() {
            // Its error means that the replay is full, which need not stop the script.
            _ = self.recorder.event(event);
        }
        self.check_room()
    }
}
