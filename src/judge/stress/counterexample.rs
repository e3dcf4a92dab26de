//! A mistake that has been found, ready to be shown.

use super::examiner::{Evidence, ProgramFault};
use super::search::Failing;
use crate::diagnostic::Palette;
use crate::judge::case::{ContestCase, input_of};
use crate::judge::reference;

pub(crate) struct Counterexample {
    pub(crate) input: String,
    pub(crate) evidence: Evidence,
    /// How long the input was before shrinking.
    pub(crate) original_lines: usize,
    /// Whether shrinking ran to its end.
    pub(crate) is_minimal: bool,
    /// The case that went wrong, counted from 1.
    failing_case: usize,
}

impl Counterexample {
    pub(super) fn new(
        failing: Failing<impl ContestCase>,
        original_lines: usize,
        is_minimal: bool,
    ) -> Self {
        let (input, failing_case) = (input_of(&failing.cases), failing_case(&failing));
        Self { input, evidence: failing.evidence, original_lines, is_minimal, failing_case }
    }

    /// What happens in the case that went wrong.
    pub(crate) fn trace(&self, palette: Palette) -> String {
        reference::trace(&self.input, self.failing_case as u64, palette)
    }
}

/// The case whose answer holds the first wrong line; failing that, the last that had to stay.
fn failing_case(Failing { cases, evidence }: &Failing<impl ContestCase>) -> usize {
    let ProgramFault::WrongAnswer(difference) = &evidence.fault else { return cases.len() };
    let answer_lines = |count| reference::answer(&input_of(&cases[..count])).lines().count();
    (1..cases.len()).find(|&count| answer_lines(count) >= difference.line).unwrap_or(cases.len())
}
