//! Finds small inputs on which someone's solution is wrong, and names its mistakes.
//!
//! Any number of threads may call [`run`] at once, and may share [`GivenFile`]s. The
//! [`StressResult`] that comes back is plain data, from which [`StressReport`] makes the text report,
//! [`summary`] one line, and [`json_object`] the JSON.
//!
//! A program is blamed only for legal contest input on which all correct solutions agree.

mod common_features;
mod findings;
mod fit;
mod given;
mod guess;
mod hypothesis;
mod json;
mod naming;
mod notes;
mod obvious;
mod overflow;
mod pace;
mod questions;
mod reduce;
mod report;
mod result;
mod runner;
mod search;
mod settings;
mod supply;

use std::io;

use findings::ExampleFinder;
pub(crate) use given::GivenFile;
pub(crate) use json::object as json_object;
pub(crate) use report::{StressReport, summary, tried};
pub(crate) use result::{StressFinding, StressResult, StressVerdict};
use runner::ProgramRunner;
pub(crate) use runner::StressProgress;
use search::MistakeSearch;
pub(crate) use settings::StressSettings;

use super::shrink::Shrink;
use crate::contest::case::{CaseReader, lines_of};
use crate::contest::comparison::Comparison;
use crate::contest::generate::Generate;
use crate::contest::models::Capacities;
use crate::contest::rules::Problem;
use crate::grading::program::{Program, Relevance, Stop};

/// If there are any `files`, only these are judged, and generated cases serve to name what fails.
/// An error means that the program cannot be run.
pub(crate) fn run(
    program: &Program,
    files: &[&GivenFile],
    settings: StressSettings,
    progress: &dyn Fn(StressProgress),
) -> io::Result<StressResult> {
    let runner = &mut ProgramRunner::new(program, settings, progress);
    let mut result = StressResult {
        disagreements: files.iter().filter_map(|file| file.disagreement.clone()).collect(),
        timeout: settings.timeout,
        ..StressResult::default()
    };
    let ending = match settings.problem {
        Problem::Message => examine(runner, files, |cases| &cases.messages, &mut result),
        Problem::Tournament => examine(runner, files, |cases| &cases.tournaments, &mut result),
        Problem::Battle => examine(runner, files, |cases| &cases.battles, &mut result),
    };
    match ending {
        Ok(()) => {}
        Err(Stop::Interrupted) => result.is_interrupted = true,
        Err(Stop::CannotRun(error)) => return Err(error),
    }
    result.findings.sort_by_key(|finding| finding.oddity.is_some());
    add_notes(runner, &mut result);
    add_remarks(program, &mut result);
    Ok(result)
}

/// How the program does on one file, without a search for the reason.
pub(crate) fn verdict_on(
    program: &Program,
    file: &GivenFile,
    settings: StressSettings,
) -> Result<StressVerdict, Stop> {
    let evidence = file.give_to(&mut ProgramRunner::new(program, settings, &drop))?;
    Ok(StressVerdict::of(&evidence))
}

fn examine<C: Generate + Capacities + Shrink>(
    runner: &mut ProgramRunner,
    files: &[&GivenFile],
    cases_in: fn(&CaseReader) -> &Vec<C>,
    result: &mut StressResult,
) -> Result<(), Stop> {
    if !files.is_empty() {
        return try_files(runner, files, cases_in, result);
    }
    let (state, ending) = MistakeSearch::<C>::new(runner).run();
    result.findings = ExampleFinder::new(runner, &state).of_search();
    result.totals = state.totals;
    if state.has_extra_empty_line && runner.settings.comparison == Comparison::Lenient {
        result.notes.push(notes::EXTRA_EMPTY_LINE.into());
    }
    ending
}

