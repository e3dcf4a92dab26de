//! Turns what the search has learnt into findings: a small input for each distinct mistake.

use super::guess::Guesser;
use super::hypothesis::{Hypothesis, MistakeId, differ, forms_of};
use super::notes;
use super::obvious::{ObviousFailure, constant_output};
use super::reduce::{Reduced, Reducer};
use super::result::{StressFinding, StressVerdict};
use super::runner::{Observation, ProgramFault, ProgramRunner};
use super::search::{SearchState, Unexplained};
use crate::contest::case::{AmbiguityPolicy, ContestCase, input_of};
use crate::contest::generate::Generate;
use crate::contest::models::{Capacities, Cause};
use crate::contest::reference;
use crate::diagnostic::grouped;
use crate::grading::shrink::Shrink;
use crate::language::tr;

/// How often a failure that has no name is run again.
const REPEATS: usize = 3;
/// After how many other cases the second of a failing pair is tried.
const OTHER_FIRST_CASES: usize = 8;

#[derive(PartialEq)]
pub(super) enum FailureReason {
    Mistake(MistakeId),
    Other(StressVerdict),
}

pub(super) struct ExampleFinder<'a, 'b, C> {
    runner: &'a mut ProgramRunner<'b>,
    state: &'a SearchState<C>,
    /// The mistakes that have been confirmed or guessed so far.
    known: Hypothesis<C>,
}

impl<'a, 'b, C: Generate + Capacities + Shrink> ExampleFinder<'a, 'b, C> {
    pub(super) fn new(runner: &'a mut ProgramRunner<'b>, state: &'a SearchState<C>) -> Self {
        runner.uses_short_timeout = false;
        Self { runner, state, known: state.hypothesis.clone() }
    }

    fn guesser(&mut self) -> Guesser<'_, 'b, C> {
        Guesser::new(self.runner, &self.known)
    }

    fn reducer(&mut self) -> Reducer<'_, 'b, C> {
        Reducer::new(self.runner, &self.state.hypothesis)
    }

    /// The findings on generated cases.
    pub(super) fn of_search(&mut self) -> Vec<StressFinding> {
        let state = self.state;
        let tolerated = self.runner.tolerated.take();
        let mut open = state.unexplained.iter();
        let bad_end = tolerated.as_ref().and_then(|_| open.next());
        let mut findings =
            Vec::from_iter(bad_end.map(|failure| self.of_unexplained(&failure.observation, None)));
        self.runner.tolerated = tolerated;
        findings.extend(self.of_mistakes(&state.archive, false));
        for overflow in &state.overflows {
            let Ok(observation) = self.runner.observe(&overflow.cases) else { break };
            let first = self.runner.observe(&overflow.cases[..1]).ok().filter(Observation::fails);
            let observation = first.filter(|_| overflow.cases.len() == 2).unwrap_or(observation);
            if observation.fails() {
                let mut finding = finding(&observation, true);
                self.add_overflow(&mut finding, &overflow.cases);
                findings.push(finding);
            }
        }
        for unexplained in open {
            let reduced = self.reducer().unexplained(&unexplained.observation);
            // If it cannot be had without a named mistake, it is likely a further effect of that.
            let Reduced { observation, .. } = &reduced;
            if findings.is_empty()
                || observation.is_cut_short
                || !self.shows_named_mistake(&observation.cases)
            {
                // One mistake may show in several ways, such as a crash and a wrong answer.
                let is_guessed = findings.iter().any(|told| !told.guesses.is_empty())
                    && self.known.explains(observation);
                if !is_guessed {
                    findings.push(self.describe(reduced, Some(unexplained)));
                }
            }
        }
        if let Some(observation) = state.first_failure.as_ref().filter(|_| findings.is_empty()) {
            findings.push(self.of_unexplained(observation, None));
        }
        let has_next_step = findings.iter().all(|finding| finding.oddity.is_some())
            || state.obvious_failure.is_some()
            || !self.runner.has_finished
            || findings.iter().any(|finding| finding.is_named() && finding.oddity.is_none());
        if !has_next_step && let Some((observation, guess)) = self.guesser().find_known_failure() {
            let mut finding = finding(&observation, true);
            add_guess(&mut finding, &observation.cases, &guess);
            findings.push(finding);
        }
        findings
    }

    /// Whether the cases set off a confirmed mistake, in any of its forms.
    fn shows_named_mistake(&self, cases: &[C]) -> bool {
        let mut forms = self.state.hypothesis.ids().iter().flat_map(|&id| forms_of::<C>(id));
        // What a program keeps between cases is predicted only roughly.
        let keeps_state =
            self.state.hypothesis.mistakes().any(|mistake| mistake.family.id == "state_kept");
        keeps_state && cases.len() > 1
            || forms.any(|id| differ(&Hypothesis::of([id]), &Hypothesis::of([]), cases))
    }

