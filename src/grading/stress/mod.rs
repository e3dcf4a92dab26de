//! Finds small inputs on which someone's solution is wrong, and names its mistakes.
//!
//! Fill in a [`StressTest`] and call [`StressTest::run`]. Any number of threads may do so at once,
//! and may share [`GivenFile`]s. The [`StressResult`] that comes back is plain data, from which
//! [`StressReport`] makes the text report, [`summary`] one line, and [`json_object`] the JSON.
//!
//! A program is blamed only for legal contest input on which all correct solutions agree.

mod command_line;
mod common_features;
mod constant;
mod files;
mod findings;
mod fit;
mod given;
mod guess;
mod hypothesis;
mod json;
mod naming;
mod notes;
mod overflow;
mod pace;
mod questions;
mod reduce;
mod report;
mod result;
mod runner;
mod search;
mod supply;

use std::io;
use std::time::Duration;

pub(crate) use command_line::StressCommand;
use files::FileResult;
use findings::ExampleFinder;
pub(crate) use given::GivenFile;
pub(crate) use json::object as json_object;
pub(crate) use report::{StressReport, summary, tried};
use result::SearchTotals;
pub(crate) use result::{StressFinding, StressProgress, StressResult, StressVerdict};
use runner::{Observation, ProgramRunner};
use search::MistakeSearch;

use super::shrink::Shrink;
use crate::contest::case::CaseReader;
use crate::contest::comparison::Comparison;
use crate::contest::generate::Generate;
use crate::contest::models::Capacities;
use crate::contest::rules::Problem;
use crate::grading::program::{Program, Relevance, Stop};

pub(crate) struct StressTest<'a> {
    pub(crate) problem: Problem,
    pub(crate) program: &'a Program,
    /// If there are any, only these are judged. Generated cases then serve to name what fails.
    pub(crate) files: &'a [&'a GivenFile],
    pub(crate) seed: i64,
    /// How long to search. Looking into a failure comes on top.
    pub(crate) duration: Duration,
    /// How long one run may take.
    pub(crate) timeout: Duration,
    pub(crate) comparison: Comparison,
}