fn try_files<C: Generate + Capacities + Shrink>(
    runner: &mut ProgramRunner,
    files: &[&GivenFile],
    cases_in: fn(&CaseReader) -> &Vec<C>,
    result: &mut StressResult,
) -> Result<(), Stop> {
    let mut failures = Vec::new();
    for (done, &file) in files.iter().enumerate() {
        (runner.progress)(StressProgress::Trying { done, files: files.len() });
        let (cases, evidence) = (cases_in(&file.answer.input), file.give_to(runner)?);
        result.totals.cases += cases.len();
        result.totals.runs += 1;
        result.files_passed.push(evidence.fault.is_none());
        if evidence.fault.is_none() {
            let note = file.note_on_pass(&evidence);
            result.notes.extend(note.filter(|note| !result.notes.contains(note)));
            continue;
        }
        match file.shrinkable_failure(runner, cases, &evidence)? {
            Ok(observation) => failures.push((file, observation)),
            Err(reason) => {
                let mut finding = StressFinding::new(evidence);
                finding.notes.push(reason.into());
                finding.file = Some(file.name.clone());
                add_if_new(&mut result.findings, finding);
            }
        }
    }
    if failures.is_empty() {
        return Ok(());
    }
    let (state, ending) = MistakeSearch::<C>::new(runner).after_failure().run();
    result.totals.ordinary = state.totals.ordinary;
    runner.tolerated = None;
    failures.sort_by_key(|(file, _)| file.bytes.len());
    let mut finder = ExampleFinder::new(runner, &state);
    let mut shown = Vec::new();
    for (file, observation) in &failures {
        // Another file that fails for the same reasons would only repeat the findings.
        let reasons = finder.reasons(observation);
        if reasons.iter().any(|reason| !shown.contains(reason)) {
            shown.extend(reasons);
            for mut finding in finder.of_file(observation) {
                finding.file = Some(file.name.clone());
                finding.is_shrunk =
                    finding.evidence.input.lines().count() < lines_of(&observation.cases);
                add_if_new(&mut result.findings, finding);
            }
        }
    }
    ending
}

/// Adds the notes that rest on all the runs together.
fn add_notes(runner: &ProgramRunner, result: &mut StressResult) {
    let StressResult { findings, notes, totals, .. } = result;
    let is_alone = findings.iter().all(|finding| finding.oddity.is_some());
    for finding in findings.iter_mut() {
        if let Some(oddity) = finding.oddity {
            finding.notes.insert(0, notes::on_unusual_input(oddity, totals.ordinary, is_alone));
        }
    }
    match findings.first_mut() {
        Some(first) if first.verdict() == StressVerdict::WrongAnswer && !runner.has_printed => {
            first.notes.push(notes::SILENT.into());
        }
        None if totals.runs > 0 && runner.pace.longest.1 > runner.settings.timeout / 4 => {
            notes.push(notes::on_speed(runner.pace.longest));
        }
        _ => {}
    }
}

/// Adds what was noticed when the program was built, where it applies.
fn add_remarks(program: &Program, StressResult { findings, notes, .. }: &mut StressResult) {
    notes.extend(program.remarks_for(Relevance::Always));
    let mut reasons: Vec<_> = program.remarks_for(Relevance::Crash).collect();
    let is_crash = |finding: &StressFinding| {
        finding.verdict() == StressVerdict::Crash && finding.causes.is_empty()
    };
    if let Some(first) = findings.iter().position(is_crash).filter(|_| !reasons.is_empty()) {
        // The other crashes have the same reason, and the general notes would only mislead.
        let finding = findings.remove(first);
        findings.retain(|finding| !is_crash(finding));
        let notes = std::mem::take(&mut reasons);
        findings.insert(first, StressFinding { notes, guesses: Vec::new(), ..finding });
    }
    if let Some(first) = findings.first_mut() {
        first.notes.extend(reasons.into_iter().chain(program.remarks_for(Relevance::Failure)));
    }
}

fn add_if_new(findings: &mut Vec<StressFinding>, finding: StressFinding) {
    let is_same = |other: &StressFinding| {
        (&other.causes, &other.guesses) == (&finding.causes, &finding.guesses)
            && (other.is_named()
                || other.verdict() == finding.verdict() && other.notes == finding.notes)
    };
    if !findings.iter().any(is_same) {
        findings.push(finding);
    }
}