    /// Why the program fails on a given file.
    pub(super) fn reasons(&self, observation: &Observation<C>) -> Vec<FailureReason> {
        let (all, cases) = (&self.state.hypothesis, &observation.cases);
        let shown = all.ids().iter().filter(|&&id| differ(all, &all.without(id), cases));
        let mut reasons: Vec<_> = shown.map(|&id| FailureReason::Mistake(id)).collect();
        if reasons.is_empty() || !all.explains(observation) {
            reasons.push(FailureReason::Other(StressVerdict::of(&observation.evidence)));
        }
        reasons
    }

    /// The findings on a given file that the program fails.
    pub(super) fn of_file(&mut self, observation: &Observation<C>) -> Vec<StressFinding> {
        let mut findings = self.of_mistakes(std::slice::from_ref(observation), true);
        if findings.is_empty() || !self.state.hypothesis.explains(observation) {
            let mut open = self.state.unexplained.iter();
            let alike = open.find(|failure| failure.observation.fails_like(observation));
            findings.push(self.of_unexplained(observation, alike));
        }
        findings
    }

    fn of_mistakes(&mut self, runs: &[Observation<C>], is_given: bool) -> Vec<StressFinding> {
        let mut findings: Vec<StressFinding> = Vec::new();
        let confirmed = self.state.confirmed.iter();
        for (id, cause) in confirmed.filter(|(id, _)| !C::mistakes()[*id].is_harmless) {
            let may_be_unusual = is_given || C::mistakes()[*id].needs_unusual_input;
            let is_told = cause
                .iter()
                .any(|mistake| findings.iter().any(|told| told.causes.contains(mistake)));
            if !is_told && let Some(reduced) = self.reducer().example_of(*id, runs, may_be_unusual)
            {
                let input = &reduced.observation.evidence.input;
                if !C::HAS_TELLING_ANSWERS
                    && !self.guesser().holds_nearby(*id, &reduced.observation)
                {
                    self.known = self.known.without(*id);
                    findings.push(self.describe(reduced, None));
                } else if let Some(same) =
                    findings.iter_mut().find(|other| other.evidence.input == *input)
                {
                    same.causes.extend(cause.clone());
                } else {
                    let mut finding = finding(&reduced.observation, reduced.is_minimal);
                    // Without a cause, other mistakes predict the program as well as this one does.
                    let names =
                        if cause.is_some() { &mut finding.causes } else { &mut finding.guesses };
                    names.push(cause.clone().unwrap_or_else(|| C::mistakes()[*id].cause.clone()));
                    trace_first_affected(
                        &mut finding,
                        &Hypothesis::of([*id]),
                        &reduced.observation.cases,
                    );
                    findings.push(finding);
                }
            }
        }
        // The general notes would only guess at what a cause tells.
        findings
            .iter_mut()
            .filter(|finding| !finding.causes.is_empty())
            .for_each(|finding| finding.notes.clear());
        findings
    }

    fn of_unexplained(
        &mut self,
        start: &Observation<C>,
        survey: Option<&Unexplained<C>>,
    ) -> StressFinding {
        let reduced = self.reducer().unexplained(start);
        self.describe(reduced, survey)
    }

    /// Says what can be said of a failure that no model explains.
    fn describe(&mut self, reduced: Reduced<C>, survey: Option<&Unexplained<C>>) -> StressFinding {
        let Reduced { observation, is_minimal } = reduced;
        let mut finding = finding(&observation, is_minimal);
        if let Some(failure) = self.state.obvious_failure {
            // A program that prints nothing gets a note of its own.
            if failure == ObviousFailure::ConstantOutput && self.runner.has_printed {
                finding.causes.push(constant_output());
            }
            return finding;
        }
        let repeats = observation.has_timed_out()
            || (0..REPEATS).all(|_| {
                let again = self.runner.observe(&observation.cases).ok();
                again.is_none_or(|again| again.fails_like(&observation))
            });
        if !repeats {
            finding.notes.push(notes::DOES_NOT_REPEAT.into());
            return finding;
        }
        if self.add_overflow(&mut finding, &observation.cases) {
            return finding;
        }
        // A second guess would rest on the first, and so be much less certain.
        let may_guess = self.known.ids().iter().all(|id| self.state.hypothesis.ids().contains(id));
        let guess = if may_guess { self.guesser().guess(&observation) } else { Vec::new() };
        if !guess.is_empty() {
            add_guess(&mut finding, &observation.cases, &guess);
            self.known = Hypothesis::of([self.known.ids(), &guess].concat());
        } else if observation.cases.len() == 2 || is_minimal && observation.cases.len() > 2 {
            if survey.is_some_and(|survey| survey.pass_alone)
                && has_other_answers(&observation)
                && self.depends_on_first_case(&observation)
            {
                let does = tr!(
                    "the program keeps something from the previous case: cases that pass alone fail \
            after another case"
                );
                let right = tr!("Reset every variable, array and list before each case.");
                finding.causes.push(Cause::new("state_kept", does, right));
            } else {
                finding.notes.push(notes::NEEDS_EARLIER_CASES.into());
            }
        } else {
            finding.notes.extend(survey.and_then(|survey| survey.shared.clone()));
            if finding.notes.is_empty() {
                finding.notes.push(notes::on_no_name(self.runner.program.may_hide_bad_index));
            }
        }
        finding
    }