impl StressTest<'_> {
    /// An error means that the program cannot be run.
    pub(crate) fn run(&self, progress: &mut dyn FnMut(StressProgress)) -> io::Result<StressResult> {
        match self.problem {
            Problem::Message => self.run_on(|cases| &cases.messages, progress),
            Problem::Tournament => self.run_on(|cases| &cases.tournaments, progress),
            Problem::Battle => self.run_on(|cases| &cases.battles, progress),
        }
    }

    /// How the program does on one file, without a search for the reason.
    pub(crate) fn verdict_on(&self, file: &GivenFile) -> Result<StressVerdict, Stop> {
        let runner = &mut ProgramRunner::new(self.program, self.comparison, self.timeout);
        let CaseReader { messages, tournaments, battles, .. } = &file.answer.input;
        Ok(match self.problem {
            Problem::Message => files::try_file(runner, file, messages)?.verdict(),
            Problem::Tournament => files::try_file(runner, file, tournaments)?.verdict(),
            Problem::Battle => files::try_file(runner, file, battles)?.verdict(),
        })
    }

    fn run_on<C: Generate + Capacities + Shrink>(
        &self,
        cases_in: fn(&CaseReader) -> &Vec<C>,
        progress: &mut dyn FnMut(StressProgress),
    ) -> io::Result<StressResult> {
        let mut result = StressResult {
            findings: Vec::new(),
            notes: Vec::new(),
            disagreements: self.files.iter().filter_map(|file| file.disagreement.clone()).collect(),
            totals: SearchTotals::default(),
            files_passed: Vec::new(),
            is_interrupted: false,
            timeout: self.timeout,
        };
        let runner = &mut ProgramRunner::new(self.program, self.comparison, self.timeout);
        let ending = if self.files.is_empty() {
            self.search::<C>(runner, &mut result, progress)
        } else {
            self.try_files(cases_in, runner, &mut result, progress)
        };
        match ending {
            Ok(()) => {}
            Err(Stop::Interrupted) => result.is_interrupted = true,
            Err(Stop::CannotRun(error)) => return Err(error),
        }
        let StressResult { findings, notes, totals, .. } = &mut result;
        findings.sort_by_key(|finding| finding.oddity.is_some());
        let is_alone = findings.iter().all(|finding| finding.oddity.is_some());
        for finding in findings.iter_mut() {
            let note = |oddity| notes::on_unusual_input(oddity, totals.ordinary, is_alone);
            finding.notes.splice(..0, finding.oddity.map(note));
        }
        if let Some(first) =
            findings.first_mut().filter(|finding| finding.verdict() == StressVerdict::WrongAnswer)
        {
            first.notes.extend((!runner.has_printed).then(|| notes::SILENT.into()));
        }
        if findings.is_empty() && totals.runs > 0 {
            let is_slow = runner.pace.longest.1 > self.timeout / 4;
            notes.extend(is_slow.then(|| notes::on_speed(runner.pace.longest)));
        }
        add_remarks(self.program, &mut result);
        Ok(result)
    }

    fn search<C: Generate + Capacities + Shrink>(
        &self,
        runner: &mut ProgramRunner,
        result: &mut StressResult,
        progress: &mut dyn FnMut(StressProgress),
    ) -> Result<(), Stop> {
        let (state, ending) =
            MistakeSearch::<C>::new(runner, self.seed, self.duration, progress).run();
        result.findings = ExampleFinder::new(runner, &state, self.duration, progress).of_search();
        result.totals = state.totals;
        let note = state.has_extra_empty_line && self.comparison == Comparison::Lenient;
        result.notes.extend(note.then(|| notes::EXTRA_EMPTY_LINE.into()));
        ending
    }

    fn try_files<C: Generate + Capacities + Shrink>(
        &self,
        cases_in: fn(&CaseReader) -> &Vec<C>,
        runner: &mut ProgramRunner,
        result: &mut StressResult,
        progress: &mut dyn FnMut(StressProgress),
    ) -> Result<(), Stop> {
        let mut failures: Vec<(&GivenFile, Observation<C>)> = Vec::new();
        for (done, &file) in self.files.iter().enumerate() {
            progress(StressProgress::Trying { done, files: self.files.len() });
            let cases = cases_in(&file.answer.input);
            let tried = files::try_file(runner, file, cases)?;
            result.totals.cases += cases.len();
            result.totals.runs += 1;
            result.files_passed.push(matches!(tried, FileResult::Passed(_)));
            match tried {
                FileResult::Passed(note) => {
                    result.notes.extend(note.filter(|note| !result.notes.contains(note)));
                }
                FileResult::Failed(observation) => failures.push((file, observation)),
                FileResult::FailedAsItIs(finding) => add_if_new(&mut result.findings, finding),
            }
        }
        if failures.is_empty() {
            return Ok(());
        }
        let (state, ending) = MistakeSearch::<C>::new(runner, self.seed, self.duration, progress)
            .after_failure()
            .run();
        result.totals.ordinary = state.totals.ordinary;
        runner.tolerated = None;
        failures.sort_by_key(|(file, _)| file.bytes.len());
        let mut finder = ExampleFinder::new(runner, &state, self.duration, progress);
        let mut shown = Vec::new();
        for (file, observation) in &failures {
            // Another file that fails for the same reasons would only repeat the findings.
            let reasons = finder.reasons(observation);
            if reasons.iter().any(|reason| !shown.contains(reason)) {
                shown.extend(reasons);
                for finding in finder.of_file(observation) {
                    let finding = StressFinding { file: Some(file.name.clone()), ..finding };
                    add_if_new(&mut result.findings, finding);
                }
            }
        }
        ending
    }
}

/// Adds what was noticed when the program was built, where it applies.
fn add_remarks(program: &Program, StressResult { findings, notes, .. }: &mut StressResult) {
    let remarks = |relevance| {
        let remarks = program.remarks.iter().filter(move |remark| remark.relevance == relevance);
        remarks.map(|remark| remark.text.clone())
    };
    notes.extend(remarks(Relevance::Always));
    let mut reasons: Vec<_> = remarks(Relevance::Crash).collect();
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
        first.notes.extend(reasons.into_iter().chain(remarks(Relevance::Failure)));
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
