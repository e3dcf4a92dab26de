//! Tries a program on one given file.

use super::given::GivenFile;
use super::notes;
use super::result::{StressFinding, StressVerdict};
use super::runner::{Evidence, Observation, ProgramRunner};
use crate::contest::case::{AmbiguityPolicy, input_of};
use crate::contest::models::Modelled;
use crate::diagnostic::quoted;
use crate::grading::program::Stop;
use crate::language::tr;

pub(super) enum FileResult<C> {
    /// With a note on it, if there is one.
    Passed(Option<String>),
    /// The file's cases fail in the contest's own form too, and so can be shrunk.
    Failed(Observation<C>),
    FailedAsItIs(StressFinding),
}

impl<C> FileResult<C> {
    pub(super) fn verdict(&self) -> StressVerdict {
        match self {
            Self::Passed(_) => StressVerdict::Clean,
            Self::Failed(observation) => StressVerdict::of(&observation.evidence),
            Self::FailedAsItIs(finding) => finding.verdict(),
        }
    }
}

/// `cases` are those that were read from the file.
pub(super) fn try_file<C: Modelled>(
    runner: &mut ProgramRunner,
    file: &GivenFile,
    cases: &[C],
) -> Result<FileResult<C>, Stop> {
    let (answer, lines) = (&file.answer, memchr::memchr_iter(b'\n', &file.bytes).count());
    let evidence = runner.run(&file.bytes, lines, answer.text.clone(), &answer.other_readings)?;
    if evidence.fault.is_none() && answer.is_read_otherwise_in(&evidence.stdout) {
        return Ok(FileResult::Passed(Some(tr!(
            "On {file}, the program differs from rbc only in cases that depend on the wall rule \
            or on a rounding tie. Correct solutions disagree there, so it counts as passed; \
            `rbc check` shows those places.",
            file = quoted(&file.name)
        ))));
    }
    if evidence.fault.is_none() {
        let note = evidence.has_extra_empty_line().then(|| notes::EXTRA_EMPTY_LINE.into());
        return Ok(FileResult::Passed(note));
    }
    let as_it_is = |evidence: Evidence, note: &str| {
        let mut notes = notes::on_failure(&evidence);
        notes.push(note.into());
        Ok(FileResult::FailedAsItIs(StressFinding {
            evidence,
            causes: Vec::new(),
            guesses: Vec::new(),
            notes,
            oddity: None,
            file: Some(file.name.clone()),
            original_lines: 0,
            is_minimal: true,
            failing_case: None,
        }))
    };
    if file.broken_rule.is_some() {
        let note = tr!(
            "The file is not legal contest input, so rbc does not shrink it, and the program may \
            be correct. `rbc check --contest` says what is wrong with the file."
        );
        return as_it_is(evidence, note);
    }
    let mut fair = cases.to_vec();
    fair.retain(|case| case.is_legal(AmbiguityPolicy::Avoided));
    if input_of(&fair) == evidence.input {
        return Ok(FileResult::Failed(Observation::new(
            fair,
            C::PROBLEM.terminator(),
            true,
            evidence,
        )));
    }
    let again = (!fair.is_empty()).then(|| runner.observe(&fair)).transpose()?;
    if let Some(observation) = again.filter(Observation::fails) {
        return Ok(FileResult::Failed(observation));
    }
    let note = if fair.len() < cases.len() {
        tr!("The program fails only in cases that depend on the wall rule or on a rounding tie, \
            so rbc does not shrink the file. No interpretation of those rules gives the \
            program's answer.")
    } else {
        notes::DOES_NOT_REPEAT.text()
    };
    as_it_is(evidence, note)
}