    /// Whether the answer to the second of two cases changes with the first. If not, only its
    /// place in the file matters.
    fn depends_on_first_case(&mut self, observation: &Observation<C>) -> bool {
        let second = &observation.cases[1..];
        let lines = reference::answer(&input_of(second)).lines().count();
        let answer = |run: &Observation<C>| -> Vec<_> {
            run.output.lines().rev().take(lines).map(String::from).collect()
        };
        let others = self.state.archive.iter().flat_map(|run| &run.cases);
        let others = others.filter(|case| case.is_legal(AmbiguityPolicy::Avoided));
        others.take(OTHER_FIRST_CASES).any(|first| {
            let run = self.runner.observe(&[first.clone(), second[0].clone()]);
            run.is_ok_and(|run| answer(&run) != answer(observation))
        })
    }

    /// Tells whether the cases are too large for the program.
    fn add_overflow(&self, finding: &mut StressFinding, cases: &[C]) -> bool {
        let capacities = C::capacities();
        let mut overflows = self.state.overflows.iter();
        let overflow = overflows
            .rfind(|overflow| (capacities[overflow.capacity].measure)(cases) >= overflow.size);
        let Some(overflow) = overflow else { return false };
        let (size, things) = (grouped(overflow.size), capacities[overflow.capacity].things);
        match &overflow.cause {
            Some(cause) => finding.causes.push(cause.clone()),
            None => finding.notes.push(tr!(
                "The program fails only when there are {size} or more {things}.",
                size,
                things
            )),
        }
        true
    }
}

/// Whether two cases got as many answers as they should, but other ones.
fn has_other_answers<C>(observation: &Observation<C>) -> bool {
    let [expected, actual] = [&observation.evidence.expected, &observation.output].map(|text| {
        text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect::<Vec<_>>()
    });
    observation.cases.len() == 2
        && !observation.is_cut_short
        && expected.len() == actual.len()
        && expected != actual
}

fn finding<C: ContestCase>(observation: &Observation<C>, is_minimal: bool) -> StressFinding {
    StressFinding {
        oddity: observation.cases.iter().find_map(C::oddity),
        is_minimal,
        failing_case: Some(failing_case(observation)),
        ..StressFinding::new(observation.evidence.clone())
    }
}

/// The case whose answer holds the first wrong line; failing that, the last that had to stay.
fn failing_case(Observation { cases, evidence, .. }: &Observation<impl ContestCase>) -> usize {
    let Some(ProgramFault::WrongAnswer(difference)) = &evidence.fault else { return cases.len() };
    let answer_lines = |count| reference::answer(&input_of(&cases[..count])).lines().count();
    let counts: Vec<_> = (1..cases.len()).collect();
    counts.partition_point(|&count| answer_lines(count) < difference.line) + 1
}

fn add_guess<C: Capacities>(finding: &mut StressFinding, cases: &[C], guess: &[MistakeId]) {
    finding.guesses.extend(guess.iter().map(|&id| C::mistakes()[id].cause.clone()));
    trace_first_affected(finding, &Hypothesis::of(guess.iter().copied()), cases);
}

/// A mistake in one case may show only in the answer to the next, as when a line is left unread.
fn trace_first_affected<C: Capacities>(
    finding: &mut StressFinding,
    mistakes: &Hypothesis<C>,
    cases: &[C],
) {
    let [wrong, right] =
        [mistakes, &Hypothesis::of([])].map(|model| model.forecast(cases, C::PROBLEM.terminator()));
    if let Some(index) = wrong.iter().zip(&right).position(|(wrong, right)| wrong != right) {
        finding.failing_case = finding.failing_case.min(Some(index + 1));
    }
}
